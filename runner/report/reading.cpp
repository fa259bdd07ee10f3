#include "report/reading.hpp"

#include "base/error.hpp"
#include "course/course.hpp"
#include "system/layout.hpp"

namespace runner {
namespace {

struct Subject {
  std::string_view kind;
  std::string_view cause;  // empty for any
  std::string_view lesson;
};

// The first that fits counts.
constexpr Subject kSubjects[] = {
    {"out-of-bounds", "", "06"},
    {"misaligned", "", "15"},
    {"use-after-free", "", "06"},
    {"host-pointer", "", "05"},
    {"uninitialized", "", "11"},
    {"shared-race", "", "10"},
    {"global-race", "across-streams", "21"},
    {"global-race", "", "12"},
    {"barrier-divergence", "", "10"},
    {"warp-mask", "", "17"},
    {"leak", "", "06"},
    {"missing-sync", "", "09"},
    {"bad-launch", "", "07"},
    {"api-error", "", "07"},
};

std::vector<Lesson> course_if_installed() {
  try {
    return load_course();
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

void add_reading(Fault& fault, const std::string& cause) {
  static const std::vector<Lesson> course = course_if_installed();
  for (const Subject& subject : kSubjects) {
    if (subject.kind != fault.kind || (!subject.cause.empty() && subject.cause != cause)) continue;
    for (const Lesson& lesson : course) {
      if (lesson.id != subject.lesson) continue;
      fault.lesson = lesson.id;
      return fault.add_detail(tr("finding.read-lesson", {{"id", lesson.id}, {"title", lesson.title.text()}}));
    }
    const fs::path page = resolved(data_folder() / "docs" / (language_code() + "/sanitize.md"));
    return fault.add_detail(tr("finding.read-manual", {{"page", display_path(page)}, {"kind", fault.kind}}));
  }
}

}  // namespace runner

#include "course/lesson_page.hpp"

#include "base/error.hpp"
#include "markdown/render.hpp"
#include "system/layout.hpp"

namespace runner {
namespace {

// In prose, an absolute path to the runner would be in the way.
std::string short_invocation_name() {
  const std::string name = invocation_name();
  return name.starts_with('/') || name.starts_with('\'') ? "runner" : name;
}

std::string link_hint(const std::vector<Lesson>& course, const fs::path& folder, const std::string& url) {
  if (contains(url, ":")) return url;
  const std::string relative = url.substr(0, url.find('#'));
  if (relative.empty()) return "";
  const fs::path file = resolved(folder / relative);
  for (const Lesson& lesson : course) {
    if (file.filename() != lesson.page().filename()) continue;
    const std::string linked_language = file.parent_path().parent_path().filename().string();
    return short_invocation_name() + " show " + lesson.id +
           (linked_language == language_code() ? "" : " --lang " + linked_language);
  }
  return display_path(file);
}

}  // namespace

std::string read_page(const Lesson& lesson) {
  const fs::path path = resolved(lesson.page());
  const auto markdown = read_file(path);
  if (!markdown) throw Error(kExitFailure, "course.no-page", {{"path", display_path(path)}});
  return *markdown;
}

Lines render_page(std::string_view markdown, const fs::path& folder, const std::vector<Lesson>& course, int width,
                  const std::string& folded_note) {
  return render_markdown(
      markdown, width, [&](const std::string& url) { return link_hint(course, folder, url); }, folded_note);
}

}  // namespace runner

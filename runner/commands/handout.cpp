#include "authoring/handout.hpp"

#include <nlohmann/json.hpp>

#include "authoring/package.hpp"
#include "base/error.hpp"
#include "commands/commands.hpp"
#include "report/json_output.hpp"
#include "terminal/console.hpp"
#include "text/unicode.hpp"
#include "workflow/courses.hpp"

namespace runner {
namespace {

// With a folder around them, so that unpacking does not scatter them.
FileSet inside_folder(const fs::path& folder, const FileSet& files) {
  FileSet moved;
  for (const auto& [name, content] : files) moved[folder / name] = content;
  return moved;
}

int handout(const Invocation& invocation) {
  const OwnCourses courses = named_courses(invocation);
  const std::string typed = invocation.value("--out").value_or("");
  if (courses.size() != 1 || typed.empty()) throw Error(kExitUsage, "own.handout-usage");
  fs::path out = resolved(typed);
  if (!out.has_filename()) out = out.parent_path();
  authoring::require_unused(out);
  const authoring::Handout made =
      authoring::make_handout(courses.front(), authoring::select_parts(courses, invocation.operands));
  fold(out.extension().string()) == ".zip" ? authoring::write_zip(out, inside_folder(out.stem(), made.files))
                                           : authoring::write_folder(out, made.files);
  Strings taken, left_out;
  for (const auto& [name, content] : made.files) taken.push_back(name.generic_string());
  for (const fs::path& name : made.left_out) left_out.push_back(name.generic_string());
  if (invocation.json()) {
    print_json({{"out", out.string()}, {"files", taken}, {"left_out", left_out}});
    return kExitSuccess;
  }
  console::print(tr("own.handout-holds", {{"path", display_path(out)}}), Style::kBold);
  for (const std::string& name : taken) console::print("  " + printable(name));
  if (!left_out.empty()) console::print("\n" + tr("own.handout-leaves"), Style::kBold);
  for (const std::string& name : left_out) console::print("  " + printable(name), Style::kDim);
  console::print("\n" + tr("own.after-handout"));
  return kExitSuccess;
}

}  // namespace

CommandSpec handout_command() { return {"handout", handout, {{"--out", "help.value-path"}}}; }

}  // namespace runner

#include "workspace/furnish.hpp"

#include "system/layout.hpp"
#include "workspace/location.hpp"
#include "workspace/new_files.hpp"
#include "workspace/templates.hpp"

namespace runner {
namespace {

constexpr std::string_view kSupportFolder = "support";

// Editors look for headers in one folder, so a file goes there unless another of its name came first.
fs::path support_copy(const fs::path& original, const Exercise& owner, const Exercises& exercises) {
  const fs::path name = original.filename();
  fs::path first = data_folder() / "common" / name;
  for (const Exercise& exercise : exercises) {
    for (const fs::path& file : exercise.support) {
      if (file.filename() == name && !is_file(first)) first = file;
    }
  }
  const bool shares_the_name = first == original || read_file(first) == read_file(original);
  return shares_the_name ? kSupportFolder / name : fs::path(kSupportFolder) / owner.label() / name;
}

FileSet support_files(const Exercises& exercises) {
  FileSet files;
  for (const fs::path& header : list_folder(data_folder() / "common")) {
    if (const auto content = read_file(header)) files[kSupportFolder / header.filename()] = *content;
  }
  for (const Exercise& exercise : exercises) {
    for (const fs::path& file : exercise.support) {
      files[support_copy(file, exercise, exercises)] = read_if_present(file).value_or("");
    }
  }
  return files;
}

void make_read_only(const fs::path& path) {
  std::error_code not_on_every_drive;
  fs::permissions(path, fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write,
                  fs::perm_options::remove, not_on_every_drive);
}

}  // namespace

Furnishing furnish(const Workspace& workspace, const Exercises& exercises, const std::optional<Toolkit>& toolkit) {
  const fs::path& folder = workspace.folder();
  const FileSet settings = fill_template("workspace", folder, toolkit);
  workspace.progress().read();  // refuses a later release's workspace before anything is written
  fs::create_directories(progress_path(folder).parent_path());

  Furnishing done;
  for (const Exercise& exercise : exercises) {
    if (!exercise.problem.empty()) continue;
    const std::string starter = read_if_present(exercise.starter()).value_or("");
    if (create_file(workspace.answer(exercise), starter)) done.added.push_back(exercise.id);
  }
  for (const auto& [name, content] : support_files(exercises)) {
    if (create_file(folder / name, content)) make_read_only(folder / name);
    if (read_file(folder / name) != content) done.outdated.push_back(folder / name);
  }
  for (const auto& [name, content] : settings) {
    create_file(folder / name, content);
    if (*name.begin() == ".editor" && read_file(folder / name) != content) done.outdated.push_back(folder / name);
  }
  return done;
}

std::vector<fs::path> support_copies(const Exercise& exercise, const Exercises& exercises) {
  std::vector<fs::path> copies;
  copies.reserve(exercise.support.size());
  for (const fs::path& file : exercise.support) copies.push_back(support_copy(file, exercise, exercises));
  return copies;
}

}  // namespace runner

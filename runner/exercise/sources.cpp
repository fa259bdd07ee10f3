#include "exercise/sources.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "compile/cache.hpp"
#include "compile/source_text.hpp"
#include "system/layout.hpp"
#include "system/system.hpp"

namespace runner::exercise {
namespace {

constexpr const char* kFolderName = "source";
constexpr std::pair<const char*, const char*> kHarnessHeaders[] = {
#include "harness_headers.inc"
};

}  // namespace

Sources::Sources(const Exercise& exercise) {
  for (const fs::path& header : list_folder(resolved(data_folder() / "common"))) {
    if (is_file(header)) add(header);
  }
  for (const fs::path& file : exercise.support) add(file);
}

void Sources::add(const std::string& name, const fs::path& file) {
  auto text = read_source(file);
  if (!text) throw Error(kExitFailure, "exercises.missing-file", {{"path", display_path(file)}});
  texts_[name] = std::move(*text);
  originals_[name] = fs::absolute(file);
}

void Sources::add_harness_headers() {
  for (const auto& [name, text] : kHarnessHeaders) add_text(name, text);
}

std::string Sources::hash() const {
  Strings parts;
  for (const auto& [name, text] : texts_) append(parts, {name, text});
  return hash_list(parts);
}

fs::path Sources::copy_into(const fs::path& parent) const {
  fs::path folder = parent / kFolderName;
  fs::create_directory(folder);
  for (const auto& [name, text] : texts_) write_file(folder / name, text);
  return folder;
}

std::string Sources::original(const std::string& path) const {
  const auto found = originals_.find(fs::path(path).filename().string());
  const bool is_copy = found != originals_.end() && fs::path(path).parent_path().filename() == kFolderName;
  return is_copy ? found->second.string() : (fs::path("/...") / fs::path(path).filename()).string();
}

std::string Sources::with_original_paths(std::string log, const fs::path& parent) const {
  const fs::path folder = parent / kFolderName;
  for (const auto& [name, file] : originals_) log = replace_all(log, (folder / name).string(), display_path(file));
  return replace_all(replace_all(log, (folder / "").string(), ""), (parent / "").string(), "");
}

fs::path cached_build(const Strings& key, const std::function<fs::path(const fs::path&)>& build) {
  // Pruning is left to the builder of programs, which knows the limit.
  const BuildCache cache(cache_folder(), UINT64_MAX);
  const std::string hash = hash_list(key);
  if (const auto found = cache.find(hash)) return found->program;
  try {
    const FileLock lock(cache.lock_file(hash));
    if (const auto found = cache.find(hash)) return found->program;
    const ScratchFolder scratch;
    BuildResult result;
    result.program = build(scratch.path());
    // The cache takes a file that cannot be executed for a damaged one.
    fs::permissions(result.program, fs::perms::owner_exec, fs::perm_options::add);
    return cache.store(hash, result.program.filename().string(), result, InputHashes());
  } catch (const fs::filesystem_error& error) {
    throw Error(kExitUnavailable, "build.cache-unusable",
                {{"folder", cache_folder().string()}, {"reason", error.code().message()}});
  }
}

}  // namespace runner::exercise

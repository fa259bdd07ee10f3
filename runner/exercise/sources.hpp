#pragma once

#include <functional>
#include <map>

#include "exercise/exercise.hpp"

namespace runner::exercise {

// Files to compile. They are copied side by side into a folder of their own, so that the compiler needs to see nothing
// else, and meets no awkward path or encoding.
class Sources {
 public:
  // With the headers of common/ and the exercise's support files.
  explicit Sources(const Exercise& exercise);

  void add(const fs::path& file) { add(file.filename().string(), file); }
  void add(const std::string& name, const fs::path& file);
  void add_text(const std::string& name, std::string text) { texts_[name] = std::move(text); }
  // Those of harness/include.
  void add_harness_headers();

  const std::string& text(const std::string& name) const { return texts_.at(name); }
  std::string hash() const;

  // Returns the folder that holds them.
  fs::path copy_into(const fs::path& parent) const;
  // From a copy, wherever it was made, back to the file itself. Any other path becomes one that does not exist:
  // verdicts quote source lines, and an answer can name any file with #line.
  std::string original(const std::string& path) const;
  std::string with_original_paths(std::string log, const fs::path& parent) const;

 private:
  std::map<std::string, std::string> texts_;
  std::map<std::string, fs::path> originals_;
};

// A file made from the exercise's own sources: from the cache, or else by `build` in an empty folder.
fs::path cached_build(const Strings& key, const std::function<fs::path(const fs::path&)>& build);

}  // namespace runner::exercise

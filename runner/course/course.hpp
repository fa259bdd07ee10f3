#pragma once

#include "base/files.hpp"
#include "course/expected_output.hpp"
#include "text/messages.hpp"

namespace runner {

struct Lesson {
  std::string id;    // "03"
  std::string name;  // "device-functions"
  fs::path folder;
  Translated title;
  Translated summary;
  std::vector<fs::path> sources;
  bool rdc = false;
  bool sm_90a = false;
  Strings libraries;
  ExpectedOutput output;
  fs::path pytorch_script;  // if there is one, `run` and `check` take it in place of `sources`
  ExpectedOutput pytorch_output;
  std::vector<fs::path> bench_sources;  // empty if `bench` has nothing to time
  std::string bench_peers;              // "cub", "cublas", or empty if the peer needs no library
  std::string problem;                  // what is wrong with the manifest; one bad lesson must not hide the others

  fs::path page() const;  // in the current language
};

// Every lesson, by number.
std::vector<Lesson> load_course();

// Accepts 03, 3, ０３, device-functions, the folder's name or path, or the title. Throws Error, with a suggestion.
const Lesson& find_lesson(const std::vector<Lesson>& course, const std::string& typed);

}  // namespace runner

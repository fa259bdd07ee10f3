#include "base/error.hpp"
#include "gradescope/autograder.hpp"
#include "system/layout.hpp"
#include "text/unicode.hpp"

namespace runner::gradescope {

std::map<std::string, fs::path> shared_libraries(const std::vector<fs::path>& programs) {
  Command ldd{{"ldd"}, {{"LD_LIBRARY_PATH", emulator_folder().string()}, {"LD_PRELOAD", ""}, {"LC_ALL", "C"}}};
  for (const fs::path& program : programs) ldd.arguments.push_back(program.string());
  const ProcessResult listing = run_process(ldd);
  std::map<std::string, fs::path> libraries;
  // A line is "\tNAME => PATH (ADDRESS)", or for the loader "\tPATH (ADDRESS)".
  for (const std::string_view line : split_lines(listing.output)) {
    if (!line.starts_with('\t')) continue;
    const std::string_view entry = trim(line.substr(0, line.rfind(" (0x")));
    const size_t arrow = entry.find(" => ");
    const std::string_view path = arrow == entry.npos ? entry : entry.substr(arrow + 4);
    if (path == "not found") throw Error(kExitUnavailable, "gradescope.no-libraries", {{"reason", printable(entry)}});
    if (path.starts_with('/')) libraries[entry.starts_with('/') ? "ld.so" : std::string(entry.substr(0, arrow))] = path;
  }
  if (!libraries.contains("libc.so.6")) {
    throw Error(kExitUnavailable, "gradescope.no-libraries", {{"reason", printable(listing.error)}});
  }
  // Parts of the C library that an answer's program may load, and that must be of the same release.
  for (const char* name : {"libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1"}) {
    if (const fs::path part = libraries["libc.so.6"].parent_path() / name; is_file(part)) libraries.emplace(name, part);
  }
  return libraries;
}

}  // namespace runner::gradescope

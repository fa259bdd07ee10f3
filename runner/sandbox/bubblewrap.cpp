#include "sandbox/bubblewrap.hpp"

namespace runner::sandbox {

Strings bubblewrap_command(const fs::path& bwrap, const View& view, const ToolCopies& copies, const UntrustedJob& job,
                           bool as_root) {
  Strings words = {bwrap.string(),  "--unshare-pid", "--unshare-net", "--unshare-ipc",
                   "--unshare-uts", "--as-pid-1",    "--new-session", "--die-with-parent"};
  // In a user namespace, root's job would still be root to the kernel: it would own the device files, and have no limit
  // on processes. So root makes none, and the warden gives the job a real user.
  if (!as_root) append(words, {"--unshare-user", "--cap-drop", "ALL"});
  std::set<fs::path> made = {"/"};
  const auto add = [&](const char* how, const fs::path& source, const fs::path& place) {
    // The folders that bubblewrap makes unasked may be closed to that user.
    fs::path folder;
    for (const fs::path& name : place.parent_path()) {
      if (made.insert(folder /= name).second) append(words, {"--dir", folder.string()});
    }
    append(words, {how, source.string(), place.string()});
  };
  for (const fs::path& place : view.places) add("--ro-bind", copies.source_of(place), place);
  for (const auto& [link, target] : view.links) add("--symlink", target, link);
  for (const fs::path& device : devices(job.needs_gpu)) add("--dev-bind", device, device);
  for (const fs::path& file : kernel_files(job.needs_gpu)) {
    if (lies_in(file, "/sys")) add("--ro-bind", file, file);
  }
  add("--symlink", "/proc/self/fd", "/dev/fd");
  add("--bind", job.writable, job.writable);
  append(words, {"--proc", "/proc", "--remount-ro", "/", "--chdir", "/", "--"});
  return words;
}

}  // namespace runner::sandbox

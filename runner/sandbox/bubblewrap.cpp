#include "sandbox/bubblewrap.hpp"

namespace runner::sandbox {

Strings bubblewrap_command(const fs::path& bwrap, const View& view, const ToolCopies& copies, const UntrustedJob& job,
                           bool as_root) {
  Strings words = {bwrap.string(),  "--unshare-pid", "--unshare-net", "--unshare-ipc",
                   "--unshare-uts", "--as-pid-1",    "--new-session", "--die-with-parent"};
  // In a user namespace, root's job would still be root to the kernel: it would own the device files, and have no limit
  // on processes. So root makes none, and the warden gives the job a real user.
  if (!as_root) append(words, {"--unshare-user", "--cap-drop", "ALL"});
  for (const fs::path& place : view.places)
    append(words, {"--ro-bind", copies.source_of(place).string(), place.string()});
  for (const auto& [link, target] : view.links) append(words, {"--symlink", target.string(), link.string()});
  for (const fs::path& device : devices(job.needs_gpu)) append(words, {"--dev-bind", device.string(), device.string()});
  for (const fs::path& file : kernel_files(job.needs_gpu)) {
    if (lies_in(file, "/sys")) append(words, {"--ro-bind", file.string(), file.string()});
  }
  append(words, {"--proc", "/proc", "--symlink", "/proc/self/fd", "/dev/fd"});
  append(words, {"--bind", job.writable.string(), job.writable.string(), "--remount-ro", "/", "--chdir", "/", "--"});
  return words;
}

}  // namespace runner::sandbox

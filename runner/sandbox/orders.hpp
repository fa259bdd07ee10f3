#pragma once

// What the runner and the warden tell each other. The warden starts a job, watches it, and reports how it ended:
//
//   sandbox-warden report-to FILE PROGRAM ARGUMENT...      opens FILE as descriptor 3, and becomes PROGRAM
//   sandbox-warden watch (ORDER VALUE)... -- PROGRAM ARGUMENT...
namespace runner::sandbox {

inline constexpr const char* kWardenName = "sandbox-warden";
inline constexpr const char* kReportTo = "report-to";
inline constexpr const char* kWatch = "watch";

namespace order {
inline constexpr const char* kFolder = "folder";  // the job's own
inline constexpr const char* kStartIn = "start-in";
inline constexpr const char* kUser = "user";          // 0 to stay the same user
inline constexpr const char* kVariable = "variable";  // NAME=VALUE
inline constexpr const char* kRead = "read";          // if there is any, Landlock closes all other paths
inline constexpr const char* kDevice = "device";
inline constexpr const char* kOpenFolder = "open-folder";  // where any user can write, and the job's files count too
inline constexpr const char* kGpu = "gpu";
inline constexpr const char* kSeconds = "seconds";
inline constexpr const char* kCpuSeconds = "cpu-seconds";
inline constexpr const char* kMemory = "memory";
inline constexpr const char* kDisk = "disk";
inline constexpr const char* kFiles = "files";
inline constexpr const char* kTasks = "tasks";
}  // namespace order

// A report is one of these words, a space, and a number or a reason.
namespace outcome {
inline constexpr const char* kExited = "exited";
inline constexpr const char* kSignalled = "signalled";  // also SIGXCPU and SIGXFSZ, for the job's totals
inline constexpr const char* kTime = "time";
inline constexpr const char* kMemory = "memory";
inline constexpr const char* kFailed = "failed";  // not the job's doing
}  // namespace outcome

}  // namespace runner::sandbox

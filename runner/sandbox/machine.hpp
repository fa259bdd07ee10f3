#pragma once

#include <cstdint>

#include "sandbox/view.hpp"

// What the sandbox needs of the operating system, outside the job.
namespace runner::sandbox {

// Root, and not merely called so in a namespace that has no other user.
bool can_change_user();
bool has_landlock();
// Before Linux 5.14, the limit on a namespace's processes counted all of its owner's.
bool counts_processes_by_namespace();
// How many processes the kernel has ended for lack of memory.
uint64_t memory_shortage_count();
// Where any user may write.
Paths open_folders();

// A user ID that no account and no other job has, and that owns `folder` for as long as this lives.
class JobUser {
 public:
  // With `sweeps`, what the user leaves in the open folders is removed at the end. Throws std::system_error.
  JobUser(fs::path folder, bool sweeps);
  JobUser(const JobUser&) = delete;
  JobUser& operator=(const JobUser&) = delete;
  ~JobUser();

  uint32_t id() const { return id_; }

 private:
  fs::path folder_;
  bool sweeps_;
  uint32_t id_ = 0;
  int claim_ = -1;
};

// Undoes any change of modes by which a job would keep its files from being read or removed.
void reopen_folder(const fs::path& folder);

}  // namespace runner::sandbox

// Copies from global to shared memory that go on while the thread does something else. Compute capability 8.0.
#pragma once

// PTX names a place in shared memory by a 32-bit offset, not by a pointer.
__device__ inline unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// [copy]
// Starts to copy 16 bytes. If `inside` is false, it reads nothing and writes zeros.
__device__ inline void copy_16_async(void* to, const void* from, bool inside) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(to)), "l"(from),
               "r"(inside ? 16 : 0)
               : "memory");
}

// Makes one group of the copies that this thread has started since its last group.
__device__ inline void end_copy_group() { asm volatile("cp.async.commit_group;" ::: "memory"); }

// Waits until all but the newest kPending of this thread's groups have arrived.
template <int kPending>
__device__ void wait_for_copy_groups() {
  asm volatile("cp.async.wait_group %0;" ::"n"(kPending) : "memory");
}
// [/copy]

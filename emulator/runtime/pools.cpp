#include <algorithm>

#include "emulator/report/report.hpp"
#include "emulator/runtime/graphs/capture.hpp"
#include "emulator/runtime/ordered_memory.hpp"

using namespace emu;

namespace {

// Has the values of cudaMemPoolAttr. The first three are ints, the rest 64 bits wide.
enum PoolAttribute : unsigned {
  kFirstPolicy = 1,
  kLastPolicy = 3,
  kThreshold,
  kReserved,
  kMostReserved,
  kUsed,
  kMostUsed
};

struct Pool {
  std::array<u64, kMostUsed + 1> values{0, 1, 1, 1};
  u64 max_size = 0;
  u64 synchronizations_seen = 0;

  void trim_to(u64 bytes) {
    const u64 kept = std::max(values[kUsed], std::min(bytes, values[kReserved]));
    values[kReserved] = round_up(kept, kReservationStep);
  }

  // A pool gives back what exceeds its threshold whenever the host synchronises.
  Pool& up_to_date() {
    const u64 synchronizations = device().queue.synchronizations();
    if (synchronizations != synchronizations_seen) trim_to(values[kThreshold]);
    synchronizations_seen = synchronizations;
    return *this;
  }
};

// Pools, and what is allocated from them, outlive cudaDeviceReset.
struct Pools {
  std::mutex mutex;
  Handles<Pool> handles{u64{19} << 32, Error::invalid_value};
  const u64 standard = handles.add(std::make_shared<Pool>());
  std::atomic<u64> current = standard;
  std::unordered_map<u64, std::shared_ptr<Pool>> by_address;
};

Pools& pools() {
  static Pools& pools = *new Pools;
  return pools;
}

Error with_pool(const char* call, u64 handle, const std::function<void(Pool&)>& body) {
  return api(call, [&] {
    const std::lock_guard lock(pools().mutex);
    body(pools().handles.get(handle)->up_to_date());
  });
}

Error allocate_async(const char* call, u64* address, u64 size, u64 pool_handle, u64 stream_handle) {
  return api(call, [&] {
    give(address, 0);
    const std::shared_ptr<Pool> pool = pools().handles.get(pool_handle);
    const std::shared_ptr<Stream> stream = stream_of(stream_handle);
    if (size == 0) return;
    if (is_capturing(*stream)) return give(address, capture_allocation(*stream, size));
    refuse_if_unsafe_for_capture();
    // A pool would reuse what earlier work frees, so that work must not be the reason for a failure.
    Memory& memory = device().machine.memory;
    if (size + memory.used_bytes() > limits::kDeviceMemory) device().queue.drain(device().queue.submitted());
    const std::lock_guard lock(pools().mutex);
    auto& values = pool->up_to_date().values;
    require(pool->max_size == 0 || size <= pool->max_size - values[kUsed], Error::memory_allocation);
    const Memory::Handle allocation = memory.allocate(MemoryKind::device, size, HostStack::capture());
    allocation->flags = kOutlivesReset;
    pools().by_address[*address = allocation->address] = pool;
    values[kUsed] += size;
    values[kReserved] = std::max(values[kReserved], round_up(values[kUsed], kReservationStep));
    values[kMostUsed] = std::max(values[kMostUsed], values[kUsed]);
    values[kMostReserved] = std::max(values[kMostReserved], values[kReserved]);
  });
}

void check_pool_place(const Location* location, int allocation_type) {
  require(location != nullptr);
  check_pool_properties({.allocation_type = allocation_type, .location = *location});
}

}  // namespace

void emu::check_pool_properties(const PoolProperties& properties) {
  constexpr int kPinned = 1, kManaged = 2;
  if (properties.allocation_type == kManaged) report::stop_unsupported_call("cudaMemAllocationTypeManaged");
  require(properties.allocation_type == kPinned);
  if (properties.location.is_host()) report::stop_unsupported_call("cudaMemPoolProps (cudaMemLocationTypeHost)");
  require(properties.location.is_the_device());
}

// The only device always has full access to its own pools.
void emu::check_access(const AccessDescriptor& access) {
  require(access.location.type == Location::Type::device);
  require(access.location.is_the_device() && access.flags == AccessDescriptor::kReadWrite, Error::invalid_device);
}

void emu::return_to_pool(const Allocation& allocation) {
  const std::lock_guard lock(pools().mutex);
  const auto entry = pools().by_address.extract(allocation.address);
  if (!entry.empty()) entry.mapped()->up_to_date().values[kUsed] -= allocation.size;
}

CUDA_API Error cudaMallocAsync(u64* address, std::size_t size, u64 stream) {
  return allocate_async(__func__, address, size, pools().current, stream);
}
CUDA_PER_THREAD(cudaMallocAsync, _ptsz);

CUDA_API Error cudaMallocFromPoolAsync(u64* address, std::size_t size, u64 pool, u64 stream) {
  return allocate_async(__func__, address, size, pool, stream);
}
CUDA_PER_THREAD(cudaMallocFromPoolAsync, _ptsz);

CUDA_API Error cudaMemPoolCreate(u64* handle, const PoolProperties* properties) {
  return api(__func__, [&] {
    require(handle != nullptr && properties != nullptr);
    check_pool_properties(*properties);
    auto pool = std::make_shared<Pool>();
    pool->max_size = round_up(properties->max_size, kReservationStep);
    *handle = pools().handles.add(std::move(pool));
  });
}

CUDA_API Error cudaMemPoolDestroy(u64 pool) {
  return api(__func__, [&] {
    require(pool != pools().standard);
    pools().handles.remove(pool);
    pools().current.compare_exchange_strong(pool, pools().standard);
  });
}

CUDA_API Error cudaDeviceGetDefaultMemPool(u64* pool, int number) {
  return api(__func__, [&] {
    require_device(number);
    give(pool, pools().standard);
  });
}

CUDA_API Error cudaDeviceGetMemPool(u64* pool, int number) {
  return api(__func__, [&] {
    require_device(number);
    give(pool, pools().current.load());
  });
}

CUDA_API Error cudaDeviceSetMemPool(int number, u64 pool) {
  return with_pool(__func__, pool, [&](Pool& /*valid*/) {
    require_device(number);
    pools().current = pool;
  });
}

CUDA_API Error cudaMemGetDefaultMemPool(u64* pool, const Location* location, int allocation_type) {
  return api(__func__, [&] {
    check_pool_place(location, allocation_type);
    give(pool, pools().standard);
  });
}

CUDA_API Error cudaMemGetMemPool(u64* pool, const Location* location, int allocation_type) {
  return api(__func__, [&] {
    check_pool_place(location, allocation_type);
    give(pool, pools().current.load());
  });
}

CUDA_API Error cudaMemSetMemPool(const Location* location, int allocation_type, u64 pool) {
  return with_pool(__func__, pool, [&](Pool& /*valid*/) {
    check_pool_place(location, allocation_type);
    pools().current = pool;
  });
}

CUDA_API Error cudaMemPoolTrimTo(u64 handle, std::size_t bytes) {
  return with_pool(__func__, handle, [&](Pool& pool) { pool.trim_to(bytes); });
}

CUDA_API Error cudaMemPoolGetAttribute(u64 handle, unsigned attribute, void* value) {
  return with_pool(__func__, handle, [&](Pool& pool) {
    require(value != nullptr && attribute >= kFirstPolicy && attribute <= kMostUsed);
    std::memcpy(value, &pool.values[attribute], attribute <= kLastPolicy ? sizeof(int) : sizeof(u64));
  });
}

CUDA_API Error cudaMemPoolSetAttribute(u64 handle, unsigned attribute, const void* value) {
  return with_pool(__func__, handle, [&](Pool& pool) {
    require(value != nullptr && attribute >= kFirstPolicy);
    if (attribute <= kLastPolicy) {
      pool.values[attribute] = read_as<int>(value) != 0 ? 1 : 0;
    } else if (attribute == kThreshold) {
      pool.values[attribute] = read_as<u64>(value);
    } else {
      require((attribute == kMostReserved || attribute == kMostUsed) && read_as<u64>(value) == 0);
      pool.values[attribute] = pool.values[attribute == kMostUsed ? kUsed : kReserved];
    }
  });
}

CUDA_API Error cudaMemPoolSetAccess(u64 pool, const AccessDescriptor* list, std::size_t count) {
  return with_pool(__func__, pool, [&](Pool& /*valid*/) {
    require(list != nullptr || count == 0);
    std::for_each(list, list + count, check_access);
  });
}

CUDA_API Error cudaMemPoolGetAccess(int* flags, u64 pool, const Location* location) {
  return with_pool(__func__, pool, [&](Pool& /*valid*/) {
    require(location != nullptr && location->is_the_device());
    give(flags, AccessDescriptor::kReadWrite);
  });
}

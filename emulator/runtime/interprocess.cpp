// Device memory and events that other processes use too.
#include <algorithm>

#include "emulator/device/shared_file.hpp"
#include "emulator/runtime/api.hpp"
#include "emulator/runtime/events.hpp"

using namespace emu;

// Has the size of cudaIpcMemHandle_t and cudaIpcEventHandle_t, and like them needs no alignment.
struct IpcHandle {
  std::array<char, 64> bytes;
};

namespace {

struct HandleContent {
  // The last character is the version of this layout.
  enum class Kind : u64 { memory = 0x316d656d'2d756d65, event = 0x31747665'2d756d65 };

  Kind kind;
  SharedFile file;  // of an event, only the process
};

void give_handle(IpcHandle* handle, const HandleContent& content) {
  give(handle, IpcHandle{});
  write_as(handle->bytes.data(), content);
}

SharedFile file_in(const IpcHandle& handle, HandleContent::Kind kind) {
  const auto content = read_as<HandleContent>(handle.bytes.data());
  require(content.kind == kind,
          kind == HandleContent::Kind::event ? Error::map_buffer_object_failed : Error::invalid_value);
  require(content.file.process != this_process(), Error::device_uninitialized);
  return content.file;
}

struct Sharing {
  Memory::Handle allocation;
  SharedFile file;
  unsigned times_opened = 0;  // 0 in the process that made it
};

std::mutex sharing_mutex;

std::vector<Sharing>& live_sharings() {
  static auto& all = *new std::vector<Sharing>;
  std::erase_if(all, [](const Sharing& sharing) { return sharing.allocation->freed.load(); });
  return all;
}

template <class Test>
Sharing* find_sharing(const Test& test) {
  std::vector<Sharing>& all = live_sharings();
  const auto found = std::find_if(all.begin(), all.end(), test);
  return found != all.end() ? &*found : nullptr;
}

void use_backing(Allocation& allocation, const Backing& backing) {
  allocation.storage = backing.storage;
  allocation.backing = backing.owner;
  allocation.observer_state.reset();
  allocation.is_interprocess = true;
}

// Pages of zeros are skipped, so that they still cost nothing.
void copy_used_pages(std::byte* to, const std::byte* from, u64 size) {
  static constexpr std::array<std::byte, 4096> kZeros{};
  for (u64 done = 0; done < size; done += kZeros.size()) {
    const u64 count = std::min<u64>(kZeros.size(), size - done);
    if (std::memcmp(from + done, kZeros.data(), count) != 0) std::memcpy(to + done, from + done, count);
  }
}

// As queued work, so that the bytes do not move under a kernel.
SharedFile move_to_shared_file(const Memory::Handle& allocation) {
  SharedFile file;
  const Backing backing = make_shared_backing(allocation->size, file);
  const auto move = [allocation, backing] {
    if (allocation->freed) return;
    copy_used_pages(backing.storage, allocation->storage, allocation->size);
    use_backing(*allocation, backing);
  };
  device().submit_after_all(move, "cudaIpcGetMemHandle");
  device().queue.drain(device().queue.submitted());
  return file;
}

}  // namespace

CUDA_API Error cudaIpcGetMemHandle(IpcHandle* handle, u64 address) {
  return api(__func__, [&] {
    const Memory::Handle allocation = device().machine.memory.find(address);
    // Memory from a pool or a graph has flags.
    require(handle != nullptr && allocation && allocation->kind == MemoryKind::device && allocation->flags == 0);
    const std::lock_guard lock(sharing_mutex);
    const Sharing* sharing = find_sharing([&](const Sharing& other) { return other.allocation == allocation; });
    if (sharing == nullptr)
      sharing = &live_sharings().emplace_back(Sharing{allocation, move_to_shared_file(allocation)});
    require(sharing->times_opened == 0);
    give_handle(handle, {HandleContent::Kind::memory, sharing->file});
  });
}

CUDA_API Error cudaIpcOpenMemHandle(u64* address, IpcHandle handle, unsigned flags) {
  constexpr unsigned kLazyPeerAccess = 1;
  return api(__func__, [&] {
    require(address != nullptr && flags == kLazyPeerAccess);
    const SharedFile file = file_in(handle, HandleContent::Kind::memory);
    const std::lock_guard lock(sharing_mutex);
    Sharing* sharing = find_sharing([&](const Sharing& other) { return other.file == file; });
    if (sharing == nullptr) {
      const Backing backing = open_shared_backing(file);
      const Memory::Handle allocation = device().machine.memory.allocate(MemoryKind::device, file.size);
      use_backing(*allocation, backing);
      sharing = &live_sharings().emplace_back(Sharing{allocation, file});
    }
    ++sharing->times_opened;
    *address = sharing->allocation->address;
  });
}

CUDA_API Error cudaIpcCloseMemHandle(u64 address) {
  return api(__func__, [&] {
    const std::lock_guard lock(sharing_mutex);
    Sharing* sharing = find_sharing([&](const Sharing& other) { return other.allocation->address == address; });
    require(sharing != nullptr && sharing->times_opened != 0);
    if (--sharing->times_opened != 0) return;
    device().submit_after_all(releasing(sharing->allocation), "cudaIpcCloseMemHandle");
    device().synchronize();
  });
}

// Recording such an event waits for its work, so another process always finds it complete, and they share no state.
CUDA_API Error cudaIpcGetEventHandle(IpcHandle* handle, u64 event) {
  return api(__func__, [&] {
    require(handle != nullptr);
    require((device().events.get(event)->flags & kInterprocess) != 0, Error::invalid_resource_handle);
    give_handle(handle, {HandleContent::Kind::event, {.process = this_process()}});
  });
}

CUDA_API Error cudaIpcOpenEventHandle(u64* event, IpcHandle handle) {
  return api(__func__, [&] {
    require(event != nullptr);
    file_in(handle, HandleContent::Kind::event);
    *event = create_event(kDisableTiming | kInterprocess);
  });
}

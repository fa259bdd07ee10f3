#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <string>

#include "emulator/base/error.hpp"
#include "emulator/device/shared_file.hpp"

namespace emu {
namespace {

constexpr const char* kName = "cuda-emulator-ipc";

class Mapping {
 public:
  explicit Mapping(int descriptor) : descriptor_(descriptor) {}
  Mapping(const Mapping&) = delete;
  ~Mapping() {
    if (start_ != MAP_FAILED) munmap(start_, size_);
    if (descriptor_ >= 0) close(descriptor_);
  }

  std::byte* map(u64 size) {
    size_ = size;
    start_ = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE, descriptor_, 0);
    require(start_ != MAP_FAILED, Error::map_buffer_object_failed);
    return static_cast<std::byte*>(start_);
  }

 private:
  int descriptor_;
  void* start_ = MAP_FAILED;
  u64 size_ = 0;
};

}  // namespace

s32 this_process() { return getpid(); }

Backing make_shared_backing(u64 size, SharedFile& made) {
  const int descriptor = memfd_create(kName, MFD_CLOEXEC);
  const auto mapping = std::make_shared<Mapping>(descriptor);
  struct stat status {};
  require(ftruncate(descriptor, static_cast<off_t>(size + kSpareBytes)) == 0 && fstat(descriptor, &status) == 0,
          Error::memory_allocation);
  made = {this_process(), descriptor, status.st_ino, size};
  return {mapping, mapping->map(size + kSpareBytes)};
}

Backing open_shared_backing(const SharedFile& file) {
  const std::string path = "/proc/" + std::to_string(file.process) + "/fd/" + std::to_string(file.descriptor);
  // Once its maker has freed the memory, the number may stand for any other file.
  std::error_code ignored;
  require(std::filesystem::read_symlink(path, ignored).string().starts_with(std::string("/memfd:") + kName),
          Error::not_permitted);
  const int descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC);
  const auto mapping = std::make_shared<Mapping>(descriptor);
  struct stat status {};
  require(fstat(descriptor, &status) == 0 && status.st_ino == file.inode &&
              static_cast<u64>(status.st_size) - kSpareBytes == file.size,
          Error::not_permitted);
  return {mapping, mapping->map(file.size + kSpareBytes)};
}

}  // namespace emu

#include "emulator/device/attributes.hpp"

#include <algorithm>
#include <string_view>

#include "emulator/base/limits.hpp"

namespace emu {
namespace {

using namespace limits;

enum class Field {
  word,
  size,       // a size_t
  before_13,  // a word that CUDA 13 dropped from cudaDeviceProp
  none,       // only an attribute
};

struct Property {
  const char* name;
  int attribute;  // 0 if it has none
  u64 value;
  Field field = Field::word;
};

// In the order of cudaDeviceProp's members, after its name and identifiers.
constexpr Property kProperties[] = {
    {"luidDeviceNodeMask", 0, 0},
    {"totalGlobalMem", 0, kDeviceMemory, Field::size},
    {"sharedMemPerBlock", 8, kSharedPerBlock, Field::size},
    {"regsPerBlock", 12, kRegistersPerMultiprocessor},
    {"warpSize", 10, kWarpSize},
    {"memPitch", 11, 0x7fffffff, Field::size},
    {"maxThreadsPerBlock", 1, kThreadsPerBlock},
    {"maxThreadsDim[0]", 2, kBlockSize.x},
    {"maxThreadsDim[1]", 3, kBlockSize.y},
    {"maxThreadsDim[2]", 4, kBlockSize.z},
    {"maxGridSize[0]", 5, kGridSize.x},
    {"maxGridSize[1]", 6, kGridSize.y},
    {"maxGridSize[2]", 7, kGridSize.z},
    {"clockRate", 13, kClockKilohertz, Field::before_13},
    {"totalConstMem", 9, kConstantMemory, Field::size},
    {"major", 75, kComputeMajor},
    {"minor", 76, kComputeMinor},
    {"textureAlignment", 14, 512, Field::size},
    {"texturePitchAlignment", 51, 32, Field::size},
    {"deviceOverlap", 15, 1, Field::before_13},
    {"multiProcessorCount", 16, kMultiprocessors},
    {"kernelExecTimeoutEnabled", 17, 0, Field::before_13},
    {"integrated", 18, 0},
    {"canMapHostMemory", 19, 1},
    {"computeMode", 20, 0, Field::before_13},
    {"maxTexture1D", 21, 131072},
    {"maxTexture1DMipmap", 77, 32768},
    {"maxTexture1DLinear", 69, 268435456, Field::before_13},
    {"maxTexture2D[0]", 22, 131072},
    {"maxTexture2D[1]", 23, 65536},
    {"maxTexture2DMipmap[0]", 73, 32768},
    {"maxTexture2DMipmap[1]", 74, 32768},
    {"maxTexture2DLinear[0]", 70, 131072},
    {"maxTexture2DLinear[1]", 71, 65000},
    {"maxTexture2DLinear[2]", 72, 2097120},
    {"maxTexture2DGather[0]", 45, 32768},
    {"maxTexture2DGather[1]", 46, 32768},
    {"maxTexture3D[0]", 24, 16384},
    {"maxTexture3D[1]", 25, 16384},
    {"maxTexture3D[2]", 26, 16384},
    {"maxTexture3DAlt[0]", 47, 8192},
    {"maxTexture3DAlt[1]", 48, 8192},
    {"maxTexture3DAlt[2]", 49, 32768},
    {"maxTextureCubemap", 52, 32768},
    {"maxTexture1DLayered[0]", 42, 32768},
    {"maxTexture1DLayered[1]", 43, 2048},
    {"maxTexture2DLayered[0]", 27, 32768},
    {"maxTexture2DLayered[1]", 28, 32768},
    {"maxTexture2DLayered[2]", 29, 2048},
    {"maxTextureCubemapLayered[0]", 53, 32768},
    {"maxTextureCubemapLayered[1]", 54, 2046},
    {"maxSurface1D", 55, 32768},
    {"maxSurface2D[0]", 56, 131072},
    {"maxSurface2D[1]", 57, 65536},
    {"maxSurface3D[0]", 58, 16384},
    {"maxSurface3D[1]", 59, 16384},
    {"maxSurface3D[2]", 60, 16384},
    {"maxSurface1DLayered[0]", 61, 32768},
    {"maxSurface1DLayered[1]", 62, 2048},
    {"maxSurface2DLayered[0]", 63, 32768},
    {"maxSurface2DLayered[1]", 64, 32768},
    {"maxSurface2DLayered[2]", 65, 2048},
    {"maxSurfaceCubemap", 66, 32768},
    {"maxSurfaceCubemapLayered[0]", 67, 32768},
    {"maxSurfaceCubemapLayered[1]", 68, 2046},
    {"surfaceAlignment", 30, 512, Field::size},
    {"concurrentKernels", 31, 1},
    {"ECCEnabled", 32, 0},
    {"pciBusID", 33, 0},
    {"pciDeviceID", 34, 0},
    {"pciDomainID", 50, 0},
    {"tccDriver", 35, 0},
    {"asyncEngineCount", 40, 2},
    {"unifiedAddressing", 41, 1},
    {"memoryClockRate", 36, 1215000, Field::before_13},
    {"memoryBusWidth", 37, 5120},
    {"l2CacheSize", 38, 40 << 20},
    {"persistingL2CacheMaxSize", 108, 30 << 20},
    {"maxThreadsPerMultiProcessor", 39, kThreadsPerMultiprocessor},
    {"streamPrioritiesSupported", 78, 1},
    {"globalL1CacheSupported", 79, 1},
    {"localL1CacheSupported", 80, 1},
    {"sharedMemPerMultiprocessor", 81, kSharedPerMultiprocessor, Field::size},
    {"regsPerMultiprocessor", 82, kRegistersPerMultiprocessor},
    {"managedMemory", 83, 1},
    {"isMultiGpuBoard", 84, 0},
    {"multiGpuBoardGroupID", 85, 0},
    {"hostNativeAtomicSupported", 86, 0},
    {"singleToDoublePrecisionPerfRatio", 87, 2, Field::before_13},
    {"pageableMemoryAccess", 88, 0},
    {"concurrentManagedAccess", 89, 1},
    {"computePreemptionSupported", 90, 1},
    {"canUseHostPointerForRegisteredMem", 91, 1},
    {"cooperativeLaunch", 95, 1},
    {"cooperativeMultiDeviceLaunch", 96, 0, Field::before_13},
    {"sharedMemPerBlockOptin", 97, kSharedPerBlockOptIn, Field::size},
    {"pageableMemoryAccessUsesHostPageTables", 100, 0},
    {"directManagedMemAccessFromHost", 101, 0},
    {"maxBlocksPerMultiProcessor", 106, kBlocksPerMultiprocessor},
    {"accessPolicyMaxWindowSize", 109, 134213632},
    {"reservedSharedMemPerBlock", 111, kReservedShared, Field::size},
    {"hostRegisterSupported", 99, 1},
    {"sparseCudaArraySupported", 112, 0},
    {"hostRegisterReadOnlySupported", 113, 0},
    {"timelineSemaphoreInteropSupported", 114, 0},
    {"memoryPoolsSupported", 115, 1},
    {"gpuDirectRDMASupported", 116, 0},
    {"gpuDirectRDMAFlushWritesOptions", 117, 0},
    {"gpuDirectRDMAWritesOrdering", 118, 0},
    {"memoryPoolSupportedHandleTypes", 119, 0},
    {"deferredMappingCudaArraySupported", 121, 0},
    {"ipcEventSupported", 125, 1},
    {"memSyncDomainCount", 126, 1, Field::none},
};

// Later attributes, and later members, all describe features that the emulator lacks.
constexpr int kLastAttribute = 147;

}  // namespace

std::optional<int> device_attribute(int attribute) {
  if (attribute < 1 || attribute > kLastAttribute) return std::nullopt;
  for (const Property& property : kProperties) {
    if (property.attribute == attribute) return static_cast<int>(property.value);
  }
  return 0;
}

void write_device_properties(void* properties, int toolkit_major) {
  constexpr std::size_t kNameBytes = 256;
  constexpr std::size_t kIdentifierBytes = 24;
  constexpr std::string_view kUuid = "cuda-emulator-00";
  auto* bytes = static_cast<char*>(properties);
  std::fill_n(bytes, toolkit_major < 13 ? 1032 : 1008, '\0');
  std::string_view(kDeviceName).copy(bytes, kNameBytes - 1);
  kUuid.copy(bytes + kNameBytes, kUuid.size());
  std::size_t offset = kNameBytes + kIdentifierBytes;
  for (const Property& property : kProperties) {
    if (property.field == Field::none || (property.field == Field::before_13 && toolkit_major >= 13)) continue;
    const std::size_t size = property.field == Field::size ? sizeof(u64) : sizeof(u32);
    offset = round_up(offset, size) + size;
    std::memcpy(bytes + offset - size, &property.value, size);
  }
}

}  // namespace emu

// Lesson 20: compute each point from its neighbours, with constant memory, a tile with a halo, and a texture.
// Build: nvcc -std=c++17 -O2 -arch=native main.cu -o stencils

#include <algorithm>
#include <cstdio>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"
#include "../../common/timer.cuh"
#include "kernels.cuh"

std::vector<double> stencil_on_cpu(const std::vector<float>& in, int width, int height,
                                   const std::vector<float>& weights) {
  std::vector<double> out(in.size(), 0.0);
  for (int y = 0; y < height; ++y) {
    for (int dy = -kRadius; dy <= kRadius; ++dy) {
      const float* row = &in[std::clamp(y + dy, 0, height - 1) * width];
      for (int dx = -kRadius; dx <= kRadius; ++dx) {
        const double weight = weights[(dy + kRadius) * kSide + dx + kRadius];
        for (int x = 0; x < width; ++x) out[y * width + x] += weight * row[std::clamp(x + dx, 0, width - 1)];
      }
    }
  }
  return out;
}

// [make-texture]
struct Texture {
  cudaArray_t array = nullptr;     // The values, in a layout of the GPU's own.
  cudaTextureObject_t object = 0;  // How to read them.
};

Texture make_texture(const std::vector<float>& values, int width, int height) {
  Texture texture;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const std::size_t row_bytes = width * sizeof(float);
  CUDA_CHECK(cudaMallocArray(&texture.array, &format, width, height));
  CUDA_CHECK(
      cudaMemcpy2DToArray(texture.array, 0, 0, values.data(), row_bytes, row_bytes, height, cudaMemcpyHostToDevice));

  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = texture.array;
  cudaTextureDesc reading{};
  reading.addressMode[0] = cudaAddressModeClamp;  // Past the left or right edge, repeat the edge.
  reading.addressMode[1] = cudaAddressModeClamp;  // The same above and below.
  reading.filterMode = cudaFilterModePoint;       // Take one point; do not blend.
  CUDA_CHECK(cudaCreateTextureObject(&texture.object, &resource, &reading, nullptr));
  return texture;
}
// [/make-texture]

bool try_image(int width, int height, const std::vector<float>& weights, bool timed) {
  std::printf("%d x %d\n", width, height);
  const std::vector<float> values = random_floats(static_cast<std::size_t>(width) * height, /*seed=*/2);
  const std::vector<double> expected = stencil_on_cpu(values, width, height, weights);
  const DeviceBuffer<float> device_values(values);
  const DeviceBuffer<float> device_weights(weights);
  const Image in{device_values.data(), width, height};
  const Texture texture = make_texture(values, width, height);
  DeviceBuffer<float> out(values.size());

  const auto run = [&](const char* label, auto launch) {
    out.poison();
    launch();
    CUDA_CHECK(cudaGetLastError());
    if (!check_close(label, out.to_host(), expected, {/*absolute=*/1e-6 * kSide * kSide})) return false;
    if (timed) print_time(label, 2 * out.bytes(), launch);
    return true;
  };
  const dim3 block(kBlockWidth, kBlockHeight);
  const dim3 grid((width + kBlockWidth - 1) / kBlockWidth, (height + kBlockHeight - 1) / kBlockHeight);
  bool ok = run("plain", [&] { stencil_plain<<<grid, block>>>(in, device_weights.data(), out.data()); });
  ok &= run("constant", [&] { stencil_constant<<<grid, block>>>(in, out.data()); });
  ok &= run("tiled", [&] { stencil_tiled<1><<<grid, block>>>(in, out.data()); });
  const dim3 shorter_grid(grid.x, (grid.y + 3) / 4);
  ok &= run("tiled, 4 points a thread", [&] { stencil_tiled<4><<<shorter_grid, block>>>(in, out.data()); });
  ok &= run("texture", [&] { stencil_texture<<<grid, block>>>(texture.object, width, height, out.data()); });

  CUDA_CHECK(cudaDestroyTextureObject(texture.object));
  CUDA_CHECK(cudaFreeArray(texture.array));
  return ok;
}

int main() {
  // Random weights, unlike those of a blur, also catch a stencil that is mirrored or turned.
  const std::vector<float> weights = random_floats(kSide * kSide, /*seed=*/1);
  // [fill-constant]
  CUDA_CHECK(cudaMemcpyToSymbol(constant_weights, weights.data(), sizeof constant_weights));
  // [/fill-constant]

  const int full_size = on_emulator() ? 64 : 4096;
  bool ok = try_image(full_size, full_size, weights, /*timed=*/true);
  ok &= try_image(1, 1, weights, /*timed=*/false);
  ok &= try_image(37, 33, weights, /*timed=*/false);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

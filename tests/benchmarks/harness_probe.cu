// Gives the harness a step with the fault that the argument names, or one that is right.

#include <string>

#include "../../common/bench/harness.cuh"

__global__ void copy_some(const float* in, float* out, unsigned count) {
  if (threadIdx.x < count) out[threadIdx.x] = in[threadIdx.x];
}

int main(int, char** argv) {
  const std::string fault = argv[1];
  const auto in = bench::random_buffer<float>(32);
  DeviceBuffer<float> expected(20);
  copy_some<<<1, 32>>>(in.data(), expected.data(), 20);
  auto out = bench::output_buffer<float>(20);
  const auto copy = [&](unsigned count) { return [&, count] { copy_some<<<1, 32>>>(in.data(), out.data(), count); }; };
  const unsigned count = fault == "short" ? 17 : fault == "long" ? 22 : 20;
  const bench::Steps steps = {{"right", copy(20)}, {"new", {}, bench::needs_capability(99, 0)}, {fault, copy(count)}};
  bench::check("20", steps, out, expected);
  const std::size_t size = bench::fitting_size(256, [&](double n) { return n > 64 || fault == "huge" ? 1e15 : 1.0; });
  std::printf("{\"type\": \"size\", \"size\": %zu}\n", size);
  return EXIT_SUCCESS;
}

// Times the transposes beside a device-to-device copy of the same bytes. `runner bench 16` builds and runs this.

#include "../../common/bench/harness.cuh"
#include "steps.cuh"

// The reference shares no index arithmetic with the steps.
__global__ void transpose_plainly(const float* in, float* out, std::size_t rows, std::size_t columns) {
  const std::size_t i = blockIdx.x * std::size_t{blockDim.x} + threadIdx.x;
  if (i < rows * columns) out[i % columns * rows + i / columns] = in[i];
}

void run(int rows, int columns, bool timed) {
  const std::size_t count = std::size_t(rows) * columns;
  const auto in = bench::random_buffer<float>(count);
  auto out = bench::output_buffer<float>(count);
  DeviceBuffer<float> expected(count);
  transpose_plainly<<<bench::helper_blocks(count), bench::kHelperThreads>>>(in.data(), expected.data(), rows, columns);
  CUDA_CHECK(cudaGetLastError());

  bench::Steps steps;
  for (const Transpose step : kSteps) {
    steps.push_back({step.name, [&, step] { step.launch(in.data(), out.data(), rows, columns); }});
  }
  bench::check(std::to_string(rows) + " x " + std::to_string(columns), steps, out, expected);
  if (!timed) return;
  bench::race({"copy", std::size_t(rows), bench::bytes_moved(2.0 * in.bytes())}, steps,
              [&] { CUDA_CHECK(cudaMemcpyAsync(out.data(), in.data(), in.bytes(), cudaMemcpyDeviceToDevice)); });
}

int main(int argc, char** argv) {
  run(1, 1, false);
  run(63, 65, false);
  run(132, 260, false);
  if (!bench::timing_wanted(argc, argv)) return EXIT_SUCCESS;
  const int side = static_cast<int>(bench::fitting_size(16384, [](double n) { return 3 * n * n * sizeof(float); }));
  run(side, side, true);
  return EXIT_SUCCESS;
}

// Lesson 22: record many small launches once, as a graph, and replay them with one call.
// Build: nvcc -std=c++17 -O2 -arch=native main.cu -o graphs

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"
#include "../../common/timer.cuh"

constexpr int kBlock = 32;  // Small, so that even a short array needs several blocks.

// [kernel]
// Puts neighbours in order: pairs (0, 1), (2, 3)... if `first` is 0, and (1, 2), (3, 4)... if it is 1.
__global__ void order_pairs(int* values, int n, int first) {
  const int i = first + 2 * (blockIdx.x * blockDim.x + threadIdx.x);
  if (i + 1 >= n) return;
  const int left = values[i];
  const int right = values[i + 1];
  values[i] = min(left, right);
  values[i + 1] = max(left, right);
}
// [/kernel]

// [queue]
// Sorts the pinned array `host`, by way of `device`. It only queues the work.
void queue_sort(int* host, int* device, int n, cudaStream_t stream) {
  const int blocks = n / 2 / kBlock + 1;
  CUDA_CHECK(cudaMemcpyAsync(device, host, n * sizeof(int), cudaMemcpyHostToDevice, stream));
  for (int phase = 0; phase < n; ++phase) order_pairs<<<blocks, kBlock, 0, stream>>>(device, n, phase % 2);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpyAsync(host, device, n * sizeof(int), cudaMemcpyDeviceToHost, stream));
}
// [/queue]

// [capture]
cudaGraphExec_t record_sort(int* host, int* device, int n, cudaStream_t stream) {
  cudaGraph_t graph = nullptr;
  CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  queue_sort(host, device, n, stream);  // Written down, not run.
  CUDA_CHECK(cudaStreamEndCapture(stream, &graph));

  std::size_t nodes = 0;
  CUDA_CHECK(cudaGraphGetNodes(graph, nullptr, &nodes));
  std::printf("The graph has %zu nodes\n", nodes);

  cudaGraphExec_t executable = nullptr;
  CUDA_CHECK(cudaGraphInstantiate(&executable, graph, /*flags=*/0));
  CUDA_CHECK(cudaGraphDestroy(graph));  // The executable graph does not need it.
  return executable;
}
// [/capture]

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

// The host's time is the subject here, so we use the host's clock.
template <typename Work>
void print_host_times(const char* label, cudaStream_t stream, Work queue_work) {
  constexpr int kRuns = 11;
  double queued[kRuns];
  double finished[kRuns];
  for (int run = 0; run < kRuns; ++run) {
    const Clock::time_point start = Clock::now();
    queue_work();
    queued[run] = milliseconds_since(start);
    CUDA_CHECK(cudaStreamSynchronize(stream));
    finished[run] = milliseconds_since(start);
  }
  std::sort(queued, queued + kRuns);
  std::sort(finished, finished + kRuns);
  std::printf("TIME %-8s queued after %6.3f ms, finished after %6.3f ms\n", label, queued[kRuns / 2],
              finished[kRuns / 2]);
}

bool try_size(int n, cudaStream_t stream, bool timed) {
  std::printf("n = %d\n", n);
  DeviceBuffer<int> device(n);
  int* host = nullptr;
  CUDA_CHECK(cudaMallocHost(&host, device.bytes()));

  // [check]
  const auto sorts = [&](const char* label, int seed, auto queue_work) {
    std::vector<int> values = random_ints(n, 0, 9999, seed);
    std::copy(values.begin(), values.end(), host);  // New values, at the same address.
    queue_work();
    CUDA_CHECK(cudaStreamSynchronize(stream));
    std::sort(values.begin(), values.end());
    return check_equal(label, std::vector<int>(host, host + n), values);
  };
  // [/check]
  const auto launch_each = [&] { queue_sort(host, device.data(), n, stream); };
  bool ok = sorts("launches", /*seed=*/1, launch_each);

  const Clock::time_point start = Clock::now();
  cudaGraphExec_t executable = record_sort(host, device.data(), n, stream);
  const double recording = milliseconds_since(start);
  // [replay]
  const auto replay = [&] { CUDA_CHECK(cudaGraphLaunch(executable, stream)); };
  ok &= sorts("graph", /*seed=*/2, replay);
  ok &= sorts("graph again, with new values", /*seed=*/3, replay);
  // [/replay]

  if (ok && timed) {
    print_host_times("launches", stream, launch_each);
    print_host_times("graph", stream, replay);
    std::printf("TIME capturing and instantiating took %.3f ms\n", recording);
  }
  CUDA_CHECK(cudaGraphExecDestroy(executable));
  CUDA_CHECK(cudaFreeHost(host));
  return ok;
}

int main() {
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreate(&stream));
  bool ok = try_size(on_emulator() ? 67 : 500, stream, /*timed=*/!on_emulator());
  for (const int n : {1, 2}) ok &= try_size(n, stream, /*timed=*/false);
  CUDA_CHECK(cudaStreamDestroy(stream));
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

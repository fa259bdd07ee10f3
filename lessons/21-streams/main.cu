// Lesson 21: copy and compute at the same time, with pinned memory, streams and events.
// Build: nvcc -std=c++17 -O2 -arch=native main.cu -o streams

#include <algorithm>
#include <cstdio>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"
#include "../../common/timer.cuh"
#include "pipeline.cuh"

constexpr int kLargestValue = 999;
static_assert(kChunks >= 3, "stream_per_stage borrows three of the chunks' streams.");

void print_timeline(const Job& job, const cudaStream_t* streams, const Progress* progress) {
  print_time("upload alone", job.bytes(), [&] { job.upload(streams[0]); });
  print_time("kernel alone", /*bytes=*/0, [&] { job.compute(streams[0]); });
  print_time("download alone", job.bytes(), [&] { job.download(streams[0]); });

  cudaEvent_t start = nullptr;
  CUDA_CHECK(cudaEventCreate(&start));
  CUDA_CHECK(cudaEventRecord(start, streams[0]));
  stream_per_stage(job, streams, progress);
  CUDA_CHECK(cudaDeviceSynchronize());
  const auto when = [start](cudaEvent_t event) {
    float milliseconds = 0;
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, event));
    return milliseconds;
  };
  for (int chunk = 0; chunk < kChunks; ++chunk) {
    std::printf("TIME chunk %d: uploaded at %5.2f, computed at %5.2f, downloaded at %5.2f ms\n", chunk,
                when(progress[chunk].uploaded), when(progress[chunk].computed), when(progress[chunk].downloaded));
  }
  CUDA_CHECK(cudaEventDestroy(start));
}

bool try_size(int n, const cudaStream_t* streams, const Progress* progress, bool timed) {
  std::printf("n = %d\n", n);
  const std::vector<int> values = random_ints(n, 0, kLargestValue, /*seed=*/1);
  std::vector<unsigned> answers(kLargestValue + 1);  // The CPU scrambles each possible value only once.
  for (int value = 0; value <= kLargestValue; ++value) answers[value] = scrambled(value);
  std::vector<unsigned> expected(n);
  for (int i = 0; i < n; ++i) expected[i] = answers[values[i]];

  DeviceBuffer<unsigned> device(n);
  const std::vector<unsigned> pageable_in(values.begin(), values.end());
  std::vector<unsigned> pageable_out(n);
  // [pinned]
  unsigned* pinned_in = nullptr;
  unsigned* pinned_out = nullptr;
  CUDA_CHECK(cudaMallocHost(&pinned_in, device.bytes()));
  CUDA_CHECK(cudaMallocHost(&pinned_out, device.bytes()));
  std::copy(values.begin(), values.end(), pinned_in);
  // [/pinned]
  const Job pageable{pageable_in.data(), device.data(), pageable_out.data(), n};
  const Job pinned{pinned_in, device.data(), pinned_out, n};

  const auto run = [&](const char* label, unsigned* out, auto queue_work) {
    device.poison();
    std::fill(out, out + n, 0xffffffffU);
    // [wait]
    queue_work();
    CUDA_CHECK(cudaDeviceSynchronize());  // Until this returns, `out` belongs to the GPU.
    if (!check_equal(label, std::vector<unsigned>(out, out + n), expected)) return false;
    // [/wait]
    if (timed) print_time(label, /*bytes=*/0, queue_work);
    return true;
  };
  bool ok = run("pageable, one stream", pageable.out, [&] { in_one_stream(pageable, streams[0]); });
  ok &= run("pinned, one stream", pinned.out, [&] { in_one_stream(pinned, streams[0]); });
  ok &= run("a stream for each chunk", pinned.out, [&] { stream_per_chunk(pinned, streams); });
  ok &= run("a stream for each stage", pinned.out, [&] { stream_per_stage(pinned, streams, progress); });
  if (ok && timed) print_timeline(pinned, streams, progress);

  CUDA_CHECK(cudaFreeHost(pinned_in));
  CUDA_CHECK(cudaFreeHost(pinned_out));
  return ok;
}

int main() {
  // [create]
  cudaStream_t streams[kChunks];
  for (cudaStream_t& stream : streams) CUDA_CHECK(cudaStreamCreate(&stream));
  // [/create]
  Progress progress[kChunks];
  for (Progress& p : progress) {
    for (cudaEvent_t* event : {&p.uploaded, &p.computed, &p.downloaded}) CUDA_CHECK(cudaEventCreate(event));
  }

  bool ok = try_size(on_emulator() ? 4096 : 1 << 26, streams, progress, /*timed=*/!on_emulator());
  for (const int n : {1, 257}) ok &= try_size(n, streams, progress, /*timed=*/false);

  for (const Progress& p : progress) {
    for (cudaEvent_t event : {p.uploaded, p.computed, p.downloaded}) CUDA_CHECK(cudaEventDestroy(event));
  }
  for (cudaStream_t stream : streams) CUDA_CHECK(cudaStreamDestroy(stream));
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

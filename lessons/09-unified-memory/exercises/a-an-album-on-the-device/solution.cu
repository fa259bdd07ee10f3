#include <vector>

#include "album.hpp"
#include "check.cuh"

// One thread for each track.
__global__ void amplify(Album album) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= album.track_count) return;
  Track& track = album.tracks[i];
  int peak = 0;
  for (int k = 0; k < track.length; ++k) {
    track.samples[k] *= album.gain;
    peak = max(peak, track.samples[k]);
  }
  track.peak = peak;
}

// The album, its tracks and their samples are all in host memory.
void amplify_on_gpu(const Album& album) {
  const int count = album.track_count;

  // 1. The samples. Their device addresses go into stand-ins, so that the caller's tracks keep theirs.
  std::vector<Track> stand_ins(album.tracks, album.tracks + count);
  for (Track& stand_in : stand_ins) {
    const size_t bytes = stand_in.length * sizeof(int);
    int* device_samples = nullptr;
    CUDA_CHECK(cudaMalloc(&device_samples, bytes));
    CUDA_CHECK(cudaMemcpy(device_samples, stand_in.samples, bytes, cudaMemcpyHostToDevice));
    stand_in.samples = device_samples;
  }

  // 2. The tracks.
  const size_t track_bytes = count * sizeof(Track);
  Track* device_tracks = nullptr;
  CUDA_CHECK(cudaMalloc(&device_tracks, track_bytes));
  CUDA_CHECK(cudaMemcpy(device_tracks, stand_ins.data(), track_bytes, cudaMemcpyHostToDevice));

  // 3. The album is an argument, so the launch copies it.
  constexpr int kThreads = 32;
  amplify<<<(count + kThreads - 1) / kThreads, kThreads>>>(Album{device_tracks, count, album.gain});
  CUDA_CHECK(cudaGetLastError());

  // 4. Both levels come back, but no device address may reach the caller's tracks.
  CUDA_CHECK(cudaMemcpy(stand_ins.data(), device_tracks, track_bytes, cudaMemcpyDeviceToHost));
  for (int i = 0; i < count; ++i) {
    Track& track = album.tracks[i];
    CUDA_CHECK(cudaMemcpy(track.samples, stand_ins[i].samples, track.length * sizeof(int), cudaMemcpyDeviceToHost));
    track.peak = stand_ins[i].peak;
    CUDA_CHECK(cudaFree(stand_ins[i].samples));
  }
  CUDA_CHECK(cudaFree(device_tracks));
}

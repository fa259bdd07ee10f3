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
  // TODO: take the album to the device, launch amplify, and bring the results back.
}

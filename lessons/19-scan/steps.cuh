// The five inclusive scans. Each takes `count` floats, at least one, and scratch_bytes(count) of working space.
#pragma once

#include "step1_doubling.cuh"
#include "step2_tiles.cuh"
#include "step3_chained.cuh"
#include "step4_look_back.cuh"
#include "step5_staged.cuh"

// The first step needs a second array. The others need far less, but at least two boards.
inline std::size_t scratch_bytes(std::size_t count) { return count * sizeof(float) + 2 * sizeof(Board); }

struct Scan {
  const char* name;
  void (*launch)(const float* in, float* out, int count, void* scratch);
};

const Scan kSteps[] = {{"doubling", scan_doubling},
                       {"tiles", scan_tiles<float>},
                       {"chained", scan_chained},
                       {"look_back", scan_look_back},
                       {"staged", scan_staged}};

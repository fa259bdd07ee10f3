// The seven transposes. Each takes `in`, rows x columns, and fills `out`, columns x rows.
#pragma once

#include "step1_direct.cuh"
#include "step2_tiled.cuh"
#include "step3_padded.cuh"
#include "step4_batched.cuh"
#include "step5_wide.cuh"
#include "step6_ordered.cuh"
#include "step7_hinted.cuh"

struct Transpose {
  const char* name;
  void (*launch)(const float* in, float* out, int rows, int columns);
};

constexpr Transpose kSteps[] = {{"direct", launch_direct},   {"tiled", launch_tiled}, {"padded", launch_padded},
                                {"batched", launch_batched}, {"wide", launch_wide},   {"ordered", launch_ordered},
                                {"hinted", launch_hinted}};

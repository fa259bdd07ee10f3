// The four kernels, each of which histogram() can launch.
#pragma once

#include "step1_global.cuh"
#include "step2_private.cuh"
#include "step3_wide.cuh"
#include "step4_lanes.cuh"

struct Counter {
  const char* name;
  Kernel kernel;
};

const Counter kSteps[] = {
    {"global", count_global}, {"private", count_private}, {"wide", count_wide}, {"lanes", count_lanes}};

// The seven sums. Each takes `count` floats, at least one, and leaves the sum of their terms in *out.
#pragma once

#include <vector>

#include "step1_serial.cuh"
#include "step2_atomic.cuh"
#include "step3_tree.cuh"
#include "step4_shuffle.cuh"
#include "step5_strided.cuh"
#include "step6_wide.cuh"
#include "step7_last_block.cuh"

struct Sum {
  const char* name;
  void (*launch)(const float* in, int count, float* out);
};

template <typename Term>
std::vector<Sum> sums_of() {
  return {{"serial", launch_serial<Term>},        {"atomic", launch_atomic<Term>},   {"tree", launch_tree<Term>},
          {"shuffle", launch_shuffle<Term>},      {"strided", launch_strided<Term>}, {"wide", launch_wide<Term>},
          {"last_block", launch_last_block<Term>}};
}

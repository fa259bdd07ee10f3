// Lesson 24: a plain C++ program that calls a CUDA library. The Makefile and CMakeLists.txt build the two apart.
// Build: nvcc -std=c++17 -arch=native main.cpp smooth.cu -o cpp-project

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "../../common/compare.hpp"
#include "../../common/random.hpp"
#include "smooth.h"

std::vector<double> smooth_on_cpu(const std::vector<float>& in, int radius) {
  const int count = static_cast<int>(in.size());
  std::vector<double> out;
  for (int i = 0; i < count; ++i) {
    double sum = 0;
    int terms = 0;
    for (int j = i - radius; j <= i + radius; ++j) {
      if (j < 0 || j >= count) continue;
      sum += in[j];
      ++terms;
    }
    out.push_back(sum / terms);
  }
  return out;
}

// [caller]
bool check_smooth(const char* label, std::size_t count, int radius) {
  const std::vector<float> in = random_floats(count, /*seed=*/1);
  std::vector<float> out(count, NAN);
  if (const int error = smooth(in.data(), out.data(), count, radius); error != 0) {
    std::printf("FAIL %s: %s\n", label, smooth_error_text(error));
    return false;
  }
  return check_close(label, out, smooth_on_cpu(in, radius), Tolerance{/*absolute=*/1e-6});
}
// [/caller]

int main() {
  bool ok = check_smooth("one value", 1, 3);
  ok &= check_smooth("one past a block", 257, 1);
  ok &= check_smooth("a prime number of values", 10007, 5);

  float value = 1.0F;
  ok &= check_that("a negative radius is refused", smooth(&value, &value, 1, -1) != 0);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Compares the GPU's results with the CPU's, at sizes on both sides of a block's edge.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <random>

#include "saxpy.hpp"

namespace {

bool agrees_with_cpu(size_t n) {
  constexpr float kA = 2.5F;
  constexpr double kTolerance = 1e-6;
  std::mt19937 engine(1);
  std::uniform_real_distribution<float> random(-1, 1);
  std::vector<float> x(n);
  std::vector<float> y(n);
  for (float& value : x) value = random(engine);
  for (float& value : y) value = random(engine);

  const std::vector<float> actual = saxpy(kA, x, y);
  for (size_t i = 0; i < n; ++i) {
    const double expected = double{kA} * x[i] + y[i];
    if (std::abs(actual.at(i) - expected) <= kTolerance) continue;  // Written this way round, NaN fails.
    std::printf("FAIL n = %zu: [%zu] is %.9g, expected %.9g\n", n, i, actual[i], expected);
    return false;
  }
  std::printf("PASS n = %zu\n", n);
  return true;
}

}  // namespace

int main() try {
  bool ok = true;
  for (const size_t n : {0, 1, 255, 256, 257, 100003}) ok &= agrees_with_cpu(n);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}

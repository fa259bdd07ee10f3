// Lesson 26: a single-precision matrix multiply, made faster in seven steps. This program checks every step.
// Build: nvcc -std=c++17 -O2 -arch=native main.cu -o fast-matrix-multiply

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "../../common/timer.cuh"
#include "steps.cuh"

int main(int argc, char** argv) {
  // One element; primes; one past a tile, with a last slice that is not full, after every stage has been reused.
  std::vector<Shape> shapes = {{1, 1, 1}, {131, 67, 37}, {1, 4, 4}, {129, 132, 100}};
  if (!on_emulator()) shapes.push_back({3001, 2052, 516});
  if (argc == 2 && std::strcmp(argv[1], "even") == 0) {
    shapes = {{256, 256, 64}};
  } else if (argc > 1) {
    std::fprintf(stderr, "Give no argument, or \"even\" for one shape that fits the tiles, to profile.\n");
    return EXIT_FAILURE;
  }

  bool ok = true;
  for (const Shape s : shapes) {
    ok &= check_steps(kSteps, s, StorageOfB::kRowByRow, Tolerance{/*absolute=*/5e-7 * s.k});
  }
  print_skipped(kSteps);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

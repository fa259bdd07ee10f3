// Transposes a matrix in six ways, from the obvious one to one that is as fast as a copy.
// Build: nvcc -std=c++17 main.cu -o bank-conflicts

#include <cstdlib>
#include <vector>

#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"
#include "steps.cuh"

struct Shape {
  int rows, columns;
};

// The first is whole tiles, which makes the profile's counts round. Steps 5 and 6 hand the last two to step 4.
constexpr Shape kShapes[] = {{128, 128}, {68, 132}, {1, 1}, {33, 67}};

std::vector<float> transpose_on_cpu(const std::vector<float>& in, Shape shape) {
  std::vector<float> out;
  for (int column = 0; column < shape.columns; ++column) {
    for (int row = 0; row < shape.rows; ++row) out.push_back(in[row * shape.columns + column]);
  }
  return out;
}

int main() {
  bool passed = true;
  for (const Shape shape : kShapes) {
    const std::vector<float> matrix = random_floats(shape.rows * shape.columns, 16);
    const std::vector<float> expected = transpose_on_cpu(matrix, shape);
    const DeviceBuffer<float> in(matrix);
    DeviceBuffer<float> out(matrix.size());
    for (const Transpose& step : kSteps) {
      out.poison();
      step.launch(in.data(), out.data(), shape.rows, shape.columns);
      char label[64];
      std::snprintf(label, sizeof label, "%s, %d x %d", step.name, shape.rows, shape.columns);
      passed &= check_equal(label, out.to_host(), expected);
    }
  }
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

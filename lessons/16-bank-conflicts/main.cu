// Transposes a matrix in seven ways, from the obvious one to one that is as fast as a copy.
// Build: nvcc -std=c++17 main.cu -o bank-conflicts

#include <cstdlib>
#include <string>
#include <vector>

#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"
#include "steps.cuh"

// [reference]
std::vector<float> transpose_on_cpu(const std::vector<float>& in, int rows, int columns) {
  std::vector<float> out;
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < rows; ++row) out.push_back(in[row * columns + column]);
  }
  return out;
}
// [/reference]

bool check_transposes(int rows, int columns) {
  const std::vector<float> matrix = random_floats(rows * columns, 16);
  const DeviceBuffer<float> in(matrix);
  DeviceBuffer<float> out(matrix.size());
  bool ok = true;
  for (const Transpose& step : kSteps) {
    out.poison();
    step.launch(in.data(), out.data(), rows, columns);
    const std::string label = step.name + (", " + std::to_string(rows) + " x " + std::to_string(columns));
    ok &= check_equal(label.c_str(), out.to_host(), transpose_on_cpu(matrix, rows, columns));
  }
  return ok;
}

int main(int argc, char**) {
  bool ok = check_transposes(128, 128);
  if (argc == 1) {  // Any argument, such as `once`, leaves these out, which keeps a profile short.
    ok &= check_transposes(68, 132);
    ok &= check_transposes(1, 1);  // Steps 5 to 7 hand this shape and the next to step 4.
    ok &= check_transposes(33, 67);
  }
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Adds up the cubes of an array in seven ways, from one thread to the speed of the memory.
// Build: nvcc -std=c++17 main.cu -o reduction

#include <cstdlib>
#include <string>
#include <vector>

#include "../../common/compare.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/random.hpp"
#include "steps.cuh"

// [check]
// Whole numbers below 2^24 are exact in a float, so every order of adding these cubes gives exactly the same sum.
bool check_sums(int count) {
  std::vector<float> values;
  int expected = 0;
  for (const int value : random_ints(count, 2, 5, 18)) {
    values.push_back(static_cast<float>(value));
    expected += value * value * value;
  }
  const DeviceBuffer<float> in(values);
  DeviceBuffer<float> out(1);
  bool ok = true;
  for (const Sum& step : sums_of<Cube>()) {
    out.poison();
    step.launch(in.data(), count, out.data());
    const std::string label = step.name + (", n = " + std::to_string(count));
    ok &= check_equal(label.c_str(), out.to_host(), {static_cast<float>(expected)});
  }
  return ok;
}
// [/check]

int main(int argc, char**) {
  bool ok = check_sums(32768);
  if (argc == 1) {  // Any argument, such as `once`, leaves these out, which keeps a profile short.
    for (const int count : {1, 513, 30011}) ok &= check_sums(count);
  }
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

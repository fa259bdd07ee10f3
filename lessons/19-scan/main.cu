// Computes running sums in five ways, ending with a single pass, and uses them to compact an array.
// Build: nvcc -std=c++17 main.cu -o scan

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <numeric>
#include <string>
#include <vector>

#include "../../common/compare.hpp"
#include "../../common/random.hpp"
#include "compact.cuh"
#include "steps.cuh"

// Whole numbers below 2^24 are exact in a float, so every order of adding gives exactly the same sums.
bool check_scans(int count) {
  std::vector<float> values;
  for (const int value : random_ints(count, 1, 9, 19)) values.push_back(static_cast<float>(value));
  std::vector<float> expected(count);
  std::partial_sum(values.begin(), values.end(), expected.begin());

  const DeviceBuffer<float> in(values);
  DeviceBuffer<float> out(count);
  DeviceBuffer<char> scratch(scratch_bytes(count));
  bool ok = true;
  for (const Scan& step : kSteps) {
    out.poison();
    scratch.poison();
    step.launch(in.data(), out.data(), count, scratch.data());
    const std::string label = step.name + (", n = " + std::to_string(count));
    ok &= check_equal(label.c_str(), out.to_host(), expected);
  }
  return ok;
}

bool check_compaction() {
  const std::vector<float> values = random_floats(2003, 19);
  std::vector<float> expected;
  std::copy_if(values.begin(), values.end(), std::back_inserter(expected), [](float value) { return value > 0; });
  return check_equal("compaction", keep_positive(DeviceBuffer<float>(values)).to_host(), expected);
}

int main(int argc, char**) {
  bool ok = check_scans(12288);
  if (argc == 1) {  // Any argument, such as `once`, leaves these out, which keeps a profile short.
    for (const int count : {1, 513, 20011}) ok &= check_scans(count);
    ok &= check_compaction();
  }
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

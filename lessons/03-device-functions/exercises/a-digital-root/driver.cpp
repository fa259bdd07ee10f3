#include "driver.hpp"

std::vector<int> digital_roots(const std::vector<int>& numbers);

void driver::run_case(Case& test) {
  const int* numbers = test.array<int>("numbers");
  const std::vector<int> roots = digital_roots({numbers, numbers + test.value<int>("count")});
  std::memcpy(test.array<int>("roots"), roots.data(), test.bytes("roots"));
}

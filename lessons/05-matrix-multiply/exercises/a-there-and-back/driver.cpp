#include "driver.hpp"

void times_table(const float* left, const float* top, float* table, int rows, int cols);

void driver::run_case(Case& test) {
  times_table(test.array<float>("left"), test.array<float>("top"), test.array<float>("table"), test.value<int>("rows"),
              test.value<int>("cols"));
}

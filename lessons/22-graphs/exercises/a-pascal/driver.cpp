#include "driver.hpp"

void descend(unsigned* row, int n, int steps);

void driver::run_case(Case& test) {
  descend(test.array<unsigned>("row"), test.value<int>("n"), test.value<int>("steps"));
}

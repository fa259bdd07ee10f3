#include "driver.hpp"

void add_interest(int* balances, int count, const int* rates, int years);

void driver::run_case(Case& test) {
  add_interest(test.array<int>("balances"), test.value<int>("count"), test.array<int>("rates"),
               test.value<int>("years"));
}

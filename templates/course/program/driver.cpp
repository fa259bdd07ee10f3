#include "driver.hpp"

void square_all(int* values, int n);

void driver::run_case(Case& test) { square_all(test.array<int>("values"), test.value<int>("n")); }

#include "driver.hpp"

void squares(const int* in, int* out, int n);

void driver::run_case(Case& test) { squares(test.array<int>("in"), test.array<int>("out"), test.value<int>("n")); }

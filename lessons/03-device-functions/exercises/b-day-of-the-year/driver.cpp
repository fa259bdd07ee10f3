#include "driver.hpp"

std::vector<int> day_numbers(const std::vector<int>& years, const std::vector<int>& months,
                             const std::vector<int>& days);

void driver::run_case(Case& test) {
  const auto column = [&test](const char* name) {
    const int* values = test.array<int>(name);
    return std::vector<int>(values, values + test.value<int>("count"));
  };
  const std::vector<int> numbers = day_numbers(column("years"), column("months"), column("days"));
  std::memcpy(test.array<int>("day_of_year"), numbers.data(), test.bytes("day_of_year"));
}

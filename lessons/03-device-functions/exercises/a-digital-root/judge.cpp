#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  for (const size_t count : {1, 7, 65, 257}) {
    Case& test = judge.add_case({{"count", count}});
    std::vector<int> values = test.randoms(count, 0, 2'000'000'000);
    // The edges: nothing to add, the first number with two digits, and one that takes three steps.
    if (count > 3) values[1] = 0, values[2] = 10, values[3] = 199;
    const auto numbers = test.input("numbers", values);
    const auto roots = test.output<int>("roots", count);
    test.expect(roots, [&](size_t i) { return numbers[i] == 0 ? 0 : 1 + (numbers[i] - 1) % 9; });
  }
}

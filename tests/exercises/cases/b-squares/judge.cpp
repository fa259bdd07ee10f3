#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  judge.limit_cpu_seconds(1);
  for (const size_t n : {1, 37, 257}) {
    Case& test = judge.add_case({{"n", n}});
    const auto in = test.input("in", test.randoms(n, 2, 9999));
    test.expect(test.output<int>("out", n), [&](size_t i) { return in[i] * in[i]; })
        .explain("Not squared.", "没有平方。");
  }
}

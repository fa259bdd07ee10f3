#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  constexpr int kInvalidDevice = 101;
  for (const int n : {2, 74}) {
    Case& test = judge.add_case({{"n", n}});
    const float factor = test.scalar("factor", 2.0F);
    const auto values = test.inout("values", test.randoms(n, 1.0F, 9.0F));
    test.expect(values, [&](size_t i) { return values[i] * factor * factor * factor * factor; });
    test.expect(test.output<int>("error", 1).from_host(), std::vector<int>(1, kInvalidDevice));
    test.expect_line("n is %d", n);
    test.allow("api-error");
    test.require("call:cudaGraphLaunch").at_least(3);
    test.require("call:cudaMalloc*").at_least(2);
    test.budget("overlapped-copies").at_least(2);
  }
}

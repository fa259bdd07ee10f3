#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto kernel = judge.kernel("track_levels(const int* changes, int* levels, int n)");
  constexpr size_t kDays = 64, kThreads = 64;
  for (const size_t n : {1, 37, 65, 203}) {
    Case& test = judge.add_case({{"n", n}});
    const auto changes = test.input("changes", test.randoms(n * kDays, -80, 99)).shape(n, kDays);
    const auto levels = test.output<int>("levels", n * kDays).shape(n, kDays);
    test.launch(kernel, blocks_for(n, kThreads), kThreads)(changes, levels, n);

    std::vector<int> expected(n * kDays);
    for (size_t i = 0; i < expected.size(); ++i) {
      const int level = changes[i] + (i % kDays == 0 ? 0 : expected[i - 1]);
      expected[i] = level > 0 ? level : 0;
    }
    test.expect(levels, expected);
    if (n < 203) continue;
    // Each value goes in and comes out, and a request carries at most 128 of them.
    test.require("shared-requests").at_least(2 * n * kDays / 128);
    test.budget("bank-conflicts").at_most(200);
    test.budget("global-sectors").at_most(5000);
    // Or one thread could do every tank, with nobody to conflict with.
    test.budget("shared-requests").at_most(4000);
    test.budget("busiest-thread-bytes").at_most(1000);
  }
}

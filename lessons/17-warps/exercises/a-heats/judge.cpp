#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto kernel = judge.kernel("judge_heats(const int* scores, int n, int* behind, int* winners)");
  struct Contest {
    size_t n;
    int least, most;
  };
  // Narrow ranges make ties.
  for (const auto [n, least, most] : {Contest{1, -9, -1}, Contest{36, -7, -2}, Contest{64, 0, 5},
                                      Contest{129, -1000000, 1000000}, Contest{1031, -20, 20}}) {
    Case& test = judge.add_case({{"n", n}});
    const auto scores = test.input("scores", test.randoms(n, least, most));
    const auto behind = test.output<int>("behind", n);
    const auto winners = test.output<int>("winners", blocks_for(n, 32));
    test.launch(kernel, blocks_for(n, 128), 128)(scores, n, behind, winners);

    std::vector<size_t> first_best(winners.size());
    for (size_t i = 0; i < n; ++i) {
      if (i % 32 == 0 || scores[i] > scores[first_best[i / 32]]) first_best[i / 32] = i;
    }
    test.expect(behind, [&](size_t i) { return scores[first_best[i / 32]] - scores[i]; });
    test.expect(winners, first_best);
    if (n < 1031) continue;
    test.require("warp-operations").at_least(n / 32);
    test.require("shared-requests").at_most(0);
    test.budget("global-load-requests").at_most(140);
    test.budget("busiest-thread-bytes").at_most(48);
  }
}

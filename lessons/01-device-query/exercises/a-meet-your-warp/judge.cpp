#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto kernel = judge.kernel("meet_your_warp(int* lanes, int* team_sizes, int threads)");
  // Every block has a second warp, so that the first verdict is about the task's first step.
  for (const size_t threads : {40, 64, 97, 255, 1024}) {
    Case& test = judge.add_case({{"threads", threads}});
    const auto lanes = test.output<int>("lanes", threads);
    const auto team_sizes = test.output<int>("team_sizes", threads);
    test.launch(kernel, 1, threads)(lanes, team_sizes, threads);
    test.expect(lanes, [](size_t i) { return i % 32; });
    if (threads == 40) {
      // The usual slip gets a sentence of its own.
      test.expect(team_sizes, std::vector<int>(32, 32)).ignore_rest();
      test.verify(
          "last-warp", "Nearly there: only the last warp is wrong. In a block of 40, threads 32 to 39 are a team of 8.",
          "就差一点了：只有最后一个线程束不对。线程块有 40 个线程时，32 到 39 号线程所在的线程束只有 8 个线程。",
          [&](const Results& results) {
            const std::vector<int> sizes = results[team_sizes];
            return std::vector<int>(sizes.begin() + 32, sizes.end()) == std::vector<int>(8, 8);
          });
    } else {
      test.expect(team_sizes, [&](size_t i) { return i / 32 < threads / 32 ? 32 : threads % 32; })
          .explain(
              "Every warp has 32 threads, except a last one that is not full. When the threads are a multiple of 32, "
              "the last one is full too.",
              "除了没排满的最后一个线程束，每个线程束都有 32 个线程。线程数是 32 的倍数时，最后一个线程束也是满的。");
    }
    if (threads == 1024) test.require("global-store-requests").at_most(256);
  }
}

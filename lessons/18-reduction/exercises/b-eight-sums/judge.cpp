#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto kernel = judge.kernel("sum_channels(const int* samples, int frames, int* totals)");
  constexpr size_t kChannels = 8;
  struct Shape {
    size_t frames, blocks;
  };
  for (const auto [frames, blocks] : {Shape{1, 1}, Shape{33, 1}, Shape{257, 3}, Shape{4099, 4}}) {
    Case& test = judge.add_case({{"frames", frames}, {"blocks", blocks}});
    const auto samples = test.input("samples", test.randoms(frames * kChannels, -9999, 9999)).shape(frames, kChannels);
    const auto totals = test.inout("totals", std::vector<int>(kChannels));
    test.launch(kernel, blocks, 256)(samples, frames, totals);

    std::vector<int> sums(kChannels);
    for (size_t i = 0; i < samples.size(); ++i) sums[i % kChannels] += samples[i];
    test.expect(totals, sums);
    if (frames < 4099) continue;
    // Room for a thread that reads a whole frame as two int4s, and for an atomic for each warp and channel.
    test.budget("global-load-sectors").at_most(8500);
    test.budget("global-load-requests").at_most(1600);
    test.budget("barriers").at_most(48);
    test.budget("global-atomics").at_most(300);
    test.budget("shared-atomics").at_most(300);
    test.budget("busiest-thread-bytes").at_most(400);
  }
}

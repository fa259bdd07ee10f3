#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto kernel =
      judge.kernel("find_records(const int* stations, const int* degrees, int n, int* lowest, int* highest)");
  constexpr int kStations = 200;
  struct Shape {
    size_t n, blocks;
  };
  for (const auto [n, blocks] : {Shape{1, 1}, Shape{37, 2}, Shape{1031, 3}, Shape{12007, 4}}) {
    Case& test = judge.add_case({{"n", n}, {"blocks", blocks}});
    // Some stations never thaw and some never freeze, so 0 is no neutral value.
    const auto climate = test.randoms(kStations, -400, 400);
    std::vector<int> low, high, readings;
    for (const int usual : climate) {
      low.push_back(usual - test.random(0, 20));
      high.push_back(usual + test.random(0, 20));
    }
    const auto stations = test.input("stations", test.randoms(n, 0, kStations - 1));
    for (const int s : stations.values()) readings.push_back(climate[s] + test.random(-150, 150));
    const auto degrees = test.input("degrees", readings);
    const auto lowest = test.inout("lowest", low);
    const auto highest = test.inout("highest", high);
    test.launch(kernel, blocks, 128)(stations, degrees, n, lowest, highest);

    for (size_t i = 0; i < n; ++i) {
      if (degrees[i] < low[stations[i]]) low[stations[i]] = degrees[i];
      if (degrees[i] > high[stations[i]]) high[stations[i]] = degrees[i];
    }
    test.expect(lowest, low);
    test.expect(highest, high);
    if (n < 12007) continue;
    test.budget("global-atomics").at_most(2400);
    test.budget("global-load-sectors").at_most(4500);
    test.budget("busiest-thread-bytes").at_most(480);
  }
}

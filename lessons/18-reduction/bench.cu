// Times the steps as plain sums, beside CUB's DeviceReduce. `runner bench 18` builds and runs this.

#include <cmath>

#include "../../common/bench/cub_peers.cuh"
#include "../../common/bench/harness.cuh"
#include "steps.cuh"

class Contest {
 public:
  Contest(CubPeers& cub, const std::vector<Sum>& sums, DeviceBuffer<float> in) : in_(std::move(in)) {
    const int count = static_cast<int>(in_.size());
    peer_ = [this, &cub, count] { cub.sum(in_.data(), expected_.data(), count); };
    for (const Sum sum : sums) {
      steps_.push_back({sum.name, [this, sum, count] { sum.launch(in_.data(), count, out_.data()); }});
    }
    peer_();
  }

  void check_exactly() { bench::check(std::to_string(in_.size()), steps_, out_, expected_); }

  void check_and_race() {
    // A long chain of additions to one float rounds more than a tree does.
    const double typical_sum = std::sqrt(static_cast<double>(in_.size()));
    bench::check(std::to_string(in_.size()), steps_, out_, expected_, {2e-4 * typical_sum});
    bench::check(std::to_string(in_.size()), {steps_.back()}, out_, expected_, {1e-5 * typical_sum});
    bench::race({"cub-sum", in_.size(), bench::bytes_moved(static_cast<double>(in_.bytes()))}, steps_, peer_);
  }

 private:
  DeviceBuffer<float> in_;
  DeviceBuffer<float> out_ = bench::output_buffer<float>(1);
  DeviceBuffer<float> expected_{1};
  bench::Steps steps_;
  std::function<void()> peer_;
};

int main(int argc, char** argv) {
  CubPeers cub;
  const std::vector<Sum> all = sums_of<Plain>();
  const auto exact = [](std::size_t count) { return bench::random_buffer<float>(count, bench::SmallOdd{}); };
  for (const int count : {1, 1001, 16385}) Contest(cub, all, exact(count)).check_exactly();
  if (!bench::timing_wanted(argc, argv)) return EXIT_SUCCESS;

  // At the full size the first two steps take seconds, and a card that drives a screen stops such a kernel.
  const std::vector<Sum> first(all.begin(), all.begin() + 3), rest(all.begin() + 2, all.end());
  const std::size_t count = bench::fitting_size(1 << 28, [](double n) { return n * sizeof(float); });
  Contest(cub, rest, exact(count / 5 + 2)).check_exactly();
  Contest(cub, rest, exact(count)).check_exactly();
  Contest(cub, first, bench::random_buffer<float>(1 << 20)).check_and_race();
  Contest(cub, rest, bench::random_buffer<float>(count)).check_and_race();
  return EXIT_SUCCESS;
}

// Checks and times the steps of a lesson on multiplies, beside cuBLAS.
#pragma once

#include <string>
#include <vector>

#include "../multiply_steps.cuh"
#include "cublas_peers.cuh"
#include "harness.cuh"

namespace bench {

template <typename T>
struct Multiplies {
  const std::vector<::Step<T>>& steps;
  const char* peer;
  Amount (*amount)(double multiply_adds);
  double error_of_each_term;
  double relative_error;
};

inline Obstacle obstacle_of(Target needs) {
  if (obstacle_to(needs) == nullptr) return {};
  const int major = needs == Target::kSm80 ? 8 : 9;
  const Obstacle card = needs == Target::kSm90a ? needs_exact_capability(9, 0) : needs_capability(major, 0);
  if (!card.reason.empty()) return card;
  std::fprintf(stderr, "A step that this card can run was left out: %s.\n", obstacle_to(needs));
  std::exit(EXIT_FAILURE);
}

template <typename T>
void run_shape(const Multiplies<T>& lesson, CublasPeers& cublas, Sizes s, bool timed) {
  const auto a = random_buffer<T>(std::size_t(s.m) * s.k), b = random_buffer<T>(std::size_t(s.k) * s.n);
  DeviceBuffer<T> expected(std::size_t(s.m) * s.n), scratch(scratch_size(s.m, s.k));
  auto c = output_buffer<T>(expected.size());
  const Product<T> product{s.m, s.n, s.k, a.data(), b.data(), c.data(), scratch.data()};
  const auto peer = [&] { cublas.multiply(a.data(), b.data(), expected.data(), s); };

  Steps steps;
  for (const ::Step<T>& step : lesson.steps) {
    const auto launch = step_for(&step, s.n, s.k)->launch;
    steps.push_back({step.name, [=] { launch(product); }, obstacle_of(step.needs)});
    if (&step != &lesson.steps.back()) steps.back().budget_ms = 300;  // There are many, and some are slow.
  }
  if (steps.front().obstacle.reason.empty()) peer();  // A card that can run no step may not run the peer either.
  check(std::to_string(s.m) + " x " + std::to_string(s.n) + " x " + std::to_string(s.k), steps, c, expected,
        {lesson.error_of_each_term * s.k, lesson.relative_error});
  if (timed) race({lesson.peer, std::size_t(s.m), lesson.amount(double(expected.size()) * s.k)}, steps, peer);
}

template <typename T>
int run_multiplies(const Multiplies<T>& lesson, int argc, char** argv) {
  CublasPeers cublas;
  run_shape(lesson, cublas, {5, 3, 7}, false);
  run_shape(lesson, cublas, {77, 24, 328}, false);
  if (!timing_wanted(argc, argv)) return EXIT_SUCCESS;
  run_shape(lesson, cublas, {3001, 4104, 520}, false);
  int timed = 0;
  for (const int wanted : {4096, 8192}) {
    const int side = static_cast<int>(fitting_size(wanted, [](double n) { return 5 * n * n * sizeof(T); }));
    if (side > timed) run_shape(lesson, cublas, {side, side, side}, true);
    timed = side;
  }
  return EXIT_SUCCESS;
}

}  // namespace bench

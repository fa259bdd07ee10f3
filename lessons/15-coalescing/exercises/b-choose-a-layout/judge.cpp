#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto pack = judge.kernel("pack(const float* records, float* store, int n)");
  const auto fall = judge.kernel("fall(float* store, int n, float step)");
  const auto unpack = judge.kernel("unpack(const float* store, float* records, int n)");
  constexpr size_t kFields = 8, kHeight = 2, kSpeed = 5;
  struct Shape {
    size_t n, steps;
  };
  for (const auto [n, steps] : {Shape{1, 1}, Shape{3, 2}, Shape{129, 3}, Shape{1031, 20}}) {
    Case& test = judge.add_case({{"n", n}, {"steps", steps}});
    const auto before = test.input("before", test.randoms(n * kFields, 1.0F, 50.0F)).shape(n, kFields);
    const auto store = test.scratch<float>("store", n * kFields);
    const auto after = test.output<float>("after", n * kFields).shape(n, kFields);
    const size_t blocks = blocks_for(n, 128);
    std::vector<double> drops(before.values().begin(), before.values().end());

    test.launch(pack, blocks, 128)(before, store, n);
    for (const float step : test.randoms(steps, 0.02F, 0.1F)) {
      test.launch(fall, blocks, 128)(store, n, step);
      for (size_t i = 0; i < n; ++i) {
        drops[i * kFields + kHeight] -= drops[i * kFields + kSpeed] * step;
        drops[i * kFields + kSpeed] += 9.8 * step;
      }
    }
    test.launch(unpack, blocks, 128)(store, after, n);
    test.expect(after, drops).within(1e-3);
    // Room for keeping only height and speed together, as a float2, and the rest as records.
    if (n == 1031) test.budget("global-sectors").at_most(50000);
    if (n == 1031) test.budget("busiest-thread-bytes").at_most(2000);
  }
}

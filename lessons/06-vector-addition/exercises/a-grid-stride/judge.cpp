#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto kernel = judge.kernel("scale_and_add(float a, const float* x, const float* y, float* out, size_t n)");
  struct Shape {
    size_t n;
    unsigned blocks, threads;
  };
  for (const auto [n, blocks, threads] : {Shape{1, 1, 32}, Shape{37, 1, 64}, Shape{65, 3, 32}, Shape{97, 2, 32},
                                          Shape{1009, 3, 96}, Shape{4099, 5, 256}}) {
    Case& test = judge.add_case({{"n", n}});
    const float a = test.random(0.5F, 3.0F);
    const auto x = test.input("x", test.randoms(n, -9.0F, 9.0F));
    const auto y = test.input("y", test.randoms(n, -9.0F, 9.0F));
    const auto out = test.output<float>("out", n);
    test.launch(kernel, blocks, threads)(a, x, y, out, n);
    test.expect(out, [&](size_t i) { return double{a} * x[i] + y[i]; }).within(1e-5);
  }
}

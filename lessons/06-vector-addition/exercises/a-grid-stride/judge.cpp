#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto kernel = judge.kernel("scale_and_add(float a, const float* x, float* y, size_t n)");
  struct Shape {
    size_t n;
    unsigned blocks, threads;
  };
  for (const auto [n, blocks, threads] : {Shape{1, 1, 32}, Shape{37, 1, 64}, Shape{65, 3, 32}, Shape{97, 2, 32},
                                          Shape{1009, 3, 96}, Shape{4099, 5, 256}}) {
    Case& test = judge.add_case({{"n", n}});
    const float a = test.random(0.5F, 3.0F);
    const auto x = test.input("x", test.randoms(n, -9.0F, 9.0F));
    const auto y = test.inout("y", test.randoms(n, -9.0F, 9.0F));
    test.launch(kernel, blocks, threads)(a, x, y, n);
    test.expect(y, [&](size_t i) { return double{a} * x[i] + y[i]; }).within(1e-5);
    if (n == 4099) test.require("busiest-thread-bytes").at_most(160);
  }
}

#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto kernel = judge.kernel(
      "evaluate(const float* coefficients, int terms, const float* x, float* values, float* slopes, int n)");
  struct Shape {
    size_t n, terms;
  };
  for (const auto [n, terms] : {Shape{1, 3}, Shape{37, 1}, Shape{257, 13}, Shape{4099, 12}}) {
    Case& test = judge.add_case({{"n", n}, {"terms", terms}});
    const auto coefficients = test.input("coefficients", test.randoms(terms, 0.2F, 1.0F));
    const auto x = test.input("x", test.randoms(n, -0.95F, 0.95F));
    const auto values = test.output<float>("values", n);
    const auto slopes = test.output<float>("slopes", n);
    test.launch(kernel, blocks_for(n, 256), 256)(coefficients, terms, x, values, slopes, n);

    std::vector<double> value(n), slope(n);
    for (size_t i = 0; i < n; ++i) {
      double power = 1;
      for (size_t degree = 0; degree < terms; ++degree, power *= x[i]) {
        value[i] += coefficients[terms - 1 - degree] * power;
        if (degree + 1 < terms) slope[i] += (degree + 1) * power * coefficients[terms - 2 - degree];
      }
    }
    test.expect(values, value).within(1e-4);
    test.expect(slopes, slope).within(1e-4);
    if (n < 4099) continue;
    test.budget("global-load-sectors").at_most(4500);
    test.budget("global-store-sectors").at_most(1500);
    test.budget("busiest-thread-bytes").at_most(200);
  }
}

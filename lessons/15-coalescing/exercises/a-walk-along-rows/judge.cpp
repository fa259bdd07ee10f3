#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto kernel =
      judge.kernel("scale_rows(const float* in, const float* factors, float* out, int rows, int columns)");
  const size_t threads = judge.constant("kThreads", 1, 1024);
  struct Shape {
    size_t rows, columns;
  };
  for (const auto [rows, columns] : {Shape{1, 1}, Shape{2, 3}, Shape{37, 5}, Shape{9, 65}, Shape{101, 203}}) {
    Case& test = judge.add_case({{"rows", rows}, {"columns", columns}});
    const auto in = test.input("in", test.randoms(rows * columns, -9.0F, 9.0F)).shape(rows, columns);
    const auto factors = test.input("factors", test.randoms(rows, 0.5F, 4.0F));
    const auto out = test.output<float>("out", rows * columns).shape(rows, columns);
    test.launch(kernel, blocks_for(rows * columns, threads), threads)(in, factors, out, rows, columns);
    test.expect(out, [&](size_t row, size_t column) { return factors[row] * in(row, column); });
    if (rows < 100) continue;
    // Room for designs whose warps start in the middle of a sector, such as a warp for each row.
    test.budget("global-load-sectors").at_most(5000);
    test.budget("global-store-sectors").at_most(3800);
    test.budget("busiest-thread-bytes").at_most(160);
  }
}

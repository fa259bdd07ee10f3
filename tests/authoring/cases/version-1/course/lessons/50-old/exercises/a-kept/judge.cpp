#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto kernel = judge.kernel("seven(int* out)");
  Case& test = judge.add_case({{"n", 1}});
  const auto out = test.output<int>("out", 1);
  test.launch(kernel, 1, 1)(out);
  test.expect(out, [](size_t) { return 7; });
}

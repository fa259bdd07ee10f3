// A handout includes this file, so students can read it. Keep the reference plain, and the CUDA out of it.
#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  for (const size_t n : {1, 37, 65, 1009}) {
    Case& test = judge.add_case({{"n", n}});
    const auto values = test.inout("values", test.randoms(n, 3, 999));
    test.expect(values, [&](size_t i) { return values[i] * values[i]; });
  }
}

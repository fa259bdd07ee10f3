// A handout includes this file, so students can read it. Keep the reference plain, and the CUDA out of it.
#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto kernel = judge.kernel("square(const int* in, int* out, int n)");
  constexpr size_t kThreads = 64;
  for (const size_t n : {1, 37, 65, 1009}) {
    Case& test = judge.add_case({{"n", n}});
    const auto in = test.input("in", test.randoms(n, 3, 999));
    const auto out = test.output<int>("out", n);
    test.launch(kernel, blocks_for(n, kThreads), kThreads)(in, out, n);
    test.expect(out, [&](size_t i) { return in[i] * in[i]; });
  }
}

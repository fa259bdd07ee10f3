#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto kernel = judge.kernel("roll_call(int passengers, int first_ticket)");
  struct Train {
    int passengers, blocks, threads;
  };
  for (const auto [passengers, blocks, threads] :
       {Train{1, 1, 1}, Train{3, 2, 2}, Train{0, 2, 3}, Train{15, 3, 5}, Train{37, 4, 33}, Train{500, 4, 128}}) {
    Case& test = judge.add_case({{"passengers", passengers}});
    const int first_ticket = test.random(10, 900);
    test.launch(kernel, blocks, threads)(passengers, first_ticket);
    for (int i = 0; i < passengers; ++i) {
      test.expect_line("ticket %d: carriage %d, seat %d", first_ticket + i, i / threads, i % threads);
    }
    test.expect_line("empty seats: %d", blocks * threads - passengers);
    if (passengers == 500) test.require("instructions").at_most(2500);
  }
}

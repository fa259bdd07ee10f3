#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  const auto kernel = judge.kernel("book_seats(const int* wanted, int n, int capacity, int* asked, int* seats)");
  struct Day {
    int n, talks, capacity;
  };
  for (const auto day : {Day{1, 1, 1}, Day{3, 1, 5}, Day{37, 5, 7}, Day{257, 3, 300}, Day{1031, 13, 79}}) {
    Case& test = judge.add_case({{"n", day.n}, {"talks", day.talks}, {"capacity", day.capacity}});
    const auto wanted = test.input("wanted", test.randoms(day.n, 0, day.talks - 1));
    const auto asked = test.inout("asked", std::vector<int>(day.talks));
    const auto seats = test.output<int>("seats", day.n);
    test.launch(kernel, blocks_for(day.n, 128), 128)(wanted, day.n, day.capacity, asked, seats);

    std::vector<int> demand(day.talks);
    for (const int talk : wanted.values()) ++demand[talk];
    test.expect(asked, demand);
    test.expect(seats, std::vector<int>()).ignore_rest();
    test.verify("seat-given-twice", "Two people have the same seat at the same talk.",
                "有两个人在同一场讲座里分到了同一个座位。", [&](const Results& results) {
                  const auto given = results[seats];
                  for (int i = 0; i < day.n; ++i) {
                    for (int j = 0; j < i; ++j) {
                      if (given[i] >= 0 && given[i] == given[j] && wanted[i] == wanted[j]) return false;
                    }
                  }
                  return true;
                });
    test.verify(
        "wrong-seats",
        "A talk's seats must be given out from 0 with no gaps, up to its capacity, and only those left over get -1.",
        "每场讲座的座位必须从 0 起连续发放，发满为止，剩下的人才得到 -1。", [&](const Results& results) {
          const auto given = results[seats];
          std::vector<int> seated(day.talks);
          for (int i = 0; i < day.n; ++i) {
            if (given[i] < -1 || given[i] >= day.capacity || given[i] >= demand[wanted[i]]) return false;
            if (given[i] >= 0) ++seated[wanted[i]];
          }
          for (int talk = 0; talk < day.talks; ++talk) {
            if (seated[talk] < demand[talk] && seated[talk] < day.capacity) return false;
          }
          return true;
        });
    test.require("global-atomics").at_least(1);
    test.require("busiest-thread-bytes").at_most(64);
  }
}

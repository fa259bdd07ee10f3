#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  struct Table {
    int rows, longest;
  };
  for (const auto [rows, longest] : {Table{1, 5}, Table{3, 65}, Table{7, 131}, Table{33, 1031}}) {
    Case& test = judge.add_case({{"rows", rows}, {"longest", longest}});
    const auto factors = test.input("factors", test.randoms(rows, 2, 9));
    std::vector<int> starts(1, 0), before, after;
    int filled_rows = 0;
    for (int row = 0; row < rows; ++row) {
      const int length = row == rows - 1 ? longest : row % 5 == 1 ? 0 : test.random(1, 64);
      for (const int value : test.randoms(length, 1, 999)) {
        before.push_back(value);
        after.push_back(value * factors[row]);
      }
      starts.push_back(starts.back() + length);
      filled_rows += length > 0 ? 1 : 0;
    }
    test.input("starts", starts);
    test.expect(test.inout("values", before), after);
    test.require("device-launches").at_least(filled_rows);
    if (rows == 33) test.require("busiest-thread-bytes").at_most(2000);
  }
}

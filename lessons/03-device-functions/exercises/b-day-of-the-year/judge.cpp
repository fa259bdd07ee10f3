#include "judge.hpp"

void judge::make_cases(Judge& judge) {
  constexpr int kDaysBefore[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  for (const size_t count : {1, 7, 65, 257}) {
    Case& test = judge.add_case({{"count", count}});
    std::vector<int> year_values = test.randoms(count, 1600, 2400), month_values = test.randoms(count, 1, 12);
    if (count > 1) {
      // The two kinds of century, after February.
      year_values[2] = 1900, year_values[4] = 2000;
      month_values[2] = month_values[4] = 3;
    }
    const auto years = test.input("years", year_values);
    const auto months = test.input("months", month_values);
    const auto days = test.input("days", test.randoms(count, 1, 28));
    test.expect(test.output<int>("day_of_year", count), [&](size_t i) {
      const bool leap = years[i] % (years[i] % 100 == 0 ? 400 : 4) == 0;
      return kDaysBefore[months[i] - 1] + days[i] + (leap && months[i] > 2 ? 1 : 0);
    });
  }
}

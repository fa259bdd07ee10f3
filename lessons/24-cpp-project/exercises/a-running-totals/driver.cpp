#include "driver.hpp"
#include "totals.h"

namespace {

bool refuses_bad_arguments(Totals* totals, int* array) {
  Totals* unused = nullptr;
  for (const int status : {totals_create(0, &unused), totals_create(1, nullptr), totals_add(nullptr, array),
                           totals_add(totals, nullptr), totals_read(nullptr, array), totals_read(totals, nullptr)}) {
    if (status != kTotalsBadArgument) return false;
  }
  totals_destroy(nullptr);
  return true;
}

}  // namespace

void driver::run_case(Case& test) {
  const auto length = test.value<size_t>("length");
  const auto adds = test.value<size_t>("adds");
  Totals* first = nullptr;
  Totals* second = nullptr;
  bool succeeded = totals_create(length, &first) == 0 && totals_create(length + 3, &second) == 0;

  bool reported = true;
  if (test.value<bool>("exhausts_memory")) {
    Totals* huge = nullptr;
    reported = totals_create(size_t{1} << 46, &huge) > 0;
  }
  if (succeeded) {
    for (size_t add = 0; add < adds; ++add) {
      succeeded &= totals_add(first, test.array<int>("first_values") + add * length) == 0;
      succeeded &= totals_add(second, test.array<int>("second_values") + add * (length + 3)) == 0;
    }
    succeeded &= totals_read(first, test.array<int>("first_sums")) == 0;
    succeeded &= totals_read(second, test.array<int>("second_sums")) == 0;
  }
  int* conduct = test.array<int>("conduct");
  conduct[0] = succeeded ? 1 : 0;
  conduct[1] = refuses_bad_arguments(first, test.array<int>("first_sums")) ? 1 : 0;
  conduct[2] = reported ? 1 : 0;
  totals_destroy(first);
  totals_destroy(second);
}

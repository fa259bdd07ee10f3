#include "calendar.cuh"

// The body of is_leap_year is in calendar.cu. The header's declaration is all that a caller needs.
__device__ int days_in_month(int year, int month) {
  if (month == 2) return is_leap_year(year) ? 29 : 28;
  return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

// The parameter's type is part of the name that the linker looks for, so it must be the header's.
__device__ int day_of_year(Date date) {
  int days = date.day;
  for (int month = 1; month < date.month; ++month) days += days_in_month(date.year, month);
  return days;
}

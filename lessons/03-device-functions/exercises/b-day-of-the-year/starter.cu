#include "calendar.cuh"

__device__ bool is_leap_year(int year) { return year % 4 == 0; }

__device__ int days_in_month(int year, int month) {
  if (month == 2) return is_leap_year(year) ? 29 : 28;
  return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

__device__ int day_of_year(const Date& date) {
  int days = date.day;
  for (int month = 1; month < date.month; ++month) days += days_in_month(date.year, month);
  return days;
}

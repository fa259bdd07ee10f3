#pragma once

// Months and days count from 1.
struct Date {
  int year, month, day;
};

extern __device__ bool is_leap_year(int year);

// 1 for the first of January.
extern __device__ int day_of_year(Date date);

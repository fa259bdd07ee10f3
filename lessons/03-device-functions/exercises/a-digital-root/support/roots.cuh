#pragma once

// Defined in roots.cu. `number` is not negative.
extern __device__ int digit_sum(int number);

// To be defined in your file.
extern __device__ int digital_root(int number);

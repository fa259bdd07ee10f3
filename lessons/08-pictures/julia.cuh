// The colour of one pixel of a Julia set, for the host and the device alike.
#pragma once

#include <cuda_runtime.h>

#include <cmath>

// [julia]
__host__ __device__ inline uchar3 julia_colour(int x, int y, int width, int height) {
  // The pixel becomes the complex number z = re + im * i, with 0 in the middle of the picture.
  float re = 1.6F * static_cast<float>(2 * x - width) / static_cast<float>(width);
  float im = 1.6F * static_cast<float>(height - 2 * y) / static_cast<float>(width);

  // Repeat z = z * z + c until z is more than 2 away from 0. fmaf(a, b, c) is a * b + c.
  int steps = 0;
  for (; steps < 63 && fmaf(re, re, im * im) <= 4.0F; ++steps) {
    const float next_re = fmaf(re, re, fmaf(-im, im, -0.78F));
    im = fmaf(2.0F * re, im, 0.17F);
    re = next_re;
  }
  // Dark blue if it left at once, and on through purple to yellow if it stayed.
  const int red = steps < 32 ? 8 * steps : 255;
  const int blue = steps < 16 ? 50 + 8 * steps : 210 - 2 * steps;
  return make_uchar3(static_cast<unsigned char>(red), static_cast<unsigned char>(4 * steps),
                     static_cast<unsigned char>(blue));
}
// [/julia]

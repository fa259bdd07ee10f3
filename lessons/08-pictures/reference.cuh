// The two pictures as the CPU makes them, to check the GPU against.
#pragma once

#include <algorithm>
#include <cstddef>

#include "julia.cuh"
#include "picture.hpp"

inline Picture draw_on_cpu(int width, int height) {
  Picture picture(width, height);
  picture.bytes.clear();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const uchar3 colour = julia_colour(x, y, width, height);
      for (const unsigned char channel : {colour.x, colour.y, colour.z}) picture.bytes.push_back(channel);
    }
  }
  return picture;
}

inline Picture blur_on_cpu(const Picture& in, int radius) {
  const int side = 2 * radius + 1;
  Picture out(in.width, in.height);
  for (std::size_t i = 0; i < out.bytes.size(); ++i) {
    const int x = static_cast<int>(i / 3 % in.width);
    const int y = static_cast<int>(i / 3 / in.width);
    int sum = 0;
    for (int k = 0; k < side * side; ++k) {
      const int from_x = std::clamp(x - radius + k % side, 0, in.width - 1);
      const int from_y = std::clamp(y - radius + k / side, 0, in.height - 1);
      sum += in.bytes[in.offset(from_x, from_y) + i % 3];
    }
    out.bytes[i] = static_cast<unsigned char>(sum / (side * side));
  }
  return out;
}

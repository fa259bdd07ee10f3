// A picture in host memory, and how to save it as a BMP file. There is no CUDA here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <vector>

// Rows from top to bottom with no gaps between them. A pixel is three bytes: red, green, blue.
struct Picture {
  int width, height;
  std::vector<unsigned char> bytes;

  Picture(int w, int h) : width(w), height(h), bytes(row_bytes() * h) {}
  std::size_t row_bytes() const { return static_cast<std::size_t>(width) * 3; }
  std::size_t offset(int x, int y) const { return y * row_bytes() + static_cast<std::size_t>(x) * 3; }
};

// Returns whether the whole file was written.
inline bool save_bmp(const Picture& picture, const std::filesystem::path& path) {
  std::ofstream file(path, std::ios::binary);
  const auto put = [&file](std::uint64_t value, int size) {
    for (int i = 0; i < size; ++i) file.put(static_cast<char>(value >> (8 * i)));  // Lowest byte first.
  };
  constexpr int kHeaderBytes = 54;
  const int padding = static_cast<int>((4 - picture.row_bytes() % 4) % 4);  // BMP has a pitch too.
  const std::size_t data_bytes = (picture.row_bytes() + padding) * picture.height;

  file << "BM";
  put(kHeaderBytes + data_bytes, 4);
  put(0, 4);             // Reserved.
  put(kHeaderBytes, 4);  // Where the pixels start.
  put(40, 4);            // The size of the rest of the header.
  put(picture.width, 4);
  put(picture.height, 4);
  put(1, 2);   // Planes.
  put(24, 2);  // Bits in a pixel.
  put(0, 4);   // No compression.
  put(data_bytes, 4);
  put(0, 8);  // No resolution.
  put(0, 8);  // No palette.

  // BMP stores the bottom row first, and blue before red.
  for (int y = picture.height - 1; y >= 0; --y) {
    for (int x = 0; x < picture.width; ++x) {
      for (int channel = 2; channel >= 0; --channel) put(picture.bytes[picture.offset(x, y) + channel], 1);
    }
    put(0, padding);
  }
  file.close();
  return !file.fail();
}

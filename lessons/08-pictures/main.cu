// Lesson 08: draw a fractal and blur it, with a 2D grid and pitched memory. Usage: pictures [FOLDER]
// Build: nvcc -std=c++17 -arch=native main.cu -o pictures

#include <cstdio>
#include <filesystem>

#include "../../common/check.cuh"
#include "../../common/compare.hpp"
#include "julia.cuh"
#include "picture.hpp"
#include "reference.cuh"

constexpr int kRadius = 3;  // The blur averages a square of 7 by 7 pixels.

// [canvas]
// A picture in device memory. It only points to the pixels, so a kernel can take it by value.
struct Canvas {
  unsigned char* bytes;
  std::size_t pitch;  // Bytes from the start of one row to the start of the next.
  int width, height;

  __device__ uchar3& at(int x, int y) const {
    unsigned char* row = bytes + y * pitch;
    return reinterpret_cast<uchar3*>(row)[x];
  }
};
// [/canvas]

// [draw]
__global__ void draw(Canvas out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= out.width || y >= out.height) return;
  out.at(x, y) = julia_colour(x, y, out.width, out.height);
}
// [/draw]

// [blur]
__global__ void blur(Canvas in, Canvas out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= out.width || y >= out.height) return;

  int red = 0, green = 0, blue = 0;
  for (int dy = -kRadius; dy <= kRadius; ++dy) {
    for (int dx = -kRadius; dx <= kRadius; ++dx) {
      // A neighbour outside the picture is replaced by the nearest pixel inside.
      const uchar3 pixel = in.at(min(max(x + dx, 0), in.width - 1), min(max(y + dy, 0), in.height - 1));
      red += pixel.x;
      green += pixel.y;
      blue += pixel.z;
    }
  }
  constexpr int kCount = (2 * kRadius + 1) * (2 * kRadius + 1);
  out.at(x, y) = make_uchar3(red / kCount, green / kCount, blue / kCount);
}
// [/blur]

// [memory]
Canvas allocate_canvas(int width, int height) {
  Canvas canvas{nullptr, 0, width, height};
  CUDA_CHECK(cudaMallocPitch(&canvas.bytes, &canvas.pitch, width * sizeof(uchar3), height));
  CUDA_CHECK(cudaMemset(canvas.bytes, 0xff, canvas.pitch * height));  // White, which the fractal never is.
  return canvas;
}

Picture to_host(const Canvas& canvas) {
  Picture picture(canvas.width, canvas.height);
  CUDA_CHECK(cudaMemcpy2D(picture.bytes.data(), picture.row_bytes(),  // Where to, and its pitch.
                          canvas.bytes, canvas.pitch,                 // Where from, and its pitch.
                          picture.row_bytes(), canvas.height,         // Bytes in a row, and rows.
                          cudaMemcpyDeviceToHost));
  return picture;
}
// [/memory]

struct Pictures {
  Picture fractal, blurred;
};

// [launch]
Pictures make_on_gpu(int width, int height) {
  const Canvas fractal = allocate_canvas(width, height);
  const Canvas blurred = allocate_canvas(width, height);
  const dim3 block(32, 8);
  const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
  std::printf("%d x %d pixels, %u x %u blocks, pitch %zu\n", width, height, grid.x, grid.y, fractal.pitch);

  draw<<<grid, block>>>(fractal);
  CUDA_CHECK(cudaGetLastError());
  blur<<<grid, block>>>(fractal, blurred);  // Starts only when draw has finished.
  CUDA_CHECK(cudaGetLastError());

  Pictures pictures{to_host(fractal), to_host(blurred)};
  CUDA_CHECK(cudaFree(fractal.bytes));
  CUDA_CHECK(cudaFree(blurred.bytes));
  return pictures;
}
// [/launch]

bool check(const Pictures& pictures) {
  const Picture expected = draw_on_cpu(pictures.fractal.width, pictures.fractal.height);
  const bool drawn = check_equal("fractal", pictures.fractal.bytes, expected.bytes);
  return check_equal("blur", pictures.blurred.bytes, blur_on_cpu(expected, kRadius).bytes) && drawn;
}

bool save(const Picture& picture, const std::filesystem::path& path) {
  const bool saved = save_bmp(picture, path);
  std::printf(saved ? "Wrote %s\n" : "FAIL cannot write %s: name a folder that exists and that you may write to\n",
              path.string().c_str());
  return saved;
}

int main(int argc, char** argv) {
  bool ok = check(make_on_gpu(1, 1));
  ok &= check(make_on_gpu(33, 9));
  const Pictures pictures = make_on_gpu(331, 251);
  ok &= check(pictures);

  // Wrong pictures are saved too: looking at one is the quickest way to see what is wrong.
  const std::filesystem::path folder = argc > 1 ? argv[1] : std::filesystem::path(argv[0]).parent_path();
  ok &= save(pictures.fractal, folder / "fractal.bmp");
  ok &= save(pictures.blurred, folder / "blur.bmp");
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

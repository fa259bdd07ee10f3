#pragma once

#include <vector>

// Returns a * x + y, computed on the GPU. Throws if the sizes differ or a CUDA call fails.
std::vector<float> saxpy(float a, const std::vector<float>& x, const std::vector<float>& y);

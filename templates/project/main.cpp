#include <cstdio>
#include <cstdlib>
#include <exception>

#include "saxpy.hpp"

int main() try {
  std::printf("2 * [1 2 3] + [10 20 30] =");
  for (const float value : saxpy(2, {1, 2, 3}, {10, 20, 30})) std::printf(" %g", value);
  std::printf("\n");
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}

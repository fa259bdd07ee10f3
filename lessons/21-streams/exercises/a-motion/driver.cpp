#include "driver.hpp"

void find_motion(const int* video, const int* background, int* motion, int frames, int pixels);

void driver::run_case(Case& test) {
  find_motion(test.array<int>("video"), test.array<int>("background"), test.array<int>("motion"),
              test.value<int>("frames"), test.value<int>("pixels"));
}

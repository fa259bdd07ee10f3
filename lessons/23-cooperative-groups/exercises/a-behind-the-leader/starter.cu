#include <cooperative_groups.h>

namespace cg = cooperative_groups;

// The launch is cooperative: a few blocks of 64 threads, however many rows there are. *best starts as 0.
__global__ void behind_leader(const int* points, int* best, int* gaps, int rows, int columns) {
  // TODO: add up each row with a tile, find the best total, and write each row's distance from it.
}

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

// The launch is cooperative: a few blocks of 64 threads, however many rows there are. *best starts as 0.
__global__ void behind_leader(const int* points, int* best, int* gaps, int rows, int columns) {
  const cg::grid_group grid = cg::this_grid();
  const auto tile = cg::tiled_partition<8>(cg::this_thread_block());  // Eight ints fill a sector.
  const int first_row = blockIdx.x * tile.meta_group_size() + tile.meta_group_rank();
  const int tiles = gridDim.x * tile.meta_group_size();

  int tile_best = 0;
  for (int row = first_row; row < rows; row += tiles) {
    int total = 0;
    for (int i = tile.thread_rank(); i < columns; i += tile.size()) total += points[row * columns + i];
    for (int offset = tile.size() / 2; offset > 0; offset /= 2) total += tile.shfl_down(total, offset);
    if (tile.thread_rank() == 0) {
      gaps[row] = total;  // Kept here until the best is known.
      tile_best = max(tile_best, total);
    }
  }
  if (tile.thread_rank() == 0) atomicMax(best, tile_best);
  grid.sync();  // Any block may hold the leader.

  for (int row = grid.thread_rank(); row < rows; row += grid.size()) gaps[row] = *best - gaps[row];
}

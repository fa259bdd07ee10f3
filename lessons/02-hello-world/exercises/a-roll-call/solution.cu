#include <cstdio>

// A block is a carriage, and a thread is a seat.
__global__ void roll_call(int passengers, int first_ticket) {
  const int carriage = blockIdx.x;
  const int seat = threadIdx.x;
  const int index = carriage * blockDim.x + seat;
  if (index < passengers) printf("ticket %d: carriage %d, seat %d\n", first_ticket + index, carriage, seat);

  // Every grid has exactly one thread with index 0, whether or not its seat is taken.
  const int seats = gridDim.x * blockDim.x;
  if (index == 0) printf("empty seats: %d\n", seats - passengers);
}

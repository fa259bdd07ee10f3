#include <cstdio>

// A block is a carriage, and a thread is a seat. The two formats to print are:
//   "ticket %d: carriage %d, seat %d\n"
//   "empty seats: %d\n"
__global__ void roll_call(int passengers, int first_ticket) {
  // TODO: print a line for each passenger, and one line for the whole train.
}

// Gives the `count` houses the numbers first, first + 2, first + 4, and so on.
__global__ void number_houses(int* numbers, int count, int first) {
  const int house = blockIdx.x * blockDim.x + threadIdx.x;  // The threads of the blocks ahead, and then my own place.
  if (house >= count) return;                               // The last house is count - 1.
  numbers[house] = first + 2 * house;
}

// Gives the `count` houses the numbers first, first + 2, first + 4, and so on.
__global__ void number_houses(int* numbers, int count, int first) {
  const int house = blockIdx.x * gridDim.x + threadIdx.x;
  if (house > count) return;
  numbers[house] = first + 2 * house;
}

// The check launches a thread for each person, rounded up to whole blocks.
__global__ void book_seats(const int* wanted, int n, int capacity, int* asked, int* seats) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const int talk = wanted[i];
  // Counting and learning the count are one action, so no two people get the same place.
  const int place = atomicAdd(&asked[talk], 1);
  seats[i] = place < capacity ? place : -1;
}

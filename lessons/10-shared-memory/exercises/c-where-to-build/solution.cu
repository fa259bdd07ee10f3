// The check launches blocks of this many threads, and enough blocks to give each site a thread.
constexpr int kThreads = 128;

// totals[i] is the sum of the distances from sites[i] to all the customers.
__global__ void total_distances(const int* sites, int site_count, const int* customers, int customer_count,
                                int* totals) {
  __shared__ int tile[kThreads];
  const int t = threadIdx.x;
  const int i = blockIdx.x * kThreads + t;

  // A thread with no site stays, because the others need the customers that it loads.
  const int site = i < site_count ? sites[i] : 0;
  int total = 0;
  for (int start = 0; start < customer_count; start += kThreads) {
    const int length = min(kThreads, customer_count - start);
    if (t < length) tile[t] = customers[start + t];
    __syncthreads();  // Nobody reads the tile until it is full.

    for (int k = 0; k < length; ++k) total += abs(site - tile[k]);
    __syncthreads();  // Nobody refills the tile until everybody has read it.
  }
  if (i < site_count) totals[i] = total;
}

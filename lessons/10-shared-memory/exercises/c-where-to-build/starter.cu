// The check launches blocks of this many threads, and enough blocks to give each site a thread.
constexpr int kThreads = 128;

// totals[i] is the sum of the distances from sites[i] to all the customers.
__global__ void total_distances(const int* sites, int site_count, const int* customers, int customer_count,
                                int* totals) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i >= site_count) return;

  const int site = sites[i];
  int total = 0;
  for (int k = 0; k < customer_count; ++k) total += abs(site - customers[k]);
  totals[i] = total;
}

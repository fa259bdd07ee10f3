__global__ void seven(int* out) {}

// What no GPU's output can settle: the emulator's refusals, its memory limit, and the sanitizer's view of graphs.
#include <string>

#include "../cases/runtime/show.cuh"

__global__ void write_one(int* cell) { *cell = 1; }          // LINE: writer
__global__ void copy_cell(int* cell) { cell[1] = cell[0]; }  // LINE: reader

void branches(bool ordered) {
  int* cells = on_device(2);
  cudaStream_t first = new_stream(), second = new_stream();
  cudaEvent_t event = new_event();
  cudaGraph_t graph;
  OK(cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal));
  if (!ordered) OK(cudaEventRecord(event, first));
  write_one<<<1, 1, 0, first>>>(cells);
  if (ordered) OK(cudaEventRecord(event, first));
  OK(cudaStreamWaitEvent(second, event));
  copy_cell<<<1, 1, 0, second>>>(cells);
  OK(cudaEventRecord(event, second));
  OK(cudaStreamWaitEvent(first, event));
  int* scratch;
  OK(cudaMallocAsync(&scratch, 4, first));
  write_one<<<1, 1, 0, first>>>(scratch);
  OK(cudaFreeAsync(scratch, first));
  OK(cudaStreamEndCapture(first, &graph));
  run_once(graph);
  run_once(graph);
  OK(cudaFree(cells));
}

void use_after_free_async() {
  int* cell;
  OK(cudaMallocAsync(&cell, 4, 0));
  OK(cudaFreeAsync(cell, 0));
  write_one<<<1, 1>>>(cell);
  cudaDeviceSynchronize();
}

// Together these are far more than the device has, and the host runs ahead of the frees.
void reuse() {
  OK(cudaLaunchHostFunc(
      0, [](void*) { usleep(50000); }, nullptr));
  for (int i = 0; i < 20; ++i) {
    int* cell;
    OK(cudaMallocAsync(&cell, size_t(3) << 30, 0));
    write_one<<<1, 1>>>(cell);
    OK(cudaFreeAsync(cell, 0));
  }
  SHOW(cudaDeviceSynchronize());
}

void stale_handles() {
  cudaStream_t stream = new_stream();
  cudaEvent_t event = new_event();
  OK(cudaDeviceReset());
  SHOW(cudaStreamSynchronize(stream));
  SHOW(cudaEventRecord(event));
}

void polling() {
  cudaStream_t stream = new_stream();
  write_one<<<1, 1, 0, stream>>>(on_device(1));
  OK(cudaLaunchHostFunc(
      stream, [](void*) { puts("called"); }, nullptr));
  while (cudaStreamQuery(stream) == cudaErrorNotReady) {
  }
  puts("done");
}

void cluster() {
  cudaLaunchAttribute size{cudaLaunchAttributeClusterDimension};
  size.val.clusterDim = {2, 1, 1};
  const cudaLaunchConfig_t config{2, 1, 0, nullptr, &size, 1};
  cudaLaunchKernelEx(&config, write_one, on_device(1));
}

int main(int, char** arguments) {
  const std::string scene = arguments[1];
  if (scene == "ordered" || scene == "unordered") branches(scene == "ordered");
  if (scene == "freed") use_after_free_async();
  if (scene == "reuse") reuse();
  if (scene == "stale") stale_handles();
  if (scene == "poll") polling();
  if (scene == "cluster") cluster();
  if (scene == "graphics") cudaGraphicsUnregisterResource(nullptr);
}

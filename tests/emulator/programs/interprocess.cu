// Two processes share device memory and an event. They take turns, so that their output has one order.
#include "../cases/runtime/show.cuh"

constexpr int kCount = 1 << 20;
constexpr unsigned kShareable = cudaEventDisableTiming | cudaEventInterprocess;

struct Handles {
  cudaIpcMemHandle_t large, small, freed;
  cudaIpcEventHandle_t event;
} handles;

int to_other, from_other;

void pass_turn() {
  if (write(to_other, &handles, sizeof handles) != sizeof handles) exit(1);
}

void await_turn() {
  if (read(from_other, &handles, sizeof handles) != sizeof handles) exit(1);
}

__global__ void add_index(int* values, int factor) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] += factor * i;
}

__global__ void count_threads(int* count) { atomicAdd(count, 1); }

void misuse_by_owner(int* large) {
  cudaIpcMemHandle_t handle;
  cudaIpcEventHandle_t event_handle;
  cudaEvent_t event;
  void *pointer, *managed, *pinned, *pooled;
  OK(cudaMallocManaged(&managed, 64));
  OK(cudaMallocHost(&pinned, 64));
  OK(cudaMallocAsync(&pooled, 64, 0));
  SHOW(cudaIpcGetMemHandle(&handle, nullptr));
  SHOW(cudaIpcGetMemHandle(&handle, &handle));
  SHOW(cudaIpcGetMemHandle(&handle, managed));
  SHOW(cudaIpcGetMemHandle(&handle, pinned));
  SHOW(cudaIpcGetMemHandle(&handle, pooled));
  SHOW(cudaIpcGetMemHandle(&handle, large + 1));
  SHOW(cudaIpcOpenMemHandle(&pointer, handles.large, cudaIpcMemLazyEnablePeerAccess));
  SHOW(cudaIpcCloseMemHandle(nullptr));
  SHOW(cudaIpcGetEventHandle(&event_handle, new_event(cudaEventDisableTiming)));
  SHOW(cudaIpcOpenEventHandle(&event, handles.event));
}

void owner() {
  int *large = on_device(kCount), *small = on_device(2), *freed = on_device(kCount), supported = 0;
  OK(cudaDeviceGetAttribute(&supported, cudaDevAttrIpcEventSupport, 0));
  cudaDeviceProp properties;
  OK(cudaGetDeviceProperties(&properties, 0));
  VALUE(supported + properties.ipcEventSupported);
  const cudaEvent_t event = new_event(kShareable);
  const cudaStream_t stream = new_stream(cudaStreamNonBlocking);
  add_index<<<kCount / 256, 256, 0, stream>>>(large, 1);
  SHOW(cudaIpcGetMemHandle(&handles.large, large));
  SHOW(cudaIpcGetMemHandle(&handles.small, small));
  SHOW(cudaIpcGetMemHandle(&handles.freed, freed));
  SHOW(cudaIpcGetEventHandle(&handles.event, event));
  OK(cudaFree(freed));
  misuse_by_owner(large);
  add_index<<<kCount / 256, 256, 0, stream>>>(large, 10);
  OK(cudaEventRecord(event, stream));
  pass_turn();
  count_threads<<<1024, 256>>>(small);
  await_turn();
  SHOW(cudaEventSynchronize(event));
  VALUE(fetch(large + kCount - 1));
  VALUE(fetch(small));
  pass_turn();
  await_turn();
  VALUE(fetch(large + 1));
  SHOW(cudaFree(large));
  SHOW(cudaEventDestroy(event));
}

void guest() {
  await_turn();
  int *large = nullptr, *again = nullptr, *small = nullptr;
  cudaEvent_t event, other_event;
  SHOW(cudaIpcOpenMemHandle((void**)&large, handles.large, cudaIpcMemLazyEnablePeerAccess));
  SHOW(cudaIpcOpenMemHandle((void**)&again, handles.large, cudaIpcMemLazyEnablePeerAccess));
  SHOW(cudaIpcOpenMemHandle((void**)&small, handles.small, cudaIpcMemLazyEnablePeerAccess));
  SHOW(cudaIpcOpenEventHandle(&event, handles.event));
  VALUE(again == large);
  const cudaStream_t stream = new_stream(cudaStreamNonBlocking);
  OK(cudaStreamWaitEvent(stream, event));
  count_threads<<<1024, 256, 0, stream>>>(small);
  add_index<<<kCount / 256, 256, 0, stream>>>(large, 100);
  SHOW(cudaEventRecord(event, stream));
  pass_turn();
  await_turn();

  void* pointer;
  float milliseconds;
  SHOW(cudaEventQuery(event));
  SHOW(cudaEventElapsedTime(&milliseconds, event, event));
  SHOW(cudaIpcOpenMemHandle(&pointer, handles.large, 2));
  SHOW(cudaIpcOpenMemHandle(&pointer, cudaIpcMemHandle_t{}, cudaIpcMemLazyEnablePeerAccess));
  SHOW(cudaIpcOpenMemHandle(&pointer, handles.freed, cudaIpcMemLazyEnablePeerAccess));
  SHOW(cudaIpcOpenEventHandle(&other_event, cudaIpcEventHandle_t{}));
  SHOW(cudaIpcCloseMemHandle(on_device(1)));
  SHOW(cudaIpcCloseMemHandle(large));
  VALUE(fetch(again + 2));
  SHOW(cudaIpcCloseMemHandle(again));
  SHOW(cudaIpcCloseMemHandle(again));
  SHOW(cudaIpcCloseMemHandle(small));
  SHOW(cudaEventDestroy(event));
  pass_turn();
}

int main() {
  setvbuf(stdout, nullptr, _IONBF, 0);
  int down[2], up[2];
  if (pipe(down) != 0 || pipe(up) != 0) return 1;
  const bool is_guest = fork() == 0;
  to_other = is_guest ? up[1] : down[1];
  from_other = is_guest ? down[0] : up[0];
  close(is_guest ? down[1] : up[1]);
  is_guest ? guest() : owner();
  if (!is_guest) wait(nullptr);
}

// Graph nodes that branch and loop on a value that a kernel sets.
#include "show.cuh"

#if CUDART_VERSION < 12080
#error this toolkit has no switch nodes
#endif

using Handle = cudaGraphConditionalHandle;

__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }
__global__ void set_from(Handle handle, const int* value) { cudaGraphSetConditional(handle, *value); }
__global__ void count_down(Handle handle, int* left) { cudaGraphSetConditional(handle, --*left); }

int *number, *input;
cudaGraphNode_t node;
cudaGraph_t* bodies;

cudaGraph_t new_graph() {
  cudaGraph_t graph;
  OK(cudaGraphCreate(&graph, 0));
  if (number == nullptr) number = on_device(1), input = on_device(2);
  return graph;
}

Handle new_handle(cudaGraph_t graph, unsigned value = 0, unsigned flags = 0) {
  Handle handle = 0;
  OK(cudaGraphConditionalHandleCreate(&handle, graph, value, flags));
  return handle;
}

// Each node comes after the one that was added last.
cudaError_t add(cudaGraph_t graph, cudaGraphNodeParams& params) {
  cudaGraphNode_t nodes[16];
  size_t count = 16;
  OK(cudaGraphGetNodes(graph, nodes, &count));
  return cudaGraphAddNode(&node, graph, count ? &nodes[count - 1] : nullptr, NO_EDGE_DATA count ? 1 : 0, &params);
}

template <class... Parameters, class... Arguments>
void add_kernel(cudaGraph_t graph, void (*kernel)(Parameters...), Arguments... arguments) {
  void* pointers[] = {&arguments...};
  cudaGraphNodeParams params{cudaGraphNodeTypeKernel};
  params.kernel.func = (void*)kernel;
  params.kernel.gridDim = params.kernel.blockDim = dim3(1);
  params.kernel.kernelParams = pointers;
  OK(add(graph, params));
}

cudaError_t add_conditional(cudaGraph_t graph, Handle handle, int type, unsigned size) {
  cudaGraphNodeParams params{cudaGraphNodeTypeConditional};
  params.conditional = {handle, cudaGraphConditionalNodeType(type), size};
  const cudaError_t error = add(graph, params);
  bodies = params.conditional.phGraph_out;
  return error;
}

cudaGraphExec_t instance_of(cudaGraph_t graph) {
  cudaGraphExec_t exec = nullptr;
  OK(cudaGraphInstantiate(&exec, graph, 0));
  return exec;
}

int result_for(cudaGraphExec_t exec, int value) {
  OK(cudaMemset(number, 0, sizeof(int)));
  OK(cudaMemcpy(input, &value, sizeof value, cudaMemcpyDefault));
  OK(cudaGraphLaunch(exec, 0));
  return fetch(number);
}

cudaGraph_t branching(int type, unsigned size, int first_digit = 1) {
  const cudaGraph_t graph = new_graph();
  const Handle handle = new_handle(graph);
  add_kernel(graph, set_from, handle, input);
  OK(add_conditional(graph, handle, type, size));
  for (unsigned i = 0; i < size; ++i) add_kernel(bodies[i], append, number, first_digit + int(i));
  add_kernel(graph, append, number, 9);
  return graph;
}

void branches() {
  const cudaGraph_t graphs[] = {branching(cudaGraphCondTypeIf, 1), branching(cudaGraphCondTypeIf, 2),
                                branching(cudaGraphCondTypeSwitch, 3)};
  for (const cudaGraph_t graph : graphs) {
    describe(graph);
    const cudaGraphExec_t exec = instance_of(graph);
    for (int value = 0; value < 4; ++value) VALUE(result_for(exec, value));
  }
}

void loops() {
  const cudaGraph_t graph = new_graph();
  const Handle handle = new_handle(graph, 1, cudaGraphCondAssignDefault);
  OK(add_conditional(graph, handle, cudaGraphCondTypeWhile, 1));
  const cudaGraph_t body = bodies[0];
  const cudaStream_t stream = new_stream();
  OK(cudaStreamBeginCaptureToGraph(stream, body, nullptr, nullptr, 0, cudaStreamCaptureModeGlobal));
  append<<<1, 1, 0, stream>>>(number, 1);
  count_down<<<1, 1, 0, stream>>>(handle, input);
  OK(cudaMemcpyAsync(input + 1, input, sizeof(int), cudaMemcpyDeviceToDevice, stream));
  OK(cudaStreamEndCapture(stream, nullptr));
  const Handle inner = new_handle(body), of_outer_graph = new_handle(graph, 1, cudaGraphCondAssignDefault);
  add_kernel(body, set_from, inner, input + 1);
  SHOW(add_conditional(body, inner, cudaGraphCondTypeIf, 1));
  add_kernel(bodies[0], append, number, 2);
  const cudaGraphNode_t twos = node;
  SHOW(add_conditional(body, of_outer_graph, cudaGraphCondTypeIf, 1));
  add_kernel(bodies[0], append, number, 3);
  const cudaGraphExec_t exec = instance_of(graph);
  VALUE(result_for(exec, 3));
  VALUE(result_for(exec, 1));
  SHOW(cudaGraphNodeSetEnabled(exec, twos, 0));
  VALUE(result_for(exec, 2));
}

void defaults() {
  for (unsigned flags = 0; flags < 2; ++flags) {
    const cudaGraph_t graph = new_graph();
    const Handle handle = new_handle(graph, 1, flags), inner = new_handle(graph, 1, cudaGraphCondAssignDefault);
    if (flags == 0) add_kernel(graph, set_from, handle, input);
    OK(add_conditional(graph, handle, cudaGraphCondTypeWhile, 1));
    const cudaGraph_t body = bodies[0];
    add_kernel(body, count_down, handle, input);
    OK(add_conditional(body, inner, cudaGraphCondTypeIf, 2));
    add_kernel(bodies[0], append, number, 1);
    add_kernel(bodies[0], set_from, inner, input + 1);
    add_kernel(bodies[1], append, number, 2);
    const cudaGraphExec_t exec = instance_of(graph);
    OK(cudaGraphDestroy(graph));
    VALUE(result_for(exec, 3));
    VALUE(result_for(exec, 2));
  }
}

void updates() {
  const cudaGraphExec_t exec = instance_of(branching(cudaGraphCondTypeIf, 2));
  cudaGraphExecUpdateResultInfo info;
  SHOW(cudaGraphExecUpdate(exec, branching(cudaGraphCondTypeIf, 2, 5), &info));
  VALUE(result_for(exec, 0));
  VALUE(result_for(exec, 1));
  SHOW(cudaGraphExecUpdate(exec, branching(cudaGraphCondTypeIf, 1), &info));
  VALUE(info.result);
  SHOW(cudaGraphExecUpdate(exec, branching(cudaGraphCondTypeSwitch, 2), &info));
  VALUE(info.result);
}

void misuse() {
  cudaGraph_t graph = new_graph(), clone;
  Handle handle;
  cudaGraphExec_t exec;
  SHOW(cudaGraphConditionalHandleCreate(&handle, graph, 0, 2));
  SHOW(cudaGraphConditionalHandleCreate(nullptr, graph, 0, 0));
  handle = new_handle(graph);
  SHOW(cudaGraphInstantiate(&exec, graph, 0));
  SHOW(add_conditional(graph, 0, cudaGraphCondTypeIf, 1));
  SHOW(add_conditional(graph, handle, cudaGraphCondTypeIf, 0));
  SHOW(add_conditional(graph, handle, cudaGraphCondTypeIf, 3));
  SHOW(add_conditional(graph, handle, cudaGraphCondTypeWhile, 2));
  SHOW(add_conditional(graph, handle, 7, 1));
  SHOW(add_conditional(new_graph(), handle, cudaGraphCondTypeIf, 1));
  SHOW(add_conditional(graph, handle, cudaGraphCondTypeIf, 1));
  SHOW(add_conditional(graph, handle, cudaGraphCondTypeIf, 1));

  graph = branching(cudaGraphCondTypeIf, 1);
  SHOW(cudaGraphClone(&clone, graph));
  SHOW(cudaGraphAddChildGraphNode(&node, new_graph(), nullptr, 0, graph));
  SHOW(cudaGraphInstantiate(&exec, graph, 0));
  SHOW(cudaGraphInstantiate(&exec, graph, 0));

  graph = branching(cudaGraphCondTypeIf, 1);
  const cudaHostNodeParams host{[](void*) {}, nullptr};
  SHOW(cudaGraphAddHostNode(&node, bodies[0], nullptr, 0, &host));
  SHOW(cudaGraphInstantiate(&exec, graph, 0));
  graph = branching(cudaGraphCondTypeIf, 1);
  SHOW(cudaGraphAddEventRecordNode(&node, bodies[0], nullptr, 0, new_event()));
  SHOW(cudaGraphInstantiate(&exec, graph, 0));
}

int main() {
  section("branches", branches);
  section("loops", loops);
  section("defaults", defaults);
  section("updates", updates);
  section("misuse", misuse);
}

// The calls that add a node, and that read or change its parameters in a graph or in an instance.
#include "emulator/report/report.hpp"
#include "emulator/runtime/graphs/instance.hpp"
#include "emulator/runtime/graphs/parameters.hpp"
#include "emulator/runtime/shared_calls.hpp"

using namespace emu;

namespace {

using MakeAction = std::function<Action()>;

Error add(const char* call, u64* node, u64 graph, const u64* dependencies, std::size_t count, const MakeAction& make,
          const u64* edge_data = nullptr) {
  return graph_api(call, [&] {
    require(node != nullptr);
    Graph& owner = graph_of(graph);
    *node = owner.add(make(), list_of(dependencies, count), edge_data).handle;
  });
}

Action changeable(Action action) {
  require(type_of(action) != NodeType::allocate && type_of(action) != NodeType::free, Error::not_supported);
  return action;
}

Error set(const char* call, u64 node, const MakeAction& make) {
  return graph_api(call, [&] { node_of(node).change(changeable(make())); });
}

Error set_in_instance(const char* call, u64 instance, u64 node, const MakeAction& make) {
  return graph_api(call, [&] { instances().get(instance)->change(node, changeable(make())); });
}

KernelNode& kernel_node(u64 handle) {
  if (std::holds_alternative<HostCall>(node_of(handle).action)) {
    report::stop_unsupported_call("cudaGraphKernelNode* (cuBLAS)");
  }
  return node_of(handle).as<KernelNode>();
}

}  // namespace

#define EMU_UNWRAP(...) __VA_ARGS__
// Each type of node has three calls that take the same description: to add one, to change it, and to change it in an
// instance.
#define EMU_NODE_CALLS(add_name, set_name, instance_name, parameters, action)                                 \
  CUDA_API Error add_name(u64* node, u64 graph, const u64* after, std::size_t count, EMU_UNWRAP parameters) { \
    return add(__func__, node, graph, after, count, [&] { return action; });                                  \
  }                                                                                                           \
  CUDA_API Error set_name(u64 node, EMU_UNWRAP parameters) {                                                  \
    return set(__func__, node, [&] { return action; });                                                       \
  }                                                                                                           \
  CUDA_API Error instance_name(u64 instance, u64 node, EMU_UNWRAP parameters) {                               \
    return set_in_instance(__func__, instance, node, [&] { return action; });                                 \
  }

EMU_NODE_CALLS(cudaGraphAddKernelNode, cudaGraphKernelNodeSetParams, cudaGraphExecKernelNodeSetParams,
               (const KernelParameters* kernel), kernel_action(kernel))
EMU_NODE_CALLS(cudaGraphAddMemcpyNode, cudaGraphMemcpyNodeSetParams, cudaGraphExecMemcpyNodeSetParams,
               (const Copy3DParameters* copy), copy_action(copy))
EMU_NODE_CALLS(cudaGraphAddMemcpyNode1D, cudaGraphMemcpyNodeSetParams1D, cudaGraphExecMemcpyNodeSetParams1D,
               (u64 to, u64 from, u64 size, CopyKind kind), copy_action(to, from, size, kind))
EMU_NODE_CALLS(cudaGraphAddMemcpyNodeToSymbol, cudaGraphMemcpyNodeSetParamsToSymbol,
               cudaGraphExecMemcpyNodeSetParamsToSymbol,
               (const void* symbol, u64 from, u64 size, u64 offset, CopyKind kind),
               copy_to_symbol_action(symbol, from, size, offset, kind))
EMU_NODE_CALLS(cudaGraphAddMemcpyNodeFromSymbol, cudaGraphMemcpyNodeSetParamsFromSymbol,
               cudaGraphExecMemcpyNodeSetParamsFromSymbol,
               (u64 to, const void* symbol, u64 size, u64 offset, CopyKind kind),
               copy_from_symbol_action(to, symbol, size, offset, kind))
EMU_NODE_CALLS(cudaGraphAddMemsetNode, cudaGraphMemsetNodeSetParams, cudaGraphExecMemsetNodeSetParams,
               (const FillParameters* fill), fill_action(fill))
EMU_NODE_CALLS(cudaGraphAddHostNode, cudaGraphHostNodeSetParams, cudaGraphExecHostNodeSetParams,
               (const HostFunction* function), host_action(function))
EMU_NODE_CALLS(cudaGraphAddEventWaitNode, cudaGraphEventWaitNodeSetEvent, cudaGraphExecEventWaitNodeSetEvent,
               (u64 event), wait_action(event))
EMU_NODE_CALLS(cudaGraphAddEventRecordNode, cudaGraphEventRecordNodeSetEvent, cudaGraphExecEventRecordNodeSetEvent,
               (u64 event), record_action(event))

CUDA_API Error cudaGraphAddEmptyNode(u64* node, u64 graph, const u64* after, std::size_t count) {
  return add(__func__, node, graph, after, count, [] { return EmptyNode{}; });
}

CUDA_API Error cudaGraphAddChildGraphNode(u64* node, u64 graph, const u64* after, std::size_t count, u64 child) {
  return add(__func__, node, graph, after, count, [&] { return child_action(child); });
}

CUDA_API Error cudaGraphExecChildGraphNodeSetParams(u64 instance, u64 node, u64 child) {
  return set_in_instance(__func__, instance, node, [&] { return child_action(child); });
}

CUDA_API Error cudaGraphAddMemAllocNode(u64* node, u64 graph, const u64* after, std::size_t count,
                                        AllocateParameters* parameters) {
  return add(__func__, node, graph, after, count, [&] { return allocate_action(parameters); });
}

CUDA_API Error cudaGraphAddMemFreeNode(u64* node, u64 graph, const u64* after, std::size_t count, u64 address) {
  return add(__func__, node, graph, after, count, [&] { return free_action(address); });
}

Error emu::add_node(u64* node, u64 graph, const u64* after, const u64* edge_data, std::size_t count, void* parameters) {
  const auto make = [&] { return any_action(static_cast<AnyParameters*>(parameters), &graph_of(graph)); };
  return add("cudaGraphAddNode", node, graph, after, count, make, edge_data);
}

CUDA_API Error cudaGraphNodeSetParams(u64 node, AnyParameters* parameters) {
  return set(__func__, node, [&] { return any_action(parameters); });
}

CUDA_API Error cudaGraphExecNodeSetParams(u64 instance, u64 node, AnyParameters* parameters) {
  return set_in_instance(__func__, instance, node, [&] { return any_action(parameters); });
}

CUDA_API Error cudaGraphKernelNodeGetParams(u64 node, KernelParameters* parameters) {
  return graph_api(__func__, [&] { give(parameters, parameters_of(kernel_node(node))); });
}

CUDA_API Error cudaGraphMemcpyNodeGetParams(u64 node, Copy3DParameters* parameters) {
  return graph_api(__func__, [&] { give(parameters, node_of(node).as<CopyNode>().parameters); });
}

CUDA_API Error cudaGraphMemsetNodeGetParams(u64 node, FillParameters* parameters) {
  return graph_api(__func__, [&] { give(parameters, parameters_of(node_of(node).as<Fill>())); });
}

CUDA_API Error cudaGraphHostNodeGetParams(u64 node, HostFunction* parameters) {
  return graph_api(__func__, [&] { give(parameters, node_of(node).as<HostFunction>()); });
}

CUDA_API Error cudaGraphChildGraphNodeGetGraph(u64 node, u64* graph) {
  return graph_api(__func__, [&] { give(graph, node_of(node).as<ChildNode>().graph->handle()); });
}

CUDA_API Error cudaGraphEventWaitNodeGetEvent(u64 node, u64* event) {
  return graph_api(__func__, [&] { give(event, node_of(node).as<WaitNode>().handle); });
}

CUDA_API Error cudaGraphEventRecordNodeGetEvent(u64 node, u64* event) {
  return graph_api(__func__, [&] { give(event, node_of(node).as<RecordNode>().handle); });
}

CUDA_API Error cudaGraphMemAllocNodeGetParams(u64 node, AllocateParameters* parameters) {
  return graph_api(__func__, [&] {
    const Allocation& allocation = *node_of(node).as<AllocateNode>().memory->allocation;
    give(parameters, AllocateParameters{{}, nullptr, 0, allocation.size, allocation.address});
  });
}

CUDA_API Error cudaGraphMemFreeNodeGetParams(u64 node, u64* address) {
  return graph_api(__func__, [&] { give(address, node_of(node).as<FreeNode>().memory->allocation->address); });
}

CUDA_API Error cudaGraphKernelNodeGetAttribute(u64 node, AttributeId id, AttributeValue* value) {
  return graph_api(__func__, [&] {
    KernelNode& kernel = kernel_node(node);
    if (id == AttributeId::cooperative) return give(value, AttributeValue{kernel.launch.cooperative ? 1 : 0});
    if (!is_hint(id)) report::stop_unsupported_call("cudaGraphKernelNodeGetAttribute (" + attribute_name(id) + ")");
    give(value, kernel.hints[id]);
  });
}

CUDA_API Error cudaGraphKernelNodeSetAttribute(u64 node, AttributeId id, const AttributeValue* value) {
  return graph_api(__func__, [&] {
    KernelNode& kernel = kernel_node(node);
    require(value != nullptr);
    if (id == AttributeId::cooperative) {
      Launch launch = kernel.launch;
      launch.cooperative = value->number != 0;
      require(!find_problem(launch), Error::cooperative_launch_too_large);
      kernel.launch.cooperative = launch.cooperative;
      return;
    }
    if (!is_hint(id)) report::stop_unsupported_call("cudaGraphKernelNodeSetAttribute (" + attribute_name(id) + ")");
    check_hint(id, *value);
    kernel.hints[id] = *value;
  });
}

// CUDA 12's header names these the other way round, but its library copies into the first too.
CUDA_API Error cudaGraphKernelNodeCopyAttributes(u64 to, u64 from) {
  return graph_api(__func__, [&] {
    kernel_node(to).hints = kernel_node(from).hints;
    kernel_node(to).launch.cooperative = kernel_node(from).launch.cooperative;
  });
}

#pragma once

#include "emulator/runtime/graphs/graph.hpp"

// Between the structures that describe a node to the program, and what the node does.
namespace emu {

// These have the layouts of cudaKernelNodeParams, cudaMemsetParams, cudaMemAllocNodeParams and cudaGraphNodeParams.
struct KernelParameters {
  const void* function;
  Dim3 grid, block;
  u32 dynamic_shared;
  void** arguments;
  void** extra;
};

struct FillParameters {
  u64 address, pitch;
  u32 value, element_bytes;
  u64 width, height;
};

struct AllocateParameters {
  PoolProperties pool;
  const AccessDescriptor* access;
  u64 access_count, size, address;
};

struct AnyParameters {
  NodeType type;
  std::array<int, 3> reserved;
  std::array<u64, 29> of_type;
};

// These check what the program passed, and throw Failure where CUDA would.
Action kernel_action(const KernelParameters* parameters);
Action copy_action(const Copy3DParameters* parameters);
Action copy_action(u64 to, u64 from, u64 size, CopyKind kind);
Action copy_to_symbol_action(const void* symbol, u64 from, u64 size, u64 offset, CopyKind kind);
Action copy_from_symbol_action(u64 to, const void* symbol, u64 size, u64 offset, CopyKind kind);
Action fill_action(const FillParameters* parameters);
Action host_action(const HostFunction* parameters);
Action child_action(u64 graph);
Action wait_action(u64 event);
Action record_action(u64 event);
// Also stores the address in `parameters`.
Action allocate_action(AllocateParameters* parameters);
Action free_action(u64 address);
// `owner` is the graph that is to get a new node.
Action any_action(AnyParameters* parameters, Graph* owner = nullptr);

// What a captured command becomes.
Action action_of(Command command);

KernelParameters parameters_of(KernelNode& node);
FillParameters parameters_of(const Fill& fill);

}  // namespace emu

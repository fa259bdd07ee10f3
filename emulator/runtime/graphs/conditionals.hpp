#pragma once

#include "emulator/runtime/graphs/graph.hpp"

// Nodes whose bodies run, or run again, as a kernel decides.
namespace emu {

// Has the layout of cudaConditionalNodeParams.
struct ConditionalParameters {
  u64 condition;
  ConditionalNode::Kind kind;
  u32 body_count;
  const u64* bodies;
};

// A node for `graph`, with empty bodies, whose handles it stores in `parameters`. Throws Failure where CUDA would.
Action conditional_action(Graph& graph, ConditionalParameters& parameters);

// Whether the nodes of a graph, and of all in it, are of the kinds that a body may have.
bool can_be_body(const Graph& graph);

// The whole node as one step, since how much it runs is only known then.
using NodeOrders = std::unordered_map<const Graph*, std::vector<Node*>>;
HostCall conditional_step(const ConditionalNode& node, const NodeOrders& orders);

}  // namespace emu

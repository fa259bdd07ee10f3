#pragma once

#include "emulator/runtime/graphs/conditionals.hpp"

namespace emu {

// Has the layout of cudaGraphExecUpdateResultInfo.
struct UpdateResult {
  enum class Kind : int { success, error, topology_changed, type_changed, not_supported = 6, attributes_changed = 8 };

  Kind kind = Kind::success;
  u64 node = 0, from_node = 0;
};

// What a cudaGraphExec_t means. Each branch runs in a stream of its own, so branches are as unordered as on a GPU.
// All but `launch` need the graphs' lock.
class Instance {
 public:
  static constexpr u64 kAutoFree = 1, kUpload = 2, kDeviceLaunch = 4, kKnownFlags = 15;

  // Throws Failure if the graph has a cycle, or misuses conditional nodes.
  Instance(const Graph& graph, u64 flags);

  void launch(Stream& stream);
  // Nodes are named by their handles in the graph that was instantiated.
  void change(u64 node, Action action);
  UpdateResult update(const Graph& graph);
  bool is_enabled(u64 node);
  void set_enabled(u64 node, bool enabled);
  u64 flags() const { return flags_; }

 private:
  void plan(const Graph& graph);
  Node& twin_of(u64 node);
  Node& switchable(u64 node);
  void take_memory();
  VectorClock queue_nodes(const Graph& graph, const VectorClock& start);
  VectorClock queue_with_conditions(const VectorClock& start);
  void queue_node(const Node& node);

  std::mutex mutex_;
  std::shared_ptr<Graph> graph_;
  u64 flags_;
  std::unordered_map<u64, Node*> twins_;
  NodeOrders orders_;
  VectorClock latest_launch_;
};

Handles<Instance>& instances();

}  // namespace emu

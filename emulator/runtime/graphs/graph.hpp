#pragma once

#include <span>

#include "emulator/runtime/api.hpp"
#include "emulator/runtime/copies_3d.hpp"
#include "emulator/runtime/launch_attributes.hpp"
#include "emulator/runtime/ordered_memory.hpp"

namespace emu {

class Graph;

struct KernelNode {
  Launch launch;
  std::map<AttributeId, AttributeValue> hints;
  std::vector<void*> arguments;  // lent to the program by cudaGraphKernelNodeGetParams
};

struct CopyNode {
  Copy copy;
  Copy3DParameters parameters;
};

struct ChildNode {
  std::shared_ptr<Graph> graph;
};

struct EmptyNode {};

struct EventUse {
  u64 handle;
  std::shared_ptr<Event> event;
};
struct WaitNode : EventUse {};
struct RecordNode : EventUse {};

struct AllocateNode {
  std::shared_ptr<GraphMemory> memory;
};

struct FreeNode {
  std::shared_ptr<GraphMemory> memory;
};

// A value that kernels set and a conditional node reads. Its handle is its address.
class Condition {
 public:
  explicit Condition(std::optional<u32> value_at_launch);
  Condition(const Condition&) = delete;
  ~Condition();

  u64 handle() const { return memory_->address; }
  // These two are for work that the queue is running.
  u32 value() const { return read_as<u32>(memory_->storage); }
  void start_launch() const;

  bool has_node = false;

 private:
  Memory::Handle memory_;
  std::optional<u32> value_at_launch_;
};

struct ConditionalNode {
  // Has the values of cudaGraphConditionalNodeType.
  enum class Kind : u32 { if_else, loop, choice };

  std::shared_ptr<Condition> condition;
  Kind kind;
  std::vector<std::shared_ptr<Graph>> bodies;
  std::shared_ptr<std::vector<u64>> body_handles;  // lent to the program
};

// A HostCall is a library's captured step, which would be a kernel on a GPU.
using Action = std::variant<KernelNode, CopyNode, Fill, HostFunction, ChildNode, EmptyNode, WaitNode, RecordNode,
                            AllocateNode, FreeNode, HostCall, ConditionalNode>;

// Has the values of cudaGraphNodeType.
enum class NodeType : int {
  kernel,
  copy,
  fill,
  host,
  child,
  empty,
  wait,
  record,
  signal_semaphore,
  wait_for_semaphore,
  allocate,
  free,
  conditional = 13,
};

NodeType type_of(const Action& action);
// A child node's graph, or a conditional node's bodies.
std::span<const std::shared_ptr<Graph>> graphs_in(const Action& action);
// What a stream is given for the node, if it is a single step.
std::optional<Command> command_of(const Action& action);

struct Node {
  struct Edge {
    Node* from;
    u64 data;  // a cudaGraphEdgeData; every kind of edge waits for completion here
  };

  u64 handle = 0;
  u64 cloned_from = 0;
  Graph* graph = nullptr;
  Action action;
  std::vector<Edge> dependencies;

  // Only in an instance.
  bool enabled = true;
  std::shared_ptr<Stream> lane;

  // Throws Failure if the node is of another type.
  template <class T>
  T& as() {
    require(std::holds_alternative<T>(action));
    return std::get<T>(action);
  }
  // Gives a node other parameters of its own type.
  void change(Action changed);
};

// Graphs, nodes and captures are used only while this is held.
std::unique_lock<std::recursive_mutex> lock_graphs();
// Runs the body of a runtime call with that lock. Graphs can be built even after a kernel has faulted.
Error graph_api(const char* name, const std::function<void()>& body);

class Graph : public std::enable_shared_from_this<Graph> {
 public:
  Graph();
  Graph(const Graph&) = delete;
  ~Graph();

  // `edge_data` may be null.
  Node& add(Action action, std::span<const u64> dependencies, const u64* edge_data = nullptr);
  void remove(const Node& node);
  // Throws Failure unless the node is one of this graph's.
  Node& own(u64 node) const;

  std::shared_ptr<Graph> clone() const;
  // Each node comes after its dependencies. Nodes on or after a cycle are missing.
  std::vector<Node*> sorted() const;

  u64 handle() const { return handle_; }
  const std::list<Node>& nodes() const { return nodes_; }
  std::list<Node>& nodes() { return nodes_; }
  bool has_memory_nodes() const { return has_memory_nodes_; }
  // Such a graph cannot be cloned or embedded, and has one instance at a time.
  bool is_unique() const { return has_memory_nodes_ || !conditions.empty(); }

  bool is_child = false;
  bool is_being_captured = false;
  std::weak_ptr<void> instance;
  std::weak_ptr<Graph> conditional_parent;  // of a body
  std::vector<std::shared_ptr<Condition>> conditions;
  // For each user object, how many of its references the graph owns.
  std::map<std::shared_ptr<void>, u64> user_objects;

 private:
  Node& append(Action action);

  u64 handle_;
  std::list<Node> nodes_;
  bool has_memory_nodes_ = false;
};

// These throw Failure for an unknown handle.
Graph& graph_of(u64 handle);
Node& node_of(u64 handle);

// The graphs that the program has to destroy.
std::map<u64, std::shared_ptr<Graph>>& owned_graphs();

// An array that the program passed.
template <class T>
std::span<const T> list_of(const T* first, std::size_t count) {
  require(first != nullptr || count == 0);
  return {first, count};
}

}  // namespace emu

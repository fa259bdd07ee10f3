#include "emulator/runtime/graphs/graph.hpp"

#include <algorithm>
#include <set>

namespace emu {
namespace {

struct Registry {
  std::recursive_mutex mutex;
  u64 latest_handle = u64{16} << 32;
  std::unordered_map<u64, Graph*> graphs;
  std::unordered_map<u64, Node*> nodes;
  std::map<u64, std::shared_ptr<Graph>> owned;
};

Registry& registry() {
  static Registry& registry = *new Registry;
  return registry;
}

template <class T>
T& look_up(const std::unordered_map<u64, T*>& table, u64 handle) {
  const auto found = table.find(handle);
  require(found != table.end());
  return *found->second;
}

}  // namespace

NodeType type_of(const Action& action) {
  using enum NodeType;
  constexpr std::array<NodeType, std::variant_size_v<Action>> kTypes{
      kernel, copy, fill, host, child, empty, wait, record, allocate, free, kernel, conditional};
  return kTypes[action.index()];
}

std::span<const std::shared_ptr<Graph>> graphs_in(const Action& action) {
  if (const auto* child = std::get_if<ChildNode>(&action)) return {&child->graph, 1};
  if (const auto* conditional = std::get_if<ConditionalNode>(&action)) return conditional->bodies;
  return {};
}

std::optional<Command> command_of(const Action& action) {
  if (const auto* kernel = std::get_if<KernelNode>(&action)) return kernel->launch;
  if (const auto* copy = std::get_if<CopyNode>(&action)) return copy->copy;
  if (const auto* fill = std::get_if<Fill>(&action)) return *fill;
  if (const auto* function = std::get_if<HostFunction>(&action)) return *function;
  if (const auto* step = std::get_if<HostCall>(&action)) return *step;
  return std::nullopt;
}

void Node::change(Action changed) {
  require(changed.index() == action.index());
  auto* kernel = std::get_if<KernelNode>(&action);
  if (kernel == nullptr) {
    action = std::move(changed);
    return;
  }
  // In place, since the program may still hold pointers to the arguments.
  Launch& launch = std::get<KernelNode>(changed).launch;
  launch.cooperative = kernel->launch.cooperative;
  require(!find_problem(launch), Error::cooperative_launch_too_large);
  kernel->launch = launch;
}

std::unique_lock<std::recursive_mutex> lock_graphs() { return std::unique_lock(registry().mutex); }

Error graph_api(const char* name, const std::function<void()>& body) {
  return api_without_context(name, [&] {
    const auto lock = lock_graphs();
    body();
  });
}

Graph::Graph() : handle_(++registry().latest_handle) { registry().graphs[handle_] = this; }

Graph::~Graph() {
  const auto lock = lock_graphs();
  registry().graphs.erase(handle_);
  for (const Node& node : nodes_) registry().nodes.erase(node.handle);
}

Node& Graph::append(Action action) {
  Node& node = nodes_.emplace_back();
  node.handle = ++registry().latest_handle;
  node.graph = this;
  node.action = std::move(action);
  has_memory_nodes_ |= type_of(node.action) == NodeType::allocate || type_of(node.action) == NodeType::free;
  registry().nodes[node.handle] = &node;
  return node;
}

Node& Graph::add(Action action, std::span<const u64> dependencies, const u64* edge_data) {
  require(std::set(dependencies.begin(), dependencies.end()).size() == dependencies.size());
  std::vector<Node::Edge> edges;
  for (const u64 from : dependencies) edges.push_back({&own(from), edge_data != nullptr ? edge_data[edges.size()] : 0});
  if (const auto* freeing = std::get_if<FreeNode>(&action)) require(!freeing->memory->has_free_node.exchange(true));
  if (auto* conditional = std::get_if<ConditionalNode>(&action)) conditional->condition->has_node = true;
  Node& node = append(std::move(action));
  node.dependencies = std::move(edges);
  return node;
}

void Graph::remove(const Node& node) {
  for (Node& other : nodes_) std::erase_if(other.dependencies, [&](Node::Edge edge) { return edge.from == &node; });
  registry().nodes.erase(node.handle);
  nodes_.remove_if([removed = &node](const Node& other) { return &other == removed; });
}

Node& Graph::own(u64 node) const {
  Node& found = node_of(node);
  require(found.graph == this);
  return found;
}

std::shared_ptr<Graph> Graph::clone() const {
  auto clone = std::make_shared<Graph>();
  clone->user_objects = user_objects;
  clone->conditions = conditions;
  const auto embed_clone = [](std::shared_ptr<Graph>& graph) {
    graph = graph->clone();
    graph->is_child = true;
  };
  std::unordered_map<const Node*, Node*> twins;
  for (const Node& node : nodes_) {
    Node& twin = clone->append(node.action);
    twins[&node] = &twin;
    twin.cloned_from = node.handle;
    twin.dependencies = node.dependencies;
    if (auto* child = std::get_if<ChildNode>(&twin.action)) embed_clone(child->graph);
    if (auto* conditional = std::get_if<ConditionalNode>(&twin.action)) {
      std::for_each(conditional->bodies.begin(), conditional->bodies.end(), embed_clone);
    }
  }
  for (Node& twin : clone->nodes_) {
    for (Node::Edge& edge : twin.dependencies) edge.from = twins[edge.from];
  }
  return clone;
}

// Of the nodes that are ready, the oldest goes first, so a captured graph runs in the order of its calls.
std::vector<Node*> Graph::sorted() const {
  std::unordered_map<u64, std::vector<u64>> dependents;
  std::unordered_map<u64, std::size_t> missing;
  std::set<u64> ready;
  for (const Node& node : nodes_) {
    missing[node.handle] = node.dependencies.size();
    if (node.dependencies.empty()) ready.insert(node.handle);
    for (const Node::Edge& edge : node.dependencies) dependents[edge.from->handle].push_back(node.handle);
  }
  std::vector<Node*> order;
  while (!ready.empty()) {
    const u64 next = ready.extract(ready.begin()).value();
    order.push_back(&node_of(next));
    for (const u64 dependent : dependents[next]) {
      if (--missing[dependent] == 0) ready.insert(dependent);
    }
  }
  return order;
}

Graph& graph_of(u64 handle) { return look_up(registry().graphs, handle); }
Node& node_of(u64 handle) { return look_up(registry().nodes, handle); }
std::map<u64, std::shared_ptr<Graph>>& owned_graphs() { return registry().owned; }

}  // namespace emu

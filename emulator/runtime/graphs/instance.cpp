#include "emulator/runtime/graphs/instance.hpp"

#include <algorithm>
#include <unordered_set>

#include "emulator/runtime/events.hpp"

namespace emu {
namespace {

// Nodes pair up in the order in which they were added.
UpdateResult compare(const Graph& old, const Graph& changed) {
  using enum UpdateResult::Kind;
  if (old.nodes().size() != changed.nodes().size()) return {topology_changed};
  std::unordered_map<const Node*, const Node*> partners;
  auto next = old.nodes().begin();
  for (const Node& node : changed.nodes()) partners[&node] = &*next++;
  for (const Node& node : changed.nodes()) {
    const Node& partner = *partners[&node];
    if (node.dependencies.size() != partner.dependencies.size()) return {topology_changed, node.handle};
    for (std::size_t i = 0; i < node.dependencies.size(); ++i) {
      const Node* from = node.dependencies[i].from;
      if (partners[from] != partner.dependencies[i].from) return {topology_changed, node.handle, from->handle};
    }
    if (node.action.index() != partner.action.index()) return {type_changed, node.handle};
    if (const auto* kernel = std::get_if<KernelNode>(&node.action)) {
      const bool was_cooperative = std::get<KernelNode>(partner.action).launch.cooperative;
      if (kernel->launch.cooperative != was_cooperative) return {attributes_changed, node.handle};
    }
    const auto inner = graphs_in(node.action), old_inner = graphs_in(partner.action);
    const auto* conditional = std::get_if<ConditionalNode>(&node.action);
    if (inner.size() != old_inner.size() ||
        (conditional != nullptr && conditional->kind != std::get<ConditionalNode>(partner.action).kind)) {
      return {not_supported, node.handle};
    }
    for (std::size_t i = 0; i < inner.size(); ++i) {
      const UpdateResult inside = compare(*old_inner[i], *inner[i]);
      if (inside.kind != success) return inside;
    }
  }
  return {};
}

void take_parameters(Graph& old, const Graph& changed) {
  old.user_objects = changed.user_objects;
  old.conditions = changed.conditions;
  auto partner = old.nodes().begin();
  for (const Node& node : changed.nodes()) {
    const auto inner = graphs_in(node.action);
    for (std::size_t i = 0; i < inner.size(); ++i) take_parameters(*graphs_in(partner->action)[i], *inner[i]);
    if (inner.empty()) partner->action = node.action;
    if (const auto* conditional = std::get_if<ConditionalNode>(&node.action)) {
      partner->as<ConditionalNode>().condition = conditional->condition;
    }
    ++partner;
  }
}

}  // namespace

Instance::Instance(const Graph& graph, u64 flags) : graph_(graph.clone()), flags_(flags & ~kUpload) { plan(*graph_); }

// A node goes on in the lane of a dependency that no other node has followed.
void Instance::plan(const Graph& graph) {
  const std::vector<Node*>& order = orders_[&graph] = graph.sorted();
  require(order.size() == graph.nodes().size());
  for (const auto& condition : graph.conditions) require(condition->has_node);
  std::unordered_set<const Node*> followed;
  for (Node* node : order) {
    twins_[node->cloned_from] = node;
    const auto before = std::find_if(node->dependencies.begin(), node->dependencies.end(),
                                     [&](Node::Edge edge) { return followed.insert(edge.from).second; });
    node->lane =
        before != node->dependencies.end() ? before->from->lane : std::make_shared<Stream>(Stream::Kind::non_blocking);
    for (const auto& inner : graphs_in(node->action)) {
      require(type_of(node->action) != NodeType::conditional || can_be_body(*inner));
      plan(*inner);
    }
  }
}

void Instance::launch(Stream& stream) {
  const std::lock_guard lock(mutex_);
  if (graph_->has_memory_nodes()) take_memory();
  Queue& queue = device().queue;
  VectorClock start = queue.implied_by(stream);
  start.add(latest_launch_);
  latest_launch_ = graph_->conditions.empty() ? queue_nodes(*graph_, start) : queue_with_conditions(start);
  queue.order_after(stream, latest_launch_);
}

void Instance::take_memory() {
  std::vector<GraphMemory*> allocated, freed;
  for (const Node& node : graph_->nodes()) {
    if (const auto* allocating = std::get_if<AllocateNode>(&node.action)) allocated.push_back(allocating->memory.get());
    if (const auto* freeing = std::get_if<FreeNode>(&node.action)) freed.push_back(freeing->memory.get());
  }
  GraphMemory::note_launch(allocated, freed, (flags_ & kAutoFree) != 0);
}

VectorClock Instance::queue_nodes(const Graph& graph, const VectorClock& start) {
  Queue& queue = device().queue;
  std::unordered_map<const Node*, VectorClock> finished;
  VectorClock everything = start;
  for (const Node* node : orders_[&graph]) {
    if (node->dependencies.empty()) queue.order_after(*node->lane, start);
    for (const Node::Edge& edge : node->dependencies) queue.order_after(*node->lane, finished[edge.from]);
    if (node->enabled) queue_node(*node);
    everything.add(finished[node] = queue.submitted(*node->lane));
  }
  return everything;
}

VectorClock Instance::queue_with_conditions(const VectorClock& start) {
  std::vector<std::shared_ptr<Condition>> conditions;
  for (const auto& [graph, order] : orders_) {
    conditions.insert(conditions.end(), graph->conditions.begin(), graph->conditions.end());
  }
  Queue& queue = device().queue;
  Stream& lane = *orders_[graph_.get()].front()->lane;
  const auto start_all = [conditions] {
    for (const auto& condition : conditions) condition->start_launch();
  };
  queue.order_after(lane, start);
  device().submit(lane, start_all, "cudaGraphLaunch");
  queue.order_after(lane, queue_nodes(*graph_, queue.submitted(lane)));
  // The program may destroy the instance while kernels have yet to set the conditions, so this keeps them.
  device().submit(
      lane, [conditions] {}, "cudaGraphLaunch");
  return queue.submitted(lane);
}

void Instance::queue_node(const Node& node) {
  Queue& queue = device().queue;
  Stream& lane = *node.lane;
  const auto run = [&](Command command) { device().submit(lane, std::move(command), "cudaGraphLaunch"); };
  if (std::optional<Command> command = command_of(node.action)) run(std::move(*command));
  if (const auto* conditional = std::get_if<ConditionalNode>(&node.action))
    run(conditional_step(*conditional, orders_));
  if (const auto* record = std::get_if<RecordNode>(&node.action)) record_event(*record->event, lane);
  if (const auto* wait = std::get_if<WaitNode>(&node.action)) {
    if (const auto record = latest_record(*wait->event)) queue.order_after(lane, record->work);
  }
  if (const auto* child = std::get_if<ChildNode>(&node.action)) {
    queue.order_after(lane, queue_nodes(*child->graph, queue.submitted(lane)));
  }
}

Node& Instance::twin_of(u64 node) {
  const auto found = twins_.find(node);
  require(found != twins_.end());
  return *found->second;
}

void Instance::change(u64 node, Action action) {
  const std::lock_guard lock(mutex_);
  Node& twin = twin_of(node);
  const auto* child = std::get_if<ChildNode>(&action);
  if (child == nullptr) return twin.change(std::move(action));
  Graph& old = *twin.as<ChildNode>().graph;
  require(compare(old, *child->graph).kind == UpdateResult::Kind::success);
  take_parameters(old, *child->graph);
}

UpdateResult Instance::update(const Graph& graph) {
  const std::lock_guard lock(mutex_);
  const UpdateResult result = compare(*graph_, graph);
  if (result.kind == UpdateResult::Kind::success) take_parameters(*graph_, graph);
  return result;
}

Node& Instance::switchable(u64 node) {
  Node& twin = twin_of(node);
  require(type_of(twin.action) <= NodeType::fill);
  return twin;
}

bool Instance::is_enabled(u64 node) { return switchable(node).enabled; }

void Instance::set_enabled(u64 node, bool enabled) {
  const std::lock_guard lock(mutex_);
  switchable(node).enabled = enabled;
}

Handles<Instance>& instances() {
  static auto& table = *new Handles<Instance>(u64{17} << 32, Error::invalid_value);
  return table;
}

}  // namespace emu

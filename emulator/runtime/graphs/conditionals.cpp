#include "emulator/runtime/graphs/conditionals.hpp"

#include <algorithm>

namespace emu {
namespace {

using Kind = ConditionalNode::Kind;
using Steps = std::vector<Command>;

// A body may use the handles of the graphs around it.
std::shared_ptr<Condition> find_condition(const Graph& graph, u64 handle) {
  for (const auto& condition : graph.conditions) {
    if (condition->handle() == handle) return condition;
  }
  const std::shared_ptr<Graph> parent = graph.conditional_parent.lock();
  require(parent != nullptr);
  return find_condition(*parent, handle);
}

void append_steps(Steps& steps, const Graph& graph, const NodeOrders& orders) {
  for (const Node* node : orders.at(&graph)) {
    if (!node->enabled) continue;
    if (std::optional<Command> command = command_of(node->action)) steps.push_back(std::move(*command));
    if (const auto* child = std::get_if<ChildNode>(&node->action)) append_steps(steps, *child->graph, orders);
    if (const auto* inner = std::get_if<ConditionalNode>(&node->action)) {
      steps.emplace_back(conditional_step(*inner, orders));
    }
  }
}

}  // namespace

Condition::Condition(std::optional<u32> value_at_launch)
    : memory_(device().machine.memory.allocate(MemoryKind::variable, sizeof(u32))), value_at_launch_(value_at_launch) {
  memory_->flags = kOutlivesReset;
}

Condition::~Condition() { device().machine.memory.release(memory_); }

void Condition::start_launch() const {
  if (value_at_launch_) write_as(memory_->storage, *value_at_launch_);
}

Action conditional_action(Graph& graph, ConditionalParameters& parameters) {
  constexpr u32 kMostBodies[] = {2, 1, 1 << 16};
  ConditionalNode node{
      find_condition(graph, parameters.condition), parameters.kind, {}, std::make_shared<std::vector<u64>>()};
  require(!node.condition->has_node && node.kind <= Kind::choice);
  require(parameters.body_count != 0 && parameters.body_count <= kMostBodies[static_cast<u32>(node.kind)]);
  for (u32 i = 0; i < parameters.body_count; ++i) {
    Graph& body = *node.bodies.emplace_back(std::make_shared<Graph>());
    body.is_child = true;
    body.conditional_parent = graph.weak_from_this();
    node.body_handles->push_back(body.handle());
  }
  parameters.bodies = node.body_handles->data();
  return node;
}

bool can_be_body(const Graph& graph) {
  return std::all_of(graph.nodes().begin(), graph.nodes().end(), [](const Node& node) {
    using enum NodeType;
    const NodeType type = type_of(node.action);
    const auto inner = graphs_in(node.action);
    return (type <= fill || type == child || type == empty || type == conditional) &&
           std::all_of(inner.begin(), inner.end(), [](const auto& body) { return can_be_body(*body); });
  });
}

HostCall conditional_step(const ConditionalNode& node, const NodeOrders& orders) {
  std::vector<Steps> bodies;
  for (const auto& body : node.bodies) append_steps(bodies.emplace_back(), *body, orders);
  return [condition = node.condition, kind = node.kind, all = std::move(bodies)] {
    do {
      const u32 value = condition->value();
      const u32 chosen = kind == Kind::choice ? value : value != 0 ? 0 : 1;
      if (chosen >= all.size()) return;
      for (const Command& step : all[chosen]) device().perform(step);
    } while (kind == Kind::loop && !device().machine.shutting_down);
  };
}

}  // namespace emu

using namespace emu;

CUDA_API Error cudaGraphConditionalHandleCreate(u64* handle, u64 graph, u32 value, unsigned flags) {
  constexpr unsigned kAssignDefault = 1;
  return graph_api(__func__, [&] {
    require(handle != nullptr && flags <= kAssignDefault);
    Graph& owner = graph_of(graph);
    const std::optional<u32> at_launch = flags == kAssignDefault ? std::optional(value) : std::nullopt;
    *handle = owner.conditions.emplace_back(std::make_shared<Condition>(at_launch))->handle();
  });
}

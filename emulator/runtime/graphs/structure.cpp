// The calls that make and destroy graphs, and that read and change their edges.
#include <algorithm>

#include "emulator/runtime/graphs/graph.hpp"
#include "emulator/runtime/shared_calls.hpp"

using namespace emu;

namespace {

struct Link {
  u64 from, to, data;
};

std::vector<Link> links_of(const Graph& graph) {
  std::vector<Link> links;
  for (const Node& node : graph.nodes()) {
    for (const Node::Edge& edge : node.dependencies) links.push_back({edge.from->handle, node.handle, edge.data});
  }
  return links;
}

// With no array the program asks how many there are. Otherwise `count` is its room, and the spare room is zeroed.
void give_links(const std::vector<Link>& links, u64* from, u64* to, u64* data, std::size_t* count) {
  require(count != nullptr);
  if (from == nullptr && to == nullptr) {
    require(data == nullptr);
    *count = links.size();
    return;
  }
  for (std::size_t i = 0; i < *count; ++i) {
    const Link link = i < links.size() ? links[i] : Link{};
    require(data != nullptr || link.data == 0, Error::lossy_query);
    if (from != nullptr) from[i] = link.from;
    if (to != nullptr) to[i] = link.to;
    if (data != nullptr) data[i] = link.data;
  }
  *count = std::min(*count, links.size());
}

void give_nodes(const Graph& graph, bool only_roots, u64* nodes, std::size_t* count) {
  std::vector<Link> chosen;
  for (const Node& node : graph.nodes()) {
    if (!only_roots || node.dependencies.empty()) chosen.push_back({node.handle, 0, 0});
  }
  give_links(chosen, nodes, nullptr, nullptr, count);
}

u64 hand_over(const std::shared_ptr<Graph>& graph) {
  owned_graphs()[graph->handle()] = graph;
  return graph->handle();
}

bool depends_on(const Node& node, u64 other) {
  return std::any_of(node.dependencies.begin(), node.dependencies.end(),
                     [&](Node::Edge edge) { return edge.from->handle == other; });
}

}  // namespace

CUDA_API Error cudaGraphCreate(u64* graph, unsigned flags) {
  return graph_api(__func__, [&] {
    require(graph != nullptr && flags == 0);
    *graph = hand_over(std::make_shared<Graph>());
  });
}

CUDA_API Error cudaGraphClone(u64* clone, u64 graph) {
  return graph_api(__func__, [&] {
    require(clone != nullptr);
    require(!graph_of(graph).is_unique(), Error::not_supported);
    *clone = hand_over(graph_of(graph).clone());
  });
}

CUDA_API Error cudaGraphDestroy(u64 graph) {
  return graph_api(__func__, [&] {
    require(!graph_of(graph).is_being_captured, Error::illegal_state);
    require(owned_graphs().erase(graph) != 0);
  });
}

CUDA_API Error cudaGraphDestroyNode(u64 handle) {
  return graph_api(__func__, [&] {
    const Node& node = node_of(handle);
    require(!node.graph->has_memory_nodes(), Error::not_supported);
    node.graph->remove(node);
  });
}

CUDA_API Error cudaGraphNodeFindInClone(u64* found, u64 original, u64 clone) {
  return graph_api(__func__, [&] {
    const u64 wanted = node_of(original).handle;
    const std::list<Node>& nodes = graph_of(clone).nodes();
    const auto twin =
        std::find_if(nodes.begin(), nodes.end(), [&](const Node& node) { return node.cloned_from == wanted; });
    require(twin != nodes.end());
    give(found, twin->handle);
  });
}

CUDA_API Error cudaGraphNodeGetType(u64 node, NodeType* type) {
  return graph_api(__func__, [&] { give(type, type_of(node_of(node).action)); });
}

CUDA_API Error cudaGraphGetNodes(u64 graph, u64* nodes, std::size_t* count) {
  return graph_api(__func__, [&] { give_nodes(graph_of(graph), false, nodes, count); });
}

CUDA_API Error cudaGraphGetRootNodes(u64 graph, u64* nodes, std::size_t* count) {
  return graph_api(__func__, [&] { give_nodes(graph_of(graph), true, nodes, count); });
}

Error emu::get_edges(u64 graph, u64* from, u64* to, u64* edge_data, std::size_t* count) {
  return graph_api("cudaGraphGetEdges", [&] {
    require((from == nullptr) == (to == nullptr));
    give_links(links_of(graph_of(graph)), from, to, edge_data, count);
  });
}

Error emu::get_dependencies(u64 node, u64* nodes, u64* edge_data, std::size_t* count) {
  return graph_api("cudaGraphNodeGetDependencies", [&] {
    std::vector<Link> links;
    for (const Node::Edge& edge : node_of(node).dependencies) links.push_back({edge.from->handle, node, edge.data});
    give_links(links, nodes, nullptr, edge_data, count);
  });
}

Error emu::get_dependents(u64 node, u64* nodes, u64* edge_data, std::size_t* count) {
  return graph_api("cudaGraphNodeGetDependentNodes", [&] {
    std::vector<Link> links = links_of(*node_of(node).graph);
    std::erase_if(links, [&](const Link& link) { return link.from != node; });
    give_links(links, nullptr, nodes, edge_data, count);
  });
}

Error emu::add_dependencies(u64 handle, const u64* from, const u64* to, const u64* edge_data, std::size_t count) {
  return graph_api("cudaGraphAddDependencies", [&] {
    const Graph& graph = graph_of(handle);
    for (std::size_t i = 0; i < count; ++i) {
      Node& dependent = graph.own(list_of(to, count)[i]);
      Node& dependency = graph.own(list_of(from, count)[i]);
      require(&dependent != &dependency && !depends_on(dependent, dependency.handle));
      dependent.dependencies.push_back({&dependency, edge_data != nullptr ? edge_data[i] : 0});
    }
  });
}

Error emu::remove_dependencies(u64 handle, const u64* from, const u64* to, const u64* edge_data, std::size_t count) {
  return graph_api("cudaGraphRemoveDependencies", [&] {
    const Graph& graph = graph_of(handle);
    require(!graph.has_memory_nodes(), Error::not_supported);
    for (std::size_t i = 0; i < count; ++i) {
      const Node* dependency = &graph.own(list_of(from, count)[i]);
      const u64 data = edge_data != nullptr ? edge_data[i] : 0;
      const auto is_meant = [&](Node::Edge edge) { return edge.from == dependency && edge.data == data; };
      require(std::erase_if(graph.own(list_of(to, count)[i]).dependencies, is_meant) != 0);
    }
  });
}

// Writes a graph for Graphviz.
#include <fstream>

#include "emulator/runtime/graphs/graph.hpp"

using namespace emu;

namespace {

std::string text_of(Dim3 size) {
  return '(' + std::to_string(size.x) + ',' + std::to_string(size.y) + ',' + std::to_string(size.z) + ')';
}

std::string escaped(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') result += '\\';
    result += letter;
  }
  return result;
}

std::string bytes(u64 count) { return "\\n" + std::to_string(count) + " B"; }
std::string bytes(const Box& box) { return bytes(box.width * box.height * box.depth); }

std::string label_of(const Action& action) {
  constexpr const char* kTypeNames[] = {"KERNEL",     "MEMCPY",       "MEMSET", "HOST", "GRAPH",     "EMPTY",
                                        "EVENT_WAIT", "EVENT_RECORD", "",       "",     "MEM_ALLOC", "MEM_FREE",
                                        "",           "CONDITIONAL"};
  if (const auto* kernel = std::get_if<KernelNode>(&action)) {
    const Launch& launch = kernel->launch;
    return escaped(launch.kernel->name) + "\\n<<<" + text_of(launch.grid) + ',' + text_of(launch.block) + ',' +
           std::to_string(launch.dynamic_shared) + ">>>";
  }
  std::string label = kTypeNames[static_cast<int>(type_of(action))];
  if (const auto* copy = std::get_if<CopyNode>(&action)) label += bytes(copy->copy.box);
  if (const auto* fill = std::get_if<Fill>(&action)) label += bytes(fill->box);
  if (const auto* allocating = std::get_if<AllocateNode>(&action)) label += bytes(allocating->memory->allocation->size);
  return label;
}

// A child graph is a cluster of its own, after its parent's.
void write_clusters(std::ostream& out, const Graph& top) {
  std::vector<const Graph*> graphs{&top};
  for (std::size_t done = 0; done < graphs.size(); ++done) {
    const Graph& graph = *graphs[done];
    const std::string name = "graph_" + std::to_string(done + 1);
    out << "subgraph cluster_" << done + 1 << " {\nlabel=\"" << name << "\";\n";
    std::unordered_map<const Node*, std::string> names;
    for (const Node& node : graph.nodes()) {
      const std::size_t number = names.size();
      names[&node] = '"' + name + "_node_" + std::to_string(number) + '"';
      out << names[&node] << " [shape=box label=\"" << number << "\\n" << label_of(node.action);
      for (const auto& inner : graphs_in(node.action)) {
        graphs.push_back(inner.get());
        out << "\\ngraph_" << graphs.size();
      }
      out << "\"];\n";
    }
    for (const Node& node : graph.nodes()) {
      for (const Node::Edge& edge : node.dependencies) out << names[edge.from] << " -> " << names[&node] << ";\n";
    }
    out << "}\n";
  }
}

}  // namespace

// The flags ask for more detail; there is only one level of it here.
CUDA_API Error cudaGraphDebugDotPrint(u64 handle, const char* path, unsigned /*flags*/) {
  return graph_api(__func__, [&] {
    const Graph& graph = graph_of(handle);
    require(path != nullptr);
    std::ofstream out(path);
    out << "digraph dot {\n";
    write_clusters(out, graph);
    out << "}\n" << std::flush;
    require(out.good(), Error::operating_system);
  });
}

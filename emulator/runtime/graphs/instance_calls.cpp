#include "emulator/runtime/graphs/capture.hpp"
#include "emulator/runtime/graphs/instance.hpp"

using namespace emu;

// Has the layout of cudaGraphInstantiateParams.
struct InstantiateParameters {
  enum class Result : int { success, error, invalid_structure };

  u64 flags, upload_stream, error_node;
  Result result;
};

namespace {

void instantiate(u64* handle, u64 graph_handle, InstantiateParameters& parameters) {
  using Result = InstantiateParameters::Result;
  constexpr u64 kExclusive = Instance::kAutoFree | Instance::kDeviceLaunch;
  const auto lock = lock_graphs();
  parameters.error_node = 0;
  parameters.result = Result::error;
  require(handle != nullptr && parameters.flags <= Instance::kKnownFlags &&
          (parameters.flags & kExclusive) != kExclusive);
  Graph& graph = graph_of(graph_handle);
  require(!graph.is_unique() || graph.instance.expired(), Error::not_supported);
  parameters.result = Result::invalid_structure;
  const auto instance = std::make_shared<Instance>(graph, parameters.flags);
  parameters.result = Result::success;
  graph.instance = instance;
  *handle = instances().add(instance);
}

}  // namespace

CUDA_API Error cudaGraphInstantiate(u64* instance, u64 graph, u64 flags) {
  return api(__func__, [&] {
    require((flags & Instance::kUpload) == 0);
    InstantiateParameters parameters{flags, 0, 0, {}};
    instantiate(instance, graph, parameters);
  });
}

CUDA_API Error cudaGraphInstantiateWithFlags(u64* instance, u64 graph, u64 flags) {
  return cudaGraphInstantiate(instance, graph, flags);
}

CUDA_API Error cudaGraphInstantiateWithParams(u64* instance, u64 graph, InstantiateParameters* parameters) {
  return api(__func__, [&] {
    require(parameters != nullptr);
    if ((parameters->flags & Instance::kUpload) != 0) stream_of(parameters->upload_stream);
    instantiate(instance, graph, *parameters);
  });
}
CUDA_PER_THREAD(cudaGraphInstantiateWithParams, _ptsz);

CUDA_API Error cudaGraphExecDestroy(u64 instance) {
  return graph_api(__func__, [&] { instances().remove(instance); });
}

CUDA_API Error cudaGraphLaunch(u64 instance, u64 stream) {
  return api(__func__, [&] { instances().get(instance)->launch(*uncaptured_stream(stream)); });
}
CUDA_PER_THREAD(cudaGraphLaunch, _ptsz);

// An instance is ready to run as soon as it is made.
CUDA_API Error cudaGraphUpload(u64 instance, u64 stream) {
  return api(__func__, [&] {
    instances().get(instance);
    uncaptured_stream(stream);
  });
}
CUDA_PER_THREAD(cudaGraphUpload, _ptsz);

CUDA_API Error cudaGraphExecGetFlags(u64 instance, u64* flags) {
  return graph_api(__func__, [&] { give(flags, instances().get(instance)->flags()); });
}

CUDA_API Error cudaGraphExecUpdate(u64 instance, u64 graph, UpdateResult* result) {
  return graph_api(__func__, [&] {
    give(result, UpdateResult{UpdateResult::Kind::error});
    *result = instances().get(instance)->update(graph_of(graph));
    // Programs try an update and instantiate afresh if it fails, so this is no bug to report.
    if (result->kind != UpdateResult::Kind::success) {
      throw Failure{.error = Error::graph_exec_update_failure, .already_reported = true};
    }
  });
}

CUDA_API Error cudaGraphNodeGetEnabled(u64 instance, u64 node, unsigned* enabled) {
  return graph_api(__func__, [&] { give(enabled, instances().get(instance)->is_enabled(node) ? 1U : 0U); });
}

CUDA_API Error cudaGraphNodeSetEnabled(u64 instance, u64 node, unsigned enabled) {
  return graph_api(__func__, [&] { instances().get(instance)->set_enabled(node, enabled != 0); });
}

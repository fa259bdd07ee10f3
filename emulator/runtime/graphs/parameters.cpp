#include "emulator/runtime/graphs/parameters.hpp"

#include "emulator/report/report.hpp"
#include "emulator/runtime/graphs/conditionals.hpp"
#include "emulator/runtime/launches.hpp"

namespace emu {
namespace {

static_assert(sizeof(KernelParameters) == 56 && sizeof(AllocateParameters) == 120 && sizeof(Copy3DParameters) == 160);

CopyNode copy_node(const Copy& copy, CopyKind kind) {
  const auto side = [&](const Pitched& at) {
    const u64 rows = at.row_pitch != 0 && at.slice_pitch != 0 ? at.slice_pitch / at.row_pitch : copy.box.height;
    return CopySide{.pointer = {at.address, at.row_pitch, copy.box.width, rows}};
  };
  return {copy, {side(copy.from), side(copy.to), {copy.box.width, copy.box.height, copy.box.depth}, kind}};
}

Action checked(const CopyNode& node) {
  require(!node.copy.box.empty());
  check_copy(node.copy, node.parameters.kind);
  return node;
}

CopyKind kind_of(const Copy& copy) {
  const auto on_device = [](const Pitched& side) {
    const Memory::Handle allocation = device().machine.memory.find(side.address);
    return allocation && allocation->kind <= MemoryKind::managed;
  };
  return CopyKind{(on_device(copy.from) ? 2 : 0) + (on_device(copy.to) ? 1 : 0)};
}

}  // namespace

Action kernel_action(const KernelParameters* parameters) {
  require(parameters != nullptr);
  const auto& [function, grid, block, dynamic_shared, arguments, extra] = *parameters;
  require(arguments == nullptr || extra == nullptr);
  if (extra != nullptr) report::stop_unsupported_call("cudaKernelNodeParams::extra");
  try {
    return KernelNode{prepare_launch(function, grid, block, arguments, dynamic_shared), {}, {}};
  } catch (Failure& failure) {
    if (failure.error == Error::invalid_configuration) failure.error = Error::invalid_value;
    throw;
  }
}

Action copy_action(const Copy3DParameters* parameters) {
  require(parameters != nullptr);
  return checked({copy_of(*parameters), *parameters});
}

Action copy_action(u64 to, u64 from, u64 size, CopyKind kind) {
  return checked(copy_node({{to}, {from}, {size}}, kind));
}

Action copy_to_symbol_action(const void* symbol, u64 from, u64 size, u64 offset, CopyKind kind) {
  require(allows_device_destination(kind), Error::invalid_memcpy_direction);
  return copy_action(symbol_address(symbol, offset, size), from, size, kind);
}

Action copy_from_symbol_action(u64 to, const void* symbol, u64 size, u64 offset, CopyKind kind) {
  require(allows_device_source(kind), Error::invalid_memcpy_direction);
  return copy_action(to, symbol_address(symbol, offset, size), size, kind);
}

Action fill_action(const FillParameters* parameters) {
  require(parameters != nullptr);
  const auto& [address, pitch, value, element_bytes, width, height] = *parameters;
  require(std::has_single_bit(element_bytes) && element_bytes <= 4 && address % element_bytes == 0);
  require(width != 0 && width <= limits::kDeviceMemory && height != 0);
  const Fill fill{{address, pitch}, {width * element_bytes, height}, value, element_bytes};
  check_fill(fill);
  return fill;
}

Action host_action(const HostFunction* parameters) {
  require(parameters != nullptr && parameters->function != nullptr);
  return *parameters;
}

Action child_action(u64 graph) {
  require(!graph_of(graph).is_unique(), Error::not_supported);
  const std::shared_ptr<Graph> child = graph_of(graph).clone();
  child->is_child = true;
  return ChildNode{child};
}

Action wait_action(u64 event) { return WaitNode{{event, device().events.get(event)}}; }
Action record_action(u64 event) { return RecordNode{{event, device().events.get(event)}}; }

Action allocate_action(AllocateParameters* parameters) {
  require(parameters != nullptr && parameters->size != 0);
  check_pool_properties(parameters->pool);
  for (const AccessDescriptor& access : list_of(parameters->access, parameters->access_count)) check_access(access);
  const std::shared_ptr<GraphMemory> memory = GraphMemory::reserve(parameters->size);
  parameters->address = memory->allocation->address;
  return AllocateNode{memory};
}

Action free_action(u64 address) { return FreeNode{GraphMemory::at(address)}; }

Action any_action(AnyParameters* parameters, Graph* owner) {
  require(parameters != nullptr && parameters->reserved == std::array<int, 3>{});
  u64* words = parameters->of_type.data();
  switch (parameters->type) {
    case NodeType::kernel:
      return kernel_action(reinterpret_cast<const KernelParameters*>(words));
    case NodeType::copy:
      return copy_action(reinterpret_cast<const Copy3DParameters*>(words + 2));
    case NodeType::fill:
      return fill_action(reinterpret_cast<const FillParameters*>(words));
    case NodeType::host:
      return host_action(reinterpret_cast<const HostFunction*>(words));
    case NodeType::child:
      if (static_cast<u32>(words[1]) != 0) report::stop_unsupported_call("cudaGraphChildGraphOwnershipMove");
      return child_action(words[0]);
    case NodeType::empty:
      return EmptyNode{};
    case NodeType::wait:
      return wait_action(words[0]);
    case NodeType::record:
      return record_action(words[0]);
    case NodeType::allocate:
      return allocate_action(reinterpret_cast<AllocateParameters*>(words));
    case NodeType::free:
      return free_action(words[0]);
    case NodeType::signal_semaphore:
      report::stop_unsupported_call("cudaGraphNodeTypeExtSemaphoreSignal");
    case NodeType::wait_for_semaphore:
      report::stop_unsupported_call("cudaGraphNodeTypeExtSemaphoreWait");
    case NodeType::conditional:
      require(owner != nullptr, Error::not_supported);
      return conditional_action(*owner, *reinterpret_cast<ConditionalParameters*>(words));
  }
  throw Failure{Error::invalid_value};
}

Action action_of(Command command) {
  if (auto* launch = std::get_if<Launch>(&command)) return KernelNode{std::move(*launch), {}, {}};
  if (const auto* copy = std::get_if<Copy>(&command)) return copy_node(*copy, kind_of(*copy));
  if (const auto* fill = std::get_if<Fill>(&command)) return *fill;
  if (const auto* function = std::get_if<HostFunction>(&command)) return *function;
  return std::get<HostCall>(std::move(command));
}

KernelParameters parameters_of(KernelNode& node) {
  Launch& launch = node.launch;
  node.arguments.clear();
  for (const Extent& parameter : launch.kernel->parameters) {
    node.arguments.push_back(launch.parameters.data() + parameter.offset);
  }
  return {device().modules.host_address(*launch.kernel), launch.grid,           launch.block,
          static_cast<u32>(launch.dynamic_shared),       node.arguments.data(), nullptr};
}

FillParameters parameters_of(const Fill& fill) {
  return {fill.to.address, fill.to.row_pitch, fill.value, fill.value_bytes, fill.box.width / fill.value_bytes,
          fill.box.height};
}

}  // namespace emu

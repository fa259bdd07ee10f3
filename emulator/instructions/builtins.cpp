#include "emulator/instructions/builtins.hpp"

#include "emulator/device/configuration.hpp"
#include "emulator/execution/access.hpp"
#include "emulator/execution/faults.hpp"
#include "emulator/execution/machine.hpp"

namespace emu {
namespace {

std::string bracketed(Dim3 position) {
  return '[' + std::to_string(position.x) + ',' + std::to_string(position.y) + ',' + std::to_string(position.z) + ']';
}

// Every failing lane of the warp prints before the kernel ends.
u64 assertion_failed(const BuiltinCall& call) {
  const Actor thread = call.warp.actor(call.instruction, call.lane);
  call.machine().printed.print_error(call.read_string(call.argument<u64>(1)) + ":" +
                                     std::to_string(call.argument<u32>(2)) + ": " +
                                     call.read_string(call.argument<u64>(3)) + ": block: " + bracketed(thread.block) +
                                     ", thread: " + bracketed(thread.thread) + " Assertion `" +
                                     call.read_string(call.argument<u64>(0)) + "` failed.\n");
  require(call.warp.active() >> call.lane != 1, Error::assertion);
  return 0;
}

u64 device_malloc(const BuiltinCall& call) { return allocate_from_heap(call, call.argument<u64>(0)); }

// A condition's handle is the address of its value.
u64 set_condition(const BuiltinCall& call) {
  call.write(call.argument<u64>(0), call.argument<u32>(1));
  return 0;
}

}  // namespace

const std::byte* BuiltinCall::argument_bytes(std::size_t index, std::size_t size) const {
  if (index >= arguments_.size() || arguments_[index].size < size) {
    stop_unsupported(warp, instruction, "a built-in function with other parameters");
  }
  return warp.stack().local(lane) + warp.frame().stack_base + arguments_[index].offset;
}

std::byte* BuiltinCall::locate(u64 address, u8 size, AccessKind kind) const {
  return locate_one(warp, instruction, lane, address, size, kind);
}

std::string BuiltinCall::read_string(u64 address, std::size_t longest) const {
  std::string text;
  while (text.size() < longest) {
    const char next = read<char>(address + text.size());
    if (next == '\0') break;
    text += next;
  }
  return text;
}

u64 allocate_from_heap(const BuiltinCall& call, u64 size) {
  Machine& machine = call.machine();
  note_limit_in_use(Limit::heap);
  if (size > machine.heap_limit || machine.memory.heap_bytes() + size > machine.heap_limit) return 0;
  const Memory::Handle allocation = machine.memory.allocate(MemoryKind::heap, size, call.warp.block().launch().origin);
  allocation->allocated_at = call.warp.user_line(call.instruction);
  return allocation->address;
}

u64 device_free(const BuiltinCall& call) {
  const u64 address = call.argument<u64>(0);
  if (address == 0) return 0;
  Memory& memory = call.machine().memory;
  const Memory::Handle allocation = memory.find_nearest(address);
  const bool is_heap_block = allocation && allocation->kind == MemoryKind::heap && allocation->address == address;
  if (is_heap_block && !allocation->freed) {
    allocation->freed_at = call.warp.user_line(call.instruction);
    memory.release(allocation, call.warp.block().launch().origin);
    call.warp.block().forget_allocations();
    return 0;
  }
  const std::string_view kind = is_heap_block ? "use-after-free" : "api-error";
  report::finding({kind, place_of(call.warp, call.instruction)}, [&](Finding& finding) {
    finding.cause = is_heap_block ? "double-free" : "bad-free";
    finding.actor = call.warp.actor(call.instruction, call.lane);
    finding.actor.call = "free";
    finding.address = address;
    if (allocation) finding.array = allocation->facts(address);
  });
  return 0;
}

Builtin find_builtin(std::string_view name) {
  if (name == "vprintf") return device_printf;
  if (name == "__assertfail") return assertion_failed;
  if (name == "malloc") return device_malloc;
  if (name == "free") return device_free;
  if (name == "cudaGraphSetConditional") return set_condition;
  return find_device_runtime_function(name);
}

}  // namespace emu

#include "emulator/device/device.hpp"

#include "emulator/device/configuration.hpp"
#include "emulator/device/host_faults.hpp"
#include "emulator/execution/grid.hpp"
#include "emulator/observe/observer.hpp"

namespace emu {
namespace {

thread_local bool running_host_function = false;

void call_program(Machine& machine, const std::function<void()>& call) {
  machine.printed.flush();
  running_host_function = true;
  call();
  running_host_function = false;
}

struct Performer {
  Machine& machine;

  void operator()(const Launch& launch) const { run_launch(machine, launch); }
  void operator()(const Copy& copy) const { perform(machine, copy); }
  void operator()(const Fill& fill) const { perform(machine, fill); }
  void operator()(const HostCall& call) const { call(); }
  void operator()(const HostFunction& host) const {
    call_program(machine, [&] { host.function(host.data); });
  }
  void operator()(const StreamCallback& callback, Error status = Error::success) const {
    call_program(machine, [&] { callback.call(status); });
  }
};

}  // namespace

Device& Device::instance() {
  static Device& device = *new Device;
  return device;
}

Device::Device() {
  machine.dispatcher = &queue;
  machine.observer = make_observer(machine);
  watch_host_faults(machine);
}

std::shared_ptr<Stream> Device::stream(u64 handle) {
  if (handle <= kLegacyStreamHandle) return legacy_stream_;
  if (handle != kPerThreadStreamHandle) return streams.get(handle);
  thread_local const u64 own = thread_streams_.add(std::make_shared<Stream>(Stream::Kind::blocking));
  return thread_streams_.get(own);
}

void Device::submit(Stream& stream, Command command, const char* call) {
  Work work;
  work.call = call;
  Launch* launch = std::get_if<Launch>(&command);
  work.is_launch = launch != nullptr;
  if (launch != nullptr) {
    work.origin = launch->origin;
  } else if (machine.observer != nullptr) {
    work.origin = HostStack::capture();
  }
  const auto* callback = std::get_if<StreamCallback>(&command);
  work.is_host_function = callback != nullptr || std::holds_alternative<HostFunction>(command);
  if (callback != nullptr) work.skip = [this, told = *callback](Error error) { Performer{machine}(told, error); };
  work.run = [this, queued = std::move(command)] { perform(queued); };
  queue.submit(stream, std::move(work));
}

void Device::perform(const Command& command) { std::visit(Performer{machine}, command); }

void Device::submit_after_all(Command command, const char* call) {
  Stream own(Stream::Kind::non_blocking);
  queue.order_after(own, queue.submitted());
  submit(own, std::move(command), call);
}

void Device::reset() {
  queue.drain(queue.submitted());
  const bool had_failed = queue.replace_error(Error::success) != Error::success;
  const HostStack caller = HostStack::capture();
  const auto free_everything = [this, caller] {
    for (const Memory::Handle& allocation : machine.memory.live_allocations()) {
      const bool belongs_to_module = !allocation->name.empty() || allocation->kind == MemoryKind::constant;
      if (!belongs_to_module && (allocation->flags & kOutlivesReset) == 0) machine.memory.release(allocation, caller);
    }
    modules.reset_variables();
  };
  synchronize();
  submit(*legacy_stream_, free_everything, "cudaDeviceReset");
  synchronize();
  events.clear();
  streams.clear();
  reset_configuration();
  if (had_failed) queue.replace_error(Error::devices_unavailable);
}

void Device::program_ending() {
  if (queue.has_unawaited_launches()) {
    report::unfinished_work();
  } else {
    machine.printed.flush();
  }
  queue.shut_down();
  // These are not leaks.
  for (const Memory::Handle& allocation : machine.memory.live_allocations()) {
    if ((allocation->flags & kGivenUp) != 0) machine.memory.release(allocation);
  }
  // After a fault nothing can be freed, so leaks would only be its echo.
  if (machine.observer != nullptr && queue.sticky_error() == Error::success) machine.observer->program_ending();
  report::flush_counts();
}

bool in_host_function() { return running_host_function; }

Command releasing(Memory::Handle allocation) {
  return [freed = std::move(allocation), caller = HostStack::capture()] {
    Device::instance().machine.memory.release(freed, caller);
  };
}

}  // namespace emu

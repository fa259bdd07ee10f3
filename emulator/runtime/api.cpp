#include "emulator/runtime/api.hpp"

#include "emulator/observe/audit/audit.hpp"
#include "emulator/observe/observer.hpp"
#include "emulator/report/report.hpp"
#include "emulator/runtime/graphs/capture.hpp"

namespace emu {
namespace {

thread_local const char* current_call = "";

[[gnu::constructor]] void library_loaded() { report::loaded(); }

// Runs after the program's own static destructors, which may still free device memory.
[[gnu::destructor]] void library_unloading() {
  device().program_ending();
  audit::finish();
}

}  // namespace

Error& last_error() {
  thread_local Error error = Error::success;
  return error;
}

bool& default_stream_is_per_thread() {
  thread_local bool per_thread = false;
  return per_thread;
}

Error api_without_context(const char* name, const std::function<void()>& body) {
  current_call = name;
  audit::note_call(name);
  Failure failure{Error::success};
  try {
    require(!in_host_function(), Error::not_permitted);
    body();
    return Error::success;
  } catch (const Failure& thrown) {
    failure = thrown;
  } catch (const std::bad_alloc&) {
    failure.error = Error::memory_allocation;
  }
  // "Not ready" is an answer, not a mistake.
  if (failure.error == Error::not_ready) return failure.error;
  Observer* observer = device().machine.observer;
  if (observer != nullptr && !failure.already_reported) observer->call_failed(name, failure);
  return last_error() = failure.error;
}

Error api(const char* name, const std::function<void()>& body) {
  const Error sticky = device().queue.sticky_error();
  return sticky != Error::success ? last_error() = sticky : api_without_context(name, body);
}

std::shared_ptr<Stream> stream_of(u64 handle) {
  return device().stream(handle == 0 && default_stream_is_per_thread() ? kPerThreadStreamHandle : handle);
}

void submit(Stream& stream, Command command) {
  if (is_capturing(stream)) return capture_command(stream, std::move(command));
  device().submit(stream, std::move(command), current_call);
}

}  // namespace emu

#pragma once

#include <chrono>

#include "emulator/device/command.hpp"
#include "emulator/device/handles.hpp"
#include "emulator/device/modules.hpp"
#include "emulator/device/queue.hpp"

namespace emu {

struct CapturePoint;

// Bits of Allocation::flags, above those that a program can give.
constexpr unsigned kOutlivesReset = 1U << 30;
constexpr unsigned kGivenUp = 1U << 31;  // the program has freed it, though its bytes may still exist

struct Event {
  // One call of cudaEventRecord.
  struct Record {
    VectorClock work;
    std::chrono::steady_clock::time_point time;
    std::shared_ptr<const CapturePoint> captured;  // instead, if its stream was capturing
  };

  unsigned flags = 0;
  std::mutex mutex;
  std::shared_ptr<Record> latest;
};

// The one emulated GPU. It is made on first use and never destroyed.
class Device {
 public:
  static Device& instance();

  // The stream that a cudaStream_t means. Throws Failure for an unknown one.
  std::shared_ptr<Stream> stream(u64 handle);
  // `call` names the runtime function that is being served.
  void submit(Stream& stream, Command command, const char* call);
  // After all work so far, and holding up no stream.
  void submit_after_all(Command command, const char* call);
  // Carries out a command here and now. Only for work that the queue is running.
  void perform(const Command& command);
  void synchronize() { queue.synchronize(queue.submitted()); }
  // Destroys the program's allocations, streams and events. A device that has faulted stays unusable.
  void reset();
  void program_ending();

  Machine machine;
  Queue queue{machine};
  Modules modules{machine.memory};
  Handles<Stream> streams{u64{1} << 32};
  Handles<Event> events{u64{2} << 32};

 private:
  Device();

  Handles<Stream> thread_streams_{0};
  std::shared_ptr<Stream> legacy_stream_ = std::make_shared<Stream>(Stream::Kind::legacy);
};

// Whether this thread is running the program's code on a stream's behalf.
bool in_host_function();

// The command that frees an allocation for the calling host code.
Command releasing(Memory::Handle allocation);

constexpr u64 kLegacyStreamHandle = 1;
constexpr u64 kPerThreadStreamHandle = 2;

}  // namespace emu

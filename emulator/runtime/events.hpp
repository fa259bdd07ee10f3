#pragma once

#include "emulator/device/device.hpp"

namespace emu {

constexpr unsigned kDisableTiming = 2, kInterprocess = 4;

// Returns its handle.
u64 create_event(unsigned flags);

// Null if the event has never been recorded.
std::shared_ptr<Event::Record> latest_record(Event& event);

// In a stream that is not capturing.
void record_event(Event& event, Stream& stream);

}  // namespace emu

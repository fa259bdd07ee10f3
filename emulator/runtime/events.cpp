#include "emulator/runtime/events.hpp"

#include "emulator/report/report.hpp"
#include "emulator/runtime/graphs/capture.hpp"

using namespace emu;

namespace {

// In a capture, it makes the record or the wait a node instead of an edge.
constexpr unsigned kExternal = 1;

void set_latest(Event& event, std::shared_ptr<Event::Record> record) {
  const std::lock_guard lock(event.mutex);
  event.latest = std::move(record);
}

VectorClock work_before(u64 event) {
  const auto record = latest_record(*device().events.get(event));
  if (record && record->captured) refuse_captured_event(*record->captured, true);
  refuse_if_unsafe_for_capture();
  return record ? record->work : VectorClock();
}

std::shared_ptr<Event::Record> timed_record(u64 handle) {
  const std::shared_ptr<Event> event = device().events.get(handle);
  auto record = latest_record(*event);
  if (record && record->captured) refuse_captured_event(*record->captured, false);
  require(record && (event->flags & kDisableTiming) == 0, Error::invalid_resource_handle);
  return record;
}

Error record(const char* call, u64 handle, u64 stream_handle, unsigned flags) {
  return api(call, [&] {
    require(flags <= kExternal);
    const std::shared_ptr<Event> event = device().events.get(handle);
    const std::shared_ptr<Stream> stream = stream_of(stream_handle);
    if (!is_capturing(*stream)) {
      require(flags != kExternal, Error::illegal_state);
      return record_event(*event, *stream);
    }
    if (flags == kExternal) return capture_external_record(*stream, handle);
    set_latest(*event, std::make_shared<Event::Record>(Event::Record{{}, {}, capture_point(*stream)}));
  });
}

}  // namespace

u64 emu::create_event(unsigned flags) {
  auto event = std::make_shared<Event>();
  event->flags = flags;
  return device().events.add(std::move(event));
}

std::shared_ptr<Event::Record> emu::latest_record(Event& event) {
  const std::lock_guard lock(event.mutex);
  return event.latest;
}

void emu::record_event(Event& event, Stream& stream) {
  Queue& queue = device().queue;
  const auto record = std::make_shared<Event::Record>();
  // An idle device stamps the event at once, so that the host's own work after it is counted.
  const bool is_idle = queue.is_idle();
  submit(stream, [record] { record->time = std::chrono::steady_clock::now(); });
  record->work = queue.submitted(stream);
  // Another process cannot wait for this queue, so the work is done before it can learn of the record.
  if (is_idle || (event.flags & kInterprocess) != 0) queue.drain(record->work);
  set_latest(event, record);
}

CUDA_API Error cudaEventCreateWithFlags(u64* handle, unsigned flags) {
  return api(__func__, [&] {
    require(handle != nullptr && flags < 8 && (flags & (kDisableTiming | kInterprocess)) != kInterprocess);
    *handle = create_event(flags);
  });
}

CUDA_API Error cudaEventCreate(u64* event) { return cudaEventCreateWithFlags(event, 0); }

CUDA_API Error cudaEventDestroy(u64 event) {
  return api(__func__, [&] { device().events.remove(event); });
}

CUDA_API Error cudaEventRecord(u64 event, u64 stream) { return record(__func__, event, stream, 0); }
CUDA_PER_THREAD(cudaEventRecord, _ptsz);

CUDA_API Error cudaEventRecordWithFlags(u64 event, u64 stream, unsigned flags) {
  return record(__func__, event, stream, flags);
}
CUDA_PER_THREAD(cudaEventRecordWithFlags, _ptsz);

CUDA_API Error cudaEventSynchronize(u64 event) {
  return api(__func__, [&] { device().queue.synchronize(work_before(event)); });
}

CUDA_API Error cudaEventQuery(u64 event) {
  return api(__func__, [&] { require(device().queue.poll(work_before(event)), Error::not_ready); });
}

// This is the time that the emulator took. It says nothing about a GPU.
CUDA_API Error cudaEventElapsedTime(float* milliseconds, u64 start, u64 end) {
  return api(__func__, [&] {
    require(milliseconds != nullptr);
    const auto first = timed_record(start), last = timed_record(end);
    require(device().queue.poll(first->work) && device().queue.poll(last->work), Error::not_ready);
    report::timed();
    *milliseconds = std::chrono::duration<float, std::milli>(last->time - first->time).count();
  });
}

CUDA_API Error cudaStreamWaitEvent(u64 stream_handle, u64 event, unsigned flags) {
  return api(__func__, [&] {
    require(flags <= kExternal);
    const std::shared_ptr<Stream> stream = stream_of(stream_handle);
    const auto record = latest_record(*device().events.get(event));
    const bool capturing = is_capturing(*stream);
    if (flags == kExternal) {
      require(capturing, Error::illegal_state);
      return capture_external_wait(*stream, event);
    }
    if (!record) return;
    if (record->captured) return wait_for_capture_point(*stream, *record->captured);
    if (capturing) spoil_capture(*stream, Error::stream_capture_isolation);
    device().queue.order_after(*stream, record->work);
  });
}
CUDA_PER_THREAD(cudaStreamWaitEvent, _ptsz);

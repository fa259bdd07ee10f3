// What instructions do to a warp. Choosing which of its paths runs next is in warp_scheduling.cpp.
#include "emulator/execution/warp.hpp"

#include <algorithm>

#include "emulator/execution/block.hpp"
#include "emulator/execution/faults.hpp"
#include "emulator/execution/lane_groups.hpp"
#include "emulator/observe/observer.hpp"

namespace emu {
namespace {

// Polls in a row that saw nothing new, before a loop counts as spinning.
constexpr u32 kSpinThreshold = 4;

constexpr Lanes<u32> kLaneBits = [] {
  Lanes<u32> bits{};
  for (unsigned lane = 0; lane < kWarpSize; ++lane) bits[lane] = lane_bit(lane);
  return bits;
}();

}  // namespace

Warp::Warp(Block& block, unsigned index)
    : block_(&block), index_(index), special_registers_(sizeof(Lanes<u32>) * u32(WarpRegister::count)) {
  banks_ = {nullptr, block.launch().kernel->constants.data(), special_registers_.data(), block.special_registers()};
  const Dim3 shape = block.launch().block;
  auto* registers = reinterpret_cast<Lanes<u32>*>(special_registers_.data());
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    const u32 thread = index * kWarpSize + lane;
    const Dim3 position = shape.position(thread);
    const u32 values[] = {position.x, position.y, position.z, lane, index};
    for (unsigned i = 0; i < std::size(values); ++i) registers[i][lane] = values[i];
    if (thread < shape.volume()) threads_ |= lane_bit(lane);
  }
}

void Warp::start() {
  const Routine& entry = *block_->launch().kernel->entry;
  live_ = threads_;
  joins_.clear();
  stack_.clear();
  bypassing_ = pending_barriers_ = poll_count_ = repeated_polls_ = slices_ = 0;
  device_errors = {};
  Frame* frame = stack_.push(entry, nullptr, nullptr, live_);
  if (frame == nullptr) stack_overflow(*this, entry.code.front());
  paths_.assign(1, {live_, entry.code.data(), frame, kNoJoin, State::ready, 0});
}

const SourceLine* Warp::user_line(const Instruction& instruction, const Frame* frame) {
  const SourceLine* line = instruction.line;
  for (; (line == nullptr || line->in_toolkit) && frame != nullptr && frame->call != nullptr; frame = frame->caller) {
    if (frame->call->line != nullptr) line = frame->call->line;
  }
  return line;
}

Actor Warp::actor(const Instruction& instruction, unsigned lane) const {
  const Launch& launch = block_->launch();
  Actor actor;
  actor.kernel = launch.kernel->name;
  actor.at = user_line(instruction);
  actor.block = block_->position();
  actor.thread = launch.block.position(index_ * kWarpSize + lane);
  actor.host = launch.origin;
  return actor;
}

void Warp::set_active(LaneMask lanes) {
  if (lanes == active_) return;
  active_ = lanes;
#pragma GCC unroll 1
  for (unsigned lane = 0; lane < kWarpSize; ++lane) active_lanes_[lane] = (lanes & kLaneBits[lane]) != 0 ? ~u32{0} : 0;
}

void Warp::set_frame(Frame* frame) {
  frame_ = frame;
  banks_[static_cast<unsigned>(Bank::frame)] = frame->registers.data();
}

void Warp::activate(const Path& path) {
  set_active(path.lanes);
  set_frame(path.frame);
  join_ = path.join;
}

std::nullptr_t Warp::suspend(const Instruction* next, State state, u32 awaited) {
  paths_.push_back({active_, next, frame_, join_, state, awaited});
  return nullptr;
}

const Instruction* Warp::yield(const Instruction* next) {
  const bool spinning = repeated_polls_ >= kSpinThreshold;
  repeated_polls_ = 0;
  (spinning ? outcome_.spun : outcome_.advanced) = true;
  return suspend(next, spinning ? State::spinning : State::preempted);
}

void Warp::note_poll(u64 signature) {
  const auto known_end = recent_polls_.begin() + std::min<std::size_t>(poll_count_, recent_polls_.size());
  if (std::find(recent_polls_.begin(), known_end, signature) == known_end) {
    recent_polls_[poll_count_++ % recent_polls_.size()] = signature;
    outcome_.advanced = true;
  } else if (++repeated_polls_ >= kSpinThreshold) {
    jumps_left_ = 0;
  }
}

void Warp::diverge(LaneMask lanes, const Instruction* target, const Instruction* meeting_point) {
  const bool already_meeting_there =
      join_ != kNoJoin && joins_[join_].at == meeting_point && joins_[join_].frame == frame_;
  if (meeting_point != nullptr && !already_meeting_there) {
    const auto unused = std::find_if(joins_.begin(), joins_.end(), [](const Join& join) { return join.expected == 0; });
    const u32 index = unused - joins_.begin();
    if (unused == joins_.end()) joins_.emplace_back();
    joins_[index] = {meeting_point, frame_, join_, active_, 0};
    join_ = index;
  }
  if (target == meeting_point) {
    joins_[join_].arrived |= lanes;
  } else {
    paths_.push_back({lanes, target, frame_, join_, State::ready, 0});
  }
  set_active(active_ & ~lanes);
}

const Instruction* Warp::arrive_at_join(const Instruction* meeting_point) {
  Join& join = joins_[join_];
  if (join.frame != frame_) return meeting_point + 1;
  join.arrived |= active_;
  if ((join.expected & live_) != join.arrived) return nullptr;
  set_active(join.arrived);
  join.expected = join.arrived = 0;
  join_ = join.outer;
  // An outer join may be at the same place.
  return meeting_point;
}

Frame* Warp::enter(const Routine& routine, const Instruction* call) {
  Frame* frame = stack_.push(routine, frame_, call, active_);
  if (frame != nullptr) set_frame(frame);
  return frame;
}

const Instruction* Warp::leave() {
  Frame& finished = *frame_;
  set_frame(finished.caller);
  stack_.leave(finished, active_);
  return finished.call + 1;
}

const Instruction* Warp::exit() {
  live_ &= ~active_;
  outcome_.advanced = true;
  return nullptr;
}

const Instruction* Warp::rendezvous(const Instruction* collective) {
  const u32* member_masks = lanes<u32>(collective->slots[0]);
  LaneMask named = 0;
  if (active_ != live_) {
    for (unsigned lane = 0; lane < kWarpSize; ++lane) named |= member_masks[lane] & active_lanes_[lane];
  }
  if ((named & live_ & ~active_) == 0) {
    if (Observer* observer = block_->observer()) observer->rendezvous(*this, *collective, active_);
    collective->detail_as<Collective>().finish(*this, *collective, lanes<u32>(collective->slots[1]), active_);
    return collective + 1;
  }
  // Groups with different masks may be completed at different times.
  for_each_group(member_masks, active_, [&](LaneMask group, LaneMask mask) {
    paths_.push_back({group, collective, frame_, join_, State::at_rendezvous, mask});
  });
  return nullptr;
}

const Instruction* Warp::reach_barrier(const Instruction* instruction, unsigned barrier, bool wait) {
  if (Observer* observer = block_->observer()) observer->barrier_arrival(*this, *instruction, barrier);
  if ((pending_barriers_ & lane_bit(barrier)) == 0) at_barrier_[barrier] = 0;
  pending_barriers_ |= lane_bit(barrier);
  at_barrier_[barrier] |= active_;
  if (wait) return suspend(instruction + 1, State::at_barrier, barrier);
  report_barrier_arrivals();
  return instruction + 1;
}

void Warp::release_barrier(unsigned barrier, u32 result) {
  for (Path& path : paths_) {
    if (path.state != State::at_barrier || path.awaited != barrier) continue;
    path.state = State::ready;
    barrier_result_ = result;
  }
}

}  // namespace emu

#pragma once

#include <vector>

#include "emulator/execution/call_stack.hpp"
#include "emulator/report/report.hpp"

namespace emu {

class Block;

constexpr unsigned kBarrierCount = 16;

// The special registers of Bank::warp and Bank::block, in the order in which they are stored.
enum class WarpRegister : u32 { tid_x, tid_y, tid_z, laneid, warpid, count };
enum class BlockRegister : u32 {
  ctaid_x,
  ctaid_y,
  ctaid_z,
  ntid_x,
  ntid_y,
  ntid_z,
  nctaid_x,
  nctaid_y,
  nctaid_z,
  count
};

// An instruction at which the lanes named by slots[0] meet and exchange the values in slots[1].
struct Collective {
  // Runs for the active lanes once all have come. `values` is a Lanes<u32> or Lanes<u64>, valid for `present`.
  void (*finish)(Warp& warp, const Instruction& instruction, const void* values, LaneMask present);
  bool wide_values = false;
};

// 32 threads. Those that are at the same instruction form a path and run together.
// A branch splits a path, and a join merges it again, unless waiting there would hold up the others for good.
class Warp {
 public:
  struct Outcome {
    bool ran = false;
    bool advanced = false;  // did more than poll memory that has not changed
    bool spun = false;
  };

  Warp(Block& block, unsigned index);
  void start();
  // Runs until every lane has ended or must wait, or the time slice is over.
  Outcome run();

  Block& block() const { return *block_; }
  unsigned index() const { return index_; }
  LaneMask active() const { return active_; }
  // All ones for an active lane, else zero.
  const Lanes<u32>& active_lanes() const { return active_lanes_; }
  LaneMask live() const { return live_; }
  // Lanes that went on with other work while a rendezvous that names them was waiting.
  LaneMask bypassing() const { return bypassing_; }
  Frame& frame() const { return *frame_; }
  CallStack& stack() { return stack_; }

  template <class T>
  Stored<T>* lanes(Slot slot) const {
    return reinterpret_cast<Stored<T>*>(banks_[static_cast<unsigned>(slot.bank)] + slot.offset);
  }

  // The line of the user's own code that led to this instruction.
  const SourceLine* user_line(const Instruction& instruction) const { return user_line(instruction, frame_); }
  Actor actor(const Instruction& instruction, unsigned lane) const;

  // These return what their handler should.
  const Instruction* jump(const Instruction* from, s64 distance) {
    return distance > 0 || --jumps_left_ > 0 ? from + distance : yield(from + distance);
  }
  // Sends `lanes`, which are some but not all of the active ones, to `target`. The rest stay active.
  void diverge(LaneMask lanes, const Instruction* target, const Instruction* meeting_point);
  const Instruction* arrive(const Instruction* meeting_point) {
    return join_ != kNoJoin && joins_[join_].at == meeting_point ? arrive_at_join(meeting_point) : meeting_point + 1;
  }
  // Null if the stack has no room; else the frame, now current.
  Frame* enter(const Routine& routine, const Instruction* call);
  const Instruction* leave();
  const Instruction* exit();
  const Instruction* rendezvous(const Instruction* collective);
  const Instruction* reach_barrier(const Instruction* instruction, unsigned barrier, bool wait);

  // Tells the warp what a read that another thread could change has seen, so that it can tell when it is spinning.
  void note_poll(u64 signature);

  void release_barrier(unsigned barrier, u32 result);
  u32 barrier_result() const { return barrier_result_; }
  // Lets lanes that wait for others in vain go on without them. False if none are waiting.
  bool abandon_rendezvous();
  void describe_waits(std::vector<report::Wait>& waits) const;
  u64 state_hash() const;

  LaneMask carries = 0;          // the flag that add.cc sets
  Lanes<Error> device_errors{};  // for cudaGetLastError in device code

 private:
  static constexpr u32 kNoJoin = ~u32{0};

  enum class State : u8 { ready, preempted, spinning, at_barrier, at_rendezvous };

  // These are written all the time, so they get whole cache lines, which no other core reads.
  struct alignas(64) Path {
    LaneMask lanes;
    const Instruction* next;
    Frame* frame;
    u32 join;
    State state;
    u32 awaited;  // the barrier's number, or the rendezvous's member mask
  };

  struct alignas(64) Join {
    const Instruction* at;
    Frame* frame;
    u32 outer;
    LaneMask expected;  // 0 when this entry is unused
    LaneMask arrived;
  };

  static const SourceLine* user_line(const Instruction& instruction, const Frame* frame);
  void set_active(LaneMask lanes);
  void set_frame(Frame* frame);
  void activate(const Path& path);
  std::nullptr_t suspend(const Instruction* next, State state, u32 awaited = 0);
  const Instruction* yield(const Instruction* next);
  const Instruction* arrive_at_join(const Instruction* meeting_point);
  void execute(const Instruction* next);

  bool run_whole_warp();
  bool run_ready_path();
  void resume(Join& join);
  bool resume_complete_joins();
  bool resume_innermost_join();
  bool finish_complete_rendezvous();
  void finish_rendezvous(u32 member_mask, LaneMask present);
  LaneMask lanes_in(State state, u32 awaited) const;
  void report_barrier_arrivals();

  alignas(64) Lanes<u32> active_lanes_{};
  std::array<std::byte*, 4> banks_{};
  LaneMask active_ = 0;
  s32 jumps_left_ = 0;
  Frame* frame_ = nullptr;
  u32 join_ = kNoJoin;

  Block* block_;
  unsigned index_;
  LaneMask threads_ = 0, live_ = 0, bypassing_ = 0;
  std::vector<Path> paths_;  // all but the active one
  std::vector<Join> joins_;
  CallStack stack_;
  AlignedBuffer special_registers_;

  u32 pending_barriers_ = 0;
  std::array<LaneMask, kBarrierCount> at_barrier_{};
  u32 barrier_result_ = 0;

  Outcome outcome_;
  std::array<u64, 8> recent_polls_{};
  u32 poll_count_ = 0, repeated_polls_ = 0;
  u32 slices_ = 0;
};

}  // namespace emu

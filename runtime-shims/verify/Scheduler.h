// Runs the threads of a launch as fibers, one at a time.
//
// A thread runs until it must wait. A warp's lanes meet as on an NVIDIA GPU: by
// their mask, wherever they stand; and without one, the lanes that are earliest
// in the source go first, so that the warp rejoins after each branch. Blocks
// run one after another, and side by side only when one waits for another.
#ifndef CUCLID_VERIFY_SCHEDULER_H
#define CUCLID_VERIFY_SCHEDULER_H

#include "Shared.h"
#include "Verifier.h"

#include <functional>
#include <list>
#include <random>

namespace cuclid::verify {

inline uint64_t volume(dim3 Shape) {
  return uint64_t(Shape.x) * Shape.y * Shape.z;
}

enum class Order { Forward, Backward, Shuffled };

struct Schedule {
  Order Is = Order::Forward;
  unsigned Seed = 1;
  bool KeepsBlockOrder = false;
  std::vector<uint64_t> Blocks; ///< By linear index; all if it is empty.
  /// How many times threads may look for a change in vain.
  uint64_t Patience = uint64_t(1) << 26;
};

/// Thrown by a thread to end itself.
struct ThreadExit {};

struct Block;
struct Fiber;

struct Thread {
  unsigned lane() const { return Rank % WarpSize; }

  Block *Home = nullptr;
  uint3 Index{};
  unsigned Rank = 0;
  Fiber *Runner = nullptr;
  Region Stack;
  /// The sites of the calls that it is in, and then of what it waits at.
  std::vector<unsigned> Path;

  // What it brings to a meeting, and takes from it.
  protocol::Meeting Wants = protocol::Sync;
  uint32_t Mask = 0, Value = 0, Source = 0, Result = 0;

  // What it last looked at, and how often it has looked.
  std::array<uint64_t, 3> LastPoll{};
  unsigned Polls = 0, Repeats = 0;

  /// A local variable whose address is in use, and the length of its Path.
  struct Variable : Region {
    size_t Depth;
  };
  std::vector<Variable> Variables;
  size_t LastVariable = 0; ///< The likeliest to be accessed next.

  unsigned Allocations = 0;
  /// The names of its cells, which are at the far end of its stack.
  std::vector<std::string> Registers;
};

struct Block {
  /// Each is a set of lanes.
  struct Warp {
    uint32_t Live, Ready, Masked, Converging, Polling, Preempted, AtBarrier;
  };

  uint64_t Rank = 0;
  uint3 Index{};
  std::vector<Thread> Threads;
  std::vector<Warp> Warps;
  unsigned Live = 0, AtBarrier = 0, Yeses = 0;
  SharedMemory Shared;
};

class Scheduler {
public:
  Scheduler(const PendingLaunch &Launch, const Image &Code,
            const KernelImage &Kernel, const Schedule &Plan,
            size_t SharedBytes);
  ~Scheduler();

  /// Runs \p Body as each thread, and tells \p Starting the number of blocks
  /// begun. Throws what a thread throws, or a Finding if threads are stuck.
  void run(const std::function<void()> &Body,
           const std::function<void(uint64_t)> &Starting);

  // These are for the running thread.
  unsigned barrier(bool Yes, unsigned Site);
  uint32_t converge(unsigned Site);
  uint32_t meet(protocol::Meeting Kind, uint32_t Mask, uint32_t Value,
                uint32_t Source, unsigned Site);
  /// Notes a read that may be part of a wait, and lets others run if it is. A
  /// fence has no address.
  void poll(uintptr_t Address, uint64_t Value, unsigned Site);
  /// In a shuffled run, now and then lets others run.
  void mayPreempt() {
    if (Plan.Is == Order::Shuffled && Random() % 4 == 0)
      suspend(&Block::Warp::Preempted);
  }
  void stepAside() {
    HasWaited = true;
    suspend(&Block::Warp::Preempted);
  }
  /// Notes a store, which may be what others wait for.
  void progress() { VainPolls = Running->Polls = Running->Repeats = 0; }

  /// \p Site, or if that is in a library, the call in the user's code.
  unsigned usersSite(const Thread &Of, unsigned Site) const;
  Actor actor(const Thread &Of, unsigned Site) const;
  /// A fault of the thread's that would harm or hang the process.
  Finding fault(const Thread &Of, unsigned Site, const char *Kind,
                const std::string &What) const;

  Thread *Running = nullptr;
  std::minstd_rand Random;

private:
  using LaneSet = uint32_t Block::Warp::*;

  void admit(uint64_t Position);
  void takeTurn(Block &In);
  void runWarp(Block &In, unsigned Index);
  void resume(Thread &Next);
  void suspend(LaneSet Among);
  uint32_t waitAt(unsigned Site, LaneSet Among);
  bool meetByMask(Block &In, unsigned Index);
  bool meetByPlace(Block &In, unsigned Index);
  Fiber &idleFiber();
  [[noreturn]] void reportDeadlock(Block &In) const;
  [[noreturn]] void reportEndlessWait(unsigned Site, uintptr_t Address) const;

  const PendingLaunch &Launch;
  const Image &Code;
  const Schedule &Plan;
  const size_t SharedBytes, StackBytes;
  const uint64_t BlockCount;
  const unsigned BlockSize;
  uint64_t Stride = 1, Shift = 0; ///< Of the order of the blocks.
  const std::function<void()> *Body = nullptr;
  std::list<Block> Resident, Spare;
  std::vector<std::unique_ptr<Fiber>> Fibers;
  std::vector<Fiber *> Idle;
  std::exception_ptr Thrown;
  uint64_t VainPolls = 0;
  bool HasWaited = false; ///< In this round of turns.
};

} // namespace cuclid::verify

#endif

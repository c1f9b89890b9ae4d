#include "Scheduler.h"

#include "Stacks.h"

#include <boost/context/fiber.hpp>

#include <algorithm>
#include <bit>
#include <cfenv>
#include <numeric>

namespace cuclid::verify {

namespace context = boost::context;

struct Fiber {
  context::fiber Own, Scheduler;
  Region Stack;
};

namespace {

/// Lends Boost a stack.
struct LentStack {
  context::stack_context allocate() const {
    return {Range.Size, reinterpret_cast<void *>(Range.Start + Range.Size)};
  }
  void deallocate(context::stack_context &) const {}

  Region Range;
};

template <class Function> void forEachLane(uint32_t Lanes, Function Visit) {
  for (; Lanes; Lanes &= Lanes - 1)
    Visit(unsigned(std::countr_zero(Lanes)));
}

/// Those of the \p Lanes of \p Warp that pass \p Test.
template <class Function>
uint32_t lanesThat(const Thread *Warp, uint32_t Lanes, Function Test) {
  uint32_t Passed = 0;
  forEachLane(Lanes, [&](unsigned Lane) {
    Passed |= uint32_t(Test(Warp[Lane])) << Lane;
  });
  return Passed;
}

uint3 indexAt(uint64_t Rank, dim3 Shape) {
  return {unsigned(Rank % Shape.x), unsigned(Rank / Shape.x % Shape.y),
          unsigned(Rank / Shape.x / Shape.y)};
}

/// Gives each lane of \p Group the result of the meeting that they all want.
void exchange(Thread *Warp, uint32_t Group) {
  uint32_t Votes = lanesThat(
      Warp, Group, [](const Thread &Each) { return Each.Value != 0; });
  forEachLane(Group, [&](unsigned Lane) {
    Thread &Own = Warp[Lane];
    if (Own.Wants == protocol::Shuffle)
      Own.Result = Group >> Own.Source & 1 ? Warp[Own.Source].Value : 0;
    else if (Own.Wants == protocol::Match)
      Own.Result = lanesThat(Warp, Group, [&](const Thread &Other) {
        return Other.Value == Own.Value;
      });
    else
      Own.Result = Votes;
  });
}

void passBarrier(Block &In) {
  for (Thread &Each : In.Threads)
    Each.Result = In.Yeses;
  for (Block::Warp &Each : In.Warps)
    Each.Ready = std::exchange(Each.AtBarrier, 0);
  In.AtBarrier = In.Yeses = 0;
  In.Shared.Time.passBarrier();
}

} // namespace

Scheduler::Scheduler(const PendingLaunch &Launch, const Image &Code,
                     const KernelImage &Kernel, const Schedule &Plan,
                     size_t SharedBytes)
    : Random(Plan.Seed), Launch(Launch), Code(Code), Plan(Plan),
      SharedBytes(SharedBytes),
      StackBytes(std::bit_ceil((size_t(768) << 10) + 4 * Kernel.FrameBytes)),
      BlockCount(Plan.Blocks.empty() ? volume(Launch.Grid)
                                     : Plan.Blocks.size()),
      BlockSize(volume(Launch.Block)) {
  Random.discard(4); // Its first numbers follow the seed.
  Order OfBlocks = Plan.KeepsBlockOrder ? Order::Forward : Plan.Is;
  if (OfBlocks == Order::Backward) {
    Stride = Shift = BlockCount - 1;
  } else if (OfBlocks == Order::Shuffled) {
    Shift = Random();
    for (Stride = Random(); std::gcd(Stride, BlockCount) != 1;)
      ++Stride;
  }
  *Code.BlockDim = Launch.Block;
  *Code.GridDim = Launch.Grid;
}

// Fibers unwind as they are destroyed, so they go before their threads.
Scheduler::~Scheduler() { Fibers.clear(); }

void Scheduler::run(const std::function<void()> &ThreadBody,
                    const std::function<void(uint64_t)> &Starting) {
  constexpr unsigned RoundsBeforeAnother = 3, MostResidentThreads = 1 << 14;
  Body = &ThreadBody;
  size_t Usual = Launch.IsCooperative         ? BlockCount
                 : Plan.Is == Order::Shuffled ? 2
                                              : 1;
  unsigned Rounds = 0;
  for (uint64_t Begun = 0; Begun < BlockCount || !Resident.empty();) {
    bool MayWaitForAnother = Rounds >= RoundsBeforeAnother &&
                             Resident.size() * BlockSize < MostResidentThreads;
    if (Begun < BlockCount && (Resident.size() < Usual || MayWaitForAnother)) {
      Starting(Begun);
      admit(Begun++);
      Rounds = 0;
      continue;
    }
    HasWaited = false;
    for (auto Next = Resident.begin(); Next != Resident.end();) {
      auto Turn = Next++;
      takeTurn(*Turn);
      if (!Turn->Live)
        Spare.splice(Spare.begin(), Resident, Turn);
    }
    Rounds += HasWaited;
  }
}

void Scheduler::admit(uint64_t Position) {
  if (Spare.empty()) {
    Block &Fresh = Spare.emplace_back();
    Fresh.Shared.resize(SharedBytes);
    for (unsigned Rank = 0; Rank < BlockSize; ++Rank)
      Fresh.Threads.push_back({&Fresh, indexAt(Rank, Launch.Block), Rank});
  }
  Resident.splice(Resident.end(), Spare, Spare.begin());
  Block &In = Resident.back();
  Position = ((unsigned __int128)Position * Stride + Shift) % BlockCount;
  In.Rank = Plan.Blocks.empty() ? Position : Plan.Blocks[Position];
  In.Index = indexAt(In.Rank, Launch.Grid);
  In.Live = BlockSize;
  In.Warps.clear();
  for (unsigned First = 0; First < BlockSize; First += WarpSize) {
    uint32_t Lanes =
        UINT32_MAX >> (WarpSize - std::min(WarpSize, BlockSize - First));
    In.Warps.push_back({Lanes, Lanes});
  }
  In.Shared.Time.startBlock(BlockSize);
}

/// Runs a block until it ends, or none of its threads can go on just now.
void Scheduler::takeTurn(Block &In) {
  *Code.BlockIdx = In.Index;
  unsigned Count = In.Warps.size();
  for (;; passBarrier(In)) {
    unsigned First = Plan.Is == Order::Shuffled ? Random() % Count : 0;
    for (unsigned Step = 0; Step < Count; ++Step)
      runWarp(In, Plan.Is == Order::Backward ? Count - 1 - Step
                                             : (First + Step) % Count);
    if (!In.Live)
      return;
    if (In.AtBarrier != In.Live)
      break;
  }
  bool CanGoOn = false;
  for (Block::Warp &Each : In.Warps) {
    Each.Ready =
        std::exchange(Each.Polling, 0) | std::exchange(Each.Preempted, 0);
    CanGoOn |= Each.Ready != 0;
  }
  if (!CanGoOn)
    reportDeadlock(In);
}

void Scheduler::runWarp(Block &In, unsigned Index) {
  Block::Warp &Lanes = In.Warps[Index];
  do
    while (Lanes.Ready) {
      unsigned Turn = Plan.Is == Order::Shuffled ? Random() % WarpSize : 0;
      unsigned Lane =
          Plan.Is == Order::Backward
              ? std::bit_width(Lanes.Ready) - 1
              : (std::countr_zero(std::rotr(Lanes.Ready, int(Turn))) + Turn) %
                    WarpSize;
      Lanes.Ready &= ~(1U << Lane);
      resume(In.Threads[Index * WarpSize + Lane]);
    }
  while (meetByMask(In, Index) || meetByPlace(In, Index));
}

Fiber &Scheduler::idleFiber() {
  if (!Idle.empty()) {
    Fiber &Reused = *Idle.back();
    Idle.pop_back();
    return Reused;
  }
  Region Stack = stackAt(Fibers.size(), StackBytes);
  Fiber &Made = *Fibers.emplace_back(std::make_unique<Fiber>());
  Made.Stack = Stack;
  auto Serve = [this, &Made](context::fiber &&Caller) -> context::fiber {
    Made.Scheduler = std::move(Caller);
    std::fesetenv(FE_DFL_ENV);
    for (;; Made.Scheduler = std::move(Made.Scheduler).resume()) {
      try {
        (*Body)();
      } catch (const context::detail::forced_unwind &) {
        throw;
      } catch (const ThreadExit &) {
        Running->Path.clear();
      } catch (...) {
        Thrown = std::current_exception();
      }
      Running->Runner = nullptr;
    }
  };
  Made.Own = context::fiber(std::allocator_arg, LentStack{Stack}, Serve);
  return Made;
}

void Scheduler::resume(Thread &Next) {
  if (!Next.Runner) {
    Next.Runner = &idleFiber();
    Next.Stack = Next.Runner->Stack;
    Next.Polls = Next.Repeats = Next.Allocations = 0;
    Next.Registers.clear();
  }
  Fiber &Runner = *Next.Runner;
  Running = &Next;
  *Code.ThreadIdx = Next.Index;
  Runner.Own = std::move(Runner.Own).resume();
  if (Next.Runner)
    return;
  if (Thrown)
    std::rethrow_exception(Thrown);
  Idle.push_back(&Runner);
  Next.Home->Warps[Next.Rank / WarpSize].Live &= ~(1U << Next.lane());
  --Next.Home->Live;
  VainPolls = 0;
}

void Scheduler::suspend(LaneSet Among) {
  Thread &Own = *Running;
  Own.Home->Warps[Own.Rank / WarpSize].*Among |= 1U << Own.lane();
  Own.Runner->Scheduler = std::move(Own.Runner->Scheduler).resume();
}

uint32_t Scheduler::waitAt(unsigned Site, LaneSet Among) {
  Running->Path.push_back(Site);
  suspend(Among);
  Running->Path.pop_back();
  return Running->Result;
}

unsigned Scheduler::barrier(bool Yes, unsigned Site) {
  ++Running->Home->AtBarrier;
  Running->Home->Yeses += Yes;
  Running->Repeats = 0;
  return waitAt(Site, &Block::Warp::AtBarrier);
}

uint32_t Scheduler::converge(unsigned Site) {
  return waitAt(Site, &Block::Warp::Converging);
}

uint32_t Scheduler::meet(protocol::Meeting Kind, uint32_t Mask, uint32_t Value,
                         uint32_t Source, unsigned Site) {
  Thread &Own = *Running;
  if (!(Mask >> Own.lane() & 1))
    throw fault(Own, Site, "unsatisfiable-mask",
                "the mask " + hexadecimal(Mask) + " leaves out lane " +
                    std::to_string(Own.lane()) + ", which gives it");
  Own.Wants = Kind;
  Own.Mask = Mask;
  Own.Value = Value;
  Own.Source = Source;
  return waitAt(Site, &Block::Warp::Masked);
}

bool Scheduler::meetByMask(Block &In, unsigned Index) {
  Block::Warp &Lanes = In.Warps[Index];
  Thread *Warp = &In.Threads[Index * WarpSize];
  for (uint32_t Untried = Lanes.Masked; Untried;) {
    const Thread &First = Warp[std::countr_zero(Untried)];
    uint32_t Named = First.Mask & Lanes.Live;
    uint32_t Present =
        lanesThat(Warp, Named & Lanes.Masked, [&](const Thread &Each) {
          return Each.Wants == First.Wants && (Each.Mask & Lanes.Live) == Named;
        });
    Untried &= ~Present;
    if (Present != Named)
      continue;
    exchange(Warp, Named);
    if (SharedBytes)
      In.Shared.Time.meet(Index, Named, Named == Lanes.Live);
    Lanes.Masked &= ~Named;
    Lanes.Ready |= Named;
  }
  return Lanes.Ready;
}

bool Scheduler::meetByPlace(Block &In, unsigned Index) {
  Block::Warp &Lanes = In.Warps[Index];
  if (!Lanes.Converging || Lanes.Preempted)
    return false;
  Thread *Warp = &In.Threads[Index * WarpSize];
  const Thread *Earliest = nullptr;
  forEachLane(Lanes.Converging, [&](unsigned Lane) {
    auto Position = Earliest ? Warp[Lane].Path <=> Earliest->Path
                             : std::strong_ordering::less;
    if (std::is_lt(Position)) {
      Earliest = &Warp[Lane];
      Lanes.Ready = 0;
    }
    Lanes.Ready |= uint32_t(std::is_lteq(Position)) << Lane;
  });
  forEachLane(Lanes.Ready,
              [&](unsigned Lane) { Warp[Lane].Result = Lanes.Ready; });
  Lanes.Converging &= ~Lanes.Ready;
  return true;
}

void Scheduler::poll(uintptr_t Address, uint64_t Value, unsigned Site) {
  // A thread that steps aside falls out of step with its warp, so it does that
  // only on good evidence.
  constexpr unsigned SureRepeats = 16, SurePolls = 4096;
  Thread &Own = *Running;
  if (std::array<uint64_t, 3> Seen = {Address, Value, Site}; Address)
    Own.Repeats =
        std::exchange(Own.LastPoll, Seen) == Seen ? Own.Repeats + 1 : 0;
  ++VainPolls;
  if (Own.Repeats < SureRepeats && ++Own.Polls < SurePolls)
    return;
  if (VainPolls > Plan.Patience)
    reportEndlessWait(Site, Address);
  Own.Polls = 0;
  HasWaited = true;
  suspend(&Block::Warp::Polling);
}

unsigned Scheduler::usersSite(const Thread &Of, unsigned Site) const {
  for (auto Caller = Of.Path.rbegin();
       Code.Sites[Site].is(protocol::InLibrary) && Caller != Of.Path.rend();
       ++Caller)
    Site = *Caller;
  return Site;
}

Actor Scheduler::actor(const Thread &Of, unsigned Site) const {
  return {Code.placeOf(usersSite(Of, Site)), Of.Home->Index, Of.Index};
}

Finding Scheduler::fault(const Thread &Of, unsigned Site, const char *Kind,
                         const std::string &What) const {
  Actor Guilty = actor(Of, Site);
  Finding Found{Verdict::Faults, Kind, {{}, What + ", in " + Guilty.name()}};
  Guilty.blame(Found);
  Found.IsFatal = true;
  return Found;
}

void Scheduler::reportDeadlock(Block &In) const {
  auto Stuck = std::ranges::find_if(In.Warps, &Block::Warp::Masked);
  const Thread *Warp = &In.Threads[(Stuck - In.Warps.begin()) * WarpSize];
  const Thread &First = Warp[std::countr_zero(Stuck->Masked)];
  uint32_t Absent =
      lanesThat(Warp, First.Mask & Stuck->Live, [&](const Thread &Each) {
        return !(Stuck->Masked >> Each.lane() & 1) ||
               Each.Wants != First.Wants || Each.Mask != First.Mask;
      });
  const Thread &Other = Warp[std::countr_zero(Absent)];
  Finding Found =
      fault(First, First.Path.back(), "unsatisfiable-mask",
            "the mask " + hexadecimal(First.Mask) + " names lane " +
                std::to_string(Other.lane()) + ", which never comes");
  Found.Notes.push_back(
      {actor(Other, Other.Path.back()).Where,
       "thread " + spellIndex(Other.Index) + " waits here instead, " +
           (Stuck->AtBarrier >> Other.lane() & 1
                ? "at a barrier that can never be passed"
                : "with the mask " + hexadecimal(Other.Mask))});
  throw std::move(Found);
}

void Scheduler::reportEndlessWait(unsigned Site, uintptr_t Address) const {
  const Thread &Own = *Running;
  // Only the block itself could end a wait on its shared memory.
  if (Address - protocol::SharedBase >= protocol::SharedBytes)
    throw uncheckable("its threads wait for the host, for another kernel, or "
                      "for ever",
                      actor(Own, Site).Where);
  for (const Thread &Each : Own.Home->Threads)
    if (Own.Home->Warps[Each.Rank / WarpSize].AtBarrier >> Each.lane() & 1) {
      Finding Found = fault(Each, Each.Path.back(), "unsatisfiable-barrier",
                            "this barrier can never be passed");
      Found.Notes.push_back(
          {actor(Own, Site).Where,
           "thread " + spellIndex(Own.Index) + " waits here for ever instead"});
      throw std::move(Found);
    }
  throw fault(Own, Site, "endless-wait",
              "this waits for a change that no thread will make");
}

} // namespace cuclid::verify

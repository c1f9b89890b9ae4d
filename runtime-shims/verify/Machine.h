// One run of the reference: what its accesses do, and what is wrong with them.
#ifndef CUCLID_VERIFY_MACHINE_H
#define CUCLID_VERIFY_MACHINE_H

#include "Memory.h"
#include "Scheduler.h"

namespace cuclid::verify {

/// All but the first also leave products unfused at times, and let the math
/// functions err as far as CUDA's may.
enum class Rounding { Usual, Unfused, Upward, Downward, Mixed };

struct RunPlan {
  Schedule Threads;
  Rounding Rounds = Rounding::Usual;
  unsigned RoundingSeed = 0;
  /// The addresses whose last writers are wanted, in ascending order.
  std::vector<uintptr_t> Watched;
  /// The run is given up after so many rounds of loops.
  uint64_t MostLoops = UINT64_MAX;
};

struct Printed {
  PrintCall Call;
  Actor By;
};

struct Writer {
  unsigned Site; ///< In the user's code.
  bool IsAtomic;
  uint64_t BlockRank;
  uint3 Block, Thread;
};

struct Outcome {
  std::optional<Finding> Stop; ///< Why it did not run to its end.
  std::optional<Finding> Flaw; ///< The first race or uninitialised read.
  std::vector<Printed> Output;
  std::vector<std::optional<Writer>> Writers; ///< Of the watched addresses.
  /// The first site through which a thread could learn who came before it.
  std::optional<unsigned> SeesOrderAt;
  bool AddsReals = false; ///< Atomically, so that order changes rounding.
  uint64_t Loops = 0;
  size_t BlocksInUse = 0; ///< In the heap, afterwards.
};

/// The parts of a launch that are the same in every run.
struct Subject {
  PendingLaunch &Launch;
  const Image &Code;
  const KernelImage &Kernel;
  Memory &Global;
  const void *const *Arguments;
  /// Is told how many blocks have been started.
  std::function<void(uint64_t)> Progress;
};

/// Runs the reference from the memory as it was before the launch.
Outcome runReference(const Subject &Of, const RunPlan &Plan);

/// What the functions in Hooks.cpp act on.
class Machine {
public:
  /// An address, and the pointer that it was computed from.
  struct Pointer {
    uintptr_t Address, Base;
  };

  Machine(const Subject &Of, const RunPlan &Plan);

  uint64_t load(Pointer From, unsigned Site);
  void store(Pointer To, uint64_t Bits, unsigned Site);
  void copy(Pointer To, Pointer From, size_t Size, unsigned Read,
            unsigned Write);
  void fill(Pointer To, char Byte, size_t Size, unsigned Site);
  /// Reads \p Size bytes of any memory, as a copy does.
  void read(Pointer From, void *To, size_t Size, unsigned Site, bool IsCopy);
  std::string readText(uintptr_t From, size_t Most, unsigned Site);

  /// Checks an access that is meant for one of the thread's own variables.
  void checkWithin(const Region &Variable, uintptr_t Address, size_t Size,
                   unsigned Site) const {
    size_t Offset = Address - Variable.Start;
    if (Offset > Variable.Size || Size > Variable.Size - Offset)
      failInLocal(Variable, Address, Size, Site);
  }

  void startThread();
  /// Under Rounding::Mixed, changes the mode now and then.
  void stirRounding() {
    if (Plan.Rounds == Rounding::Mixed && Noise() % 4 == 0)
      chooseRounding();
  }
  void seeOrder(unsigned Site) {
    if (!Result.SeesOrderAt)
      Result.SeesOrderAt = Threads.usersSite(*Threads.Running, Site);
  }
  [[noreturn]] void fail(unsigned Site, const char *Kind,
                         const std::string &What) const {
    throw Threads.fault(*Threads.Running, Site, Kind, What);
  }

  static inline Machine *Current = nullptr;

  const Subject &Of;
  const RunPlan &Plan;
  Outcome Result;
  /// Apart from the scheduler's, so that rounding leaves the order alone.
  std::minstd_rand Noise;
  uint64_t Clock = 0;
  unsigned BlocksAtGridSync = 0, GridSyncs = 0;

private:
  /// A shared variable, and where it is in a block's bytes.
  struct Window {
    size_t Start = 0, Size = 0;
    const Global *Holds = nullptr;
  };
  /// What an access is doing, for messages.
  struct Attempt {
    Pointer At;
    size_t Size;
    unsigned Site;
    bool Writes;
  };

  size_t layOutShared();
  void chooseRounding();
  void write(Pointer To, const void *From, size_t Size, unsigned Site);
  uint32_t enterLockStep(Pointer At, unsigned Site);
  void leaveLockStep(uint32_t Lanes, unsigned Site);
  size_t sharedOffset(const Attempt &Tried) const;
  void *localBytes(const Attempt &Tried) const;
  Buffer &globalBuffer(const Attempt &Tried);
  Buffer &findBuffer(const Attempt &Tried);
  Access accessBy(unsigned Site) const;

  // Faults.cpp has these.
  std::string describe(const Attempt &Tried) const;
  std::string sharedName(uintptr_t Address) const;
  void noteHazard(const Attempt &Tried, const Hazard &Found);
  [[noreturn]] void failOutside(const Attempt &Tried, const Buffer &Of,
                                const char *Whose) const;
  [[noreturn]] void failInShared(const Attempt &Tried) const;
  [[noreturn]] void failInLocal(const Region &Variable, uintptr_t Address,
                                size_t Size, unsigned Site) const;
  [[noreturn]] void failInGlobal(const Attempt &Tried);
  [[noreturn]] void failMisaligned(const Attempt &Tried,
                                   const std::string &Name) const;
  Buffer sharedAsBuffer(uintptr_t Address) const;

  const std::vector<Site> &Sites;
  std::vector<Window> Windows;
  std::vector<Buffer *> LastBuffers; ///< By site.
  uint64_t AtomicBefore = 0;
  /// Where Result.Flaw is, if it is an uninitialised read.
  uint64_t UnsetAddress = 0, UnsetBlock = 0;

public:
  Scheduler Threads;
};

inline bool isShared(uintptr_t Address) {
  return Address - protocol::SharedBase < protocol::SharedBytes;
}

} // namespace cuclid::verify

#endif

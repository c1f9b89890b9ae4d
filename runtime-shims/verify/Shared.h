// A block's shared memory, which knows who last wrote and read each byte.
//
// Two accesses race if one writes and nothing orders them. A barrier orders all
// threads, and any warp operation the lanes that take part. A flag or a lock
// orders two warps if, after the first access, that one has written an atomic
// or volatile location and the other has read one.
#ifndef CUCLID_VERIFY_SHARED_H
#define CUCLID_VERIFY_SHARED_H

#include "Image.h"

#include <array>
#include <memory>

namespace cuclid::verify {

constexpr unsigned WarpSize = 32;

/// What the threads of a block know of each other's progress.
class Clocks {
public:
  void startBlock(unsigned Threads);
  void passBarrier() { LastBarrier = ++Now; }
  void meet(unsigned Warp, uint32_t Lanes, bool IsWholeWarp);
  void release(unsigned Thread) { Warps[Thread / WarpSize].Released = ++Now; }
  void acquire(unsigned Thread) { Warps[Thread / WarpSize].Acquired = ++Now; }

  /// Whether what \p Earlier did at \p Time comes before all that \p Later
  /// does.
  bool isOrdered(unsigned Earlier, uint64_t Time, unsigned Later) const {
    return Time < LastBarrier || Earlier == Later ||
           isOrderedByWarps(Earlier, Time, Later);
  }

  /// Time goes on from block to block, which spares clearing the records.
  uint64_t Now = 0, BlockStart = 0, LastBarrier = 0;

private:
  struct Warp {
    uint64_t AllMet = 0, Released = 0, Acquired = 0;
    /// Up to when each lane has seen each other's accesses.
    std::array<std::array<uint64_t, WarpSize>, WarpSize> Seen{};
  };

  bool isOrderedByWarps(unsigned Earlier, uint64_t Time, unsigned Later) const;

  std::vector<Warp> Warps;
};

struct Access {
  uint64_t Time = 0;
  uint32_t Site = 0;
  uint16_t Thread = 0;
  uint16_t Flags = 0; ///< The site's.
};

/// What is wrong with an access.
struct Hazard {
  enum Kind { None, Uninitialised, AfterWrite, AfterRead } Is = None;
  Access Earlier;
};

class SharedMemory {
public:
  void resize(size_t Size);

  /// \p IsCopy allows some of the bytes to be unset, as padding is.
  Hazard read(size_t Offset, size_t Size, const Access &By, bool IsCopy);
  Hazard write(size_t Offset, const char *From, size_t Size, const Access &By);

  std::vector<char> Bytes;
  Clocks Time;

private:
  struct Record {
    Access Write, FirstRead, LastRead;
    bool HasManyWriters = false; ///< A reader may then be one of them.
  };

  template <class Function>
  void forEachRecord(size_t Offset, size_t Size, const Function &Visit);
  bool races(const Access &Earlier, const Access &Later) const;

  /// A word has one record, until its bytes are accessed apart.
  std::vector<Record> Words;
  std::vector<std::unique_ptr<std::array<Record, 4>>> SplitWords;
};

} // namespace cuclid::verify

#endif

#include "Shared.h"

#include <algorithm>
#include <cstring>

namespace cuclid::verify {

using namespace protocol;

void Clocks::startBlock(unsigned Threads) {
  Warps.resize((Threads + WarpSize - 1) / WarpSize);
  BlockStart = LastBarrier = ++Now;
}

void Clocks::meet(unsigned Index, uint32_t Lanes, bool IsWholeWarp) {
  Warp &In = Warps[Index];
  ++Now;
  if (IsWholeWarp) {
    In.AllMet = Now;
    return;
  }
  std::array<uint64_t, WarpSize> Joined{};
  for (unsigned Lane = 0; Lane < WarpSize; ++Lane)
    if (Lanes >> Lane & 1) {
      std::ranges::transform(Joined, In.Seen[Lane], Joined.begin(),
                             std::ranges::max);
      Joined[Lane] = Now;
    }
  for (unsigned Lane = 0; Lane < WarpSize; ++Lane)
    if (Lanes >> Lane & 1)
      In.Seen[Lane] = Joined;
}

bool Clocks::isOrderedByWarps(unsigned Earlier, uint64_t Time,
                              unsigned Later) const {
  const Warp &From = Warps[Earlier / WarpSize], &To = Warps[Later / WarpSize];
  if (&From == &To && (Time < To.AllMet ||
                       Time < To.Seen[Later % WarpSize][Earlier % WarpSize]))
    return true;
  return Time < From.Released && Time < To.Acquired;
}

void SharedMemory::resize(size_t Size) {
  Bytes.resize(Size + sizeof(uint64_t));
  Words.resize(Size / 4 + 1);
  SplitWords.resize(Words.size());
}

/// Calls \p Visit with each record of the range, its offset and its size.
template <class Function>
void SharedMemory::forEachRecord(size_t Offset, size_t Size,
                                 const Function &Visit) {
  for (size_t End = Offset + Size; Offset < End;) {
    Record &Word = Words[Offset / 4];
    auto &Split = SplitWords[Offset / 4];
    if (!Split && Offset % 4 == 0 && Offset + 4 <= End) {
      Visit(Word, Offset, 4);
      Offset += 4;
      continue;
    }
    if (!Split)
      Split = std::make_unique<std::array<Record, 4>>(
          std::array{Word, Word, Word, Word});
    Visit((*Split)[Offset % 4], Offset, 1);
    ++Offset;
  }
}

bool SharedMemory::races(const Access &Earlier, const Access &Later) const {
  constexpr unsigned Deliberate = IsVolatile | IsAtomic;
  return !Time.isOrdered(Earlier.Thread, Earlier.Time, Later.Thread) &&
         !(Earlier.Flags & Deliberate && Later.Flags & Deliberate);
}

/// Loops of compare-and-swap, and guards of atomicMax, read the cell first.
static bool toleratesReads(const Access &Write) {
  return (Write.Flags & (IsAtomic | Counts)) == IsAtomic;
}

Hazard SharedMemory::read(size_t Offset, size_t Size, const Access &By,
                          bool IsCopy) {
  Hazard Found;
  size_t Unset = 0;
  forEachRecord(Offset, Size, [&](Record &Last, size_t, size_t Length) {
    if (Last.Write.Time < Time.BlockStart)
      Unset += Length;
    else if (races(Last.Write, By) && !toleratesReads(Last.Write) &&
             !Last.HasManyWriters)
      Found = {Hazard::AfterWrite, Last.Write};
    if (By.Flags & IsAtomic)
      return;
    if (Last.FirstRead.Time < Time.LastBarrier)
      Last.FirstRead = By;
    Last.LastRead = By;
  });
  if (IsCopy ? Unset == Size : Unset > 0)
    return {Hazard::Uninitialised};
  return Found;
}

Hazard SharedMemory::write(size_t Offset, const char *From, size_t Size,
                           const Access &By) {
  Hazard Found;
  forEachRecord(Offset, Size, [&](Record &Last, size_t At, size_t Length) {
    // Many threads may store the same value, as to a flag.
    if (Last.Write.Time >= Time.BlockStart &&
        std::equal(&Bytes[At], &Bytes[At + Length], From + (At - Offset))) {
      Last.HasManyWriters |= races(Last.Write, By);
      return;
    }
    if (races(Last.Write, By))
      Found = {Hazard::AfterWrite, Last.Write};
    for (const Access &Read : {Last.FirstRead, Last.LastRead})
      if (races(Read, By) && !toleratesReads(By))
        Found = {Hazard::AfterRead, Read};
    Last.Write = By;
    Last.HasManyWriters = false;
  });
  std::memmove(&Bytes[Offset], From, Size);
  return Found;
}

} // namespace cuclid::verify

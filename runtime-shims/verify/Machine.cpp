#include "Machine.h"

#include <algorithm>
#include <cfenv>
#include <cstring>

namespace cuclid::verify {

using namespace protocol;

namespace {

/// Faster than the library's, for the sizes of numbers.
void copyBytes(void *To, const void *From, size_t Size) {
  if (Size == 4)
    std::memcpy(To, From, 4);
  else if (Size == 8)
    std::memcpy(To, From, 8);
  else
    std::memmove(To, From, Size);
}

} // namespace

Outcome runReference(const Subject &Of, const RunPlan &Plan) {
  Of.Global.reset();
  Machine Run(Of, Plan);
  Machine::Current = &Run;
  try {
    Run.Threads.run(
        [&] {
          Run.startThread();
          Of.Kernel.Entry(Of.Arguments);
        },
        Of.Progress);
  } catch (Finding &Stopped) {
    Run.Result.Stop = std::move(Stopped);
  }
  Run.Result.BlocksInUse = Of.Global.blocksInUse();
  return std::move(Run.Result);
}

Machine::Machine(const Subject &Of, const RunPlan &Plan)
    : Of(Of), Plan(Plan), Noise(Plan.RoundingSeed * 7919 + 1),
      Sites(Of.Code.Sites), LastBuffers(Sites.size()),
      Threads(Of.Launch, Of.Code, Of.Kernel, Plan.Threads, layOutShared()) {
  Result.Writers.resize(Plan.Watched.size());
}

/// Returns the size of a block's shared memory.
size_t Machine::layOutShared() {
  Windows = {{0, Of.Launch.SharedBytes}};
  size_t End = Of.Launch.SharedBytes;
  for (size_t Index : Of.Kernel.Globals) {
    const Global &Each = Of.Code.Globals[Index];
    if (!Each.Window)
      continue;
    Windows.resize(std::max(Windows.size(), *Each.Window + 1));
    Window &Own = Windows[*Each.Window];
    if (*Each.Window) {
      Own = {(End + 15) / 16 * 16, Each.Size};
      End = Own.Start + Own.Size;
    }
    Own.Holds = &Each;
  }
  return End;
}

void Machine::startThread() {
  Threads.Running->Variables.clear();
  if (Plan.Rounds > Rounding::Unfused)
    chooseRounding();
}

void Machine::chooseRounding() {
  bool GoesUp = Plan.Rounds == Rounding::Mixed
                    ? Noise() & 64
                    : Plan.Rounds == Rounding::Upward;
  std::fesetround(GoesUp ? FE_UPWARD : FE_DOWNWARD);
}

Access Machine::accessBy(unsigned Site) const {
  const Thread &Own = *Threads.Running;
  const verify::Site &At = Sites[Site];
  return {Own.Home->Shared.Time.Now,
          At.is(InLibrary) ? Threads.usersSite(Own, Site) : Site,
          uint16_t(Own.Rank), uint16_t(At.Flags)};
}

inline size_t Machine::sharedOffset(const Attempt &Tried) const {
  size_t Index = (Tried.At.Address - SharedBase) / WindowBytes;
  size_t Offset = Tried.At.Address % WindowBytes - WindowBytes / 2;
  if (Index >= Windows.size() || Offset >= Windows[Index].Size ||
      Tried.Size > Windows[Index].Size - Offset)
    failInShared(Tried);
  if (Offset & (Sites[Tried.Site].Alignment - 1))
    failMisaligned(Tried, sharedName(Tried.At.Address));
  return Windows[Index].Start + Offset;
}

void *Machine::localBytes(const Attempt &Tried) const {
  auto [Address, Base] = Tried.At;
  if (Sites[Tried.Site].is(IsOwn))
    return reinterpret_cast<void *>(Address);
  Thread &Own = *Threads.Running;
  auto Find = [&](uintptr_t Wanted) {
    // A pointer that has been stepped along may have only just left it.
    auto Holds = [&](const Region &Each) {
      return Wanted - Each.Start < Each.Size + VariableGap;
    };
    if (Own.LastVariable >= Own.Variables.size() ||
        !Holds(Own.Variables[Own.LastVariable]))
      Own.LastVariable =
          std::ranges::find_if(Own.Variables, Holds) - Own.Variables.begin();
    return Own.LastVariable < Own.Variables.size();
  };
  if (!(Find(Base) && Own.Variables[Own.LastVariable].holds(Base)) &&
      !Find(Address))
    fail(Tried.Site, "out-of-bounds",
         "out-of-bounds " + describe(Tried) + " " + hexadecimal(Address) +
             ", which is in no local variable that still exists");
  checkWithin(Own.Variables[Own.LastVariable], Address, Tried.Size, Tried.Site);
  return reinterpret_cast<void *>(Address);
}

inline Buffer &Machine::globalBuffer(const Attempt &Tried) {
  auto [Address, Base] = Tried.At;
  Buffer *In = LastBuffers[Tried.Site];
  if (!In || !In->holds(Address, Tried.Size) || !In->Range.holds(Base))
    In = LastBuffers[Tried.Site] = &findBuffer(Tried);
  if (Address & (Sites[Tried.Site].Alignment - 1) && In->Is != Buffer::Constant)
    failMisaligned(Tried, In->nameAt(Address - In->Range.Start, 0));
  return *In;
}

Buffer &Machine::findBuffer(const Attempt &Tried) {
  Buffer *In = Of.Global.find(Tried.At.Address);
  if (!In || !In->holds(Tried.At.Address, Tried.Size))
    failInGlobal(Tried);
  // An overrun can land in another allocation. A pointer to the very start of
  // one may also be the end of the one before, and a pointer to no allocation
  // may be one that the program has moved on purpose.
  const Buffer *Meant = Of.Global.find(Tried.At.Base);
  if (Meant && Meant != In && Tried.At.Base != In->Range.Start + In->Range.Size)
    failInGlobal(Tried);
  return *In;
}

void Machine::read(Pointer From, void *To, size_t Size, unsigned Site,
                   bool IsCopy) {
  Thread &Own = *Threads.Running;
  Attempt Tried{From, Size, Site, Sites[Site].is(IsAtomic)};
  if (isShared(From.Address)) {
    SharedMemory &Shared = Own.Home->Shared;
    size_t Offset = sharedOffset(Tried);
    copyBytes(To, &Shared.Bytes[Offset], Size);
    if (Hazard Found = Shared.read(Offset, Size, accessBy(Site), IsCopy);
        Found.Is)
      noteHazard(Tried, Found);
  } else if (Own.Stack.holds(From.Address)) {
    copyBytes(To, localBytes(Tried), Size);
  } else {
    Buffer &In = globalBuffer(Tried);
    In.IsRead = true;
    copyBytes(To, In.Bytes + (From.Address - In.Range.Start), Size);
  }
}

void Machine::write(Pointer To, const void *From, size_t Size, unsigned Site) {
  Thread &Own = *Threads.Running;
  Attempt Tried{To, Size, Site, true};
  if (isShared(To.Address)) {
    if (Hazard Found = Own.Home->Shared.write(sharedOffset(Tried),
                                              static_cast<const char *>(From),
                                              Size, accessBy(Site));
        Found.Is)
      noteHazard(Tried, Found);
    return;
  }
  if (Own.Stack.holds(To.Address))
    return copyBytes(localBytes(Tried), From, Size);
  Buffer &In = globalBuffer(Tried);
  if (In.Is == Buffer::Constant)
    fail(Site, "write-to-constant", describe(Tried) + " a constant");
  copyBytes(Of.Global.write(In, To.Address - In.Range.Start, Size, Site), From,
            Size);
  for (auto Watched = std::ranges::lower_bound(Plan.Watched, To.Address);
       Watched != Plan.Watched.end() && *Watched - To.Address < Size; ++Watched)
    Result.Writers[Watched - Plan.Watched.begin()] = {
        Threads.usersSite(Own, Site), Sites[Site].is(IsAtomic), Own.Home->Rank,
        Own.Home->Index, Own.Index};
}

/// Code from before __syncwarp counts on a warp doing each volatile access to
/// shared memory together. Returns the lanes that do.
uint32_t Machine::enterLockStep(Pointer At, unsigned Site) {
  if (!isShared(At.Address))
    return 0;
  uint32_t Lanes = Threads.converge(Site);
  leaveLockStep(Lanes, Site);
  return Lanes;
}

void Machine::leaveLockStep(uint32_t Lanes, unsigned Site) {
  if (Lanes)
    Threads.meet(Sync, Lanes, 0, 0, Site);
}

uint64_t Machine::load(Pointer From, unsigned Site) {
  const verify::Site &At = Sites[Site];
  uint64_t Bits = 0;
  if (!At.is(IsVolatile | IsAtomic) ||
      Threads.Running->Stack.holds(From.Address)) {
    read(From, &Bits, At.Size, Site, false);
    stirRounding();
    return Bits;
  }
  Thread &Own = *Threads.Running;
  if (At.is(IsAtomic))
    Threads.mayPreempt();
  uint32_t Lanes = At.is(IsVolatile) ? enterLockStep(From, Site) : 0;
  if (At.is(IsVolatile | Observes))
    Own.Home->Shared.Time.acquire(Own.Rank);
  read(From, &Bits, At.Size, Site, false);
  leaveLockStep(Lanes, Site);
  if (At.is(IsVolatile | Observes) || !At.is(Counts))
    seeOrder(Site);
  if (At.is(IsVolatile))
    Threads.poll(From.Address, Bits, Site);
  return AtomicBefore = Bits;
}

void Machine::store(Pointer To, uint64_t Bits, unsigned Site) {
  const verify::Site &At = Sites[Site];
  Thread &Own = *Threads.Running;
  if (Own.Stack.holds(To.Address))
    return write(To, &Bits, At.Size, Site);
  if (!At.is(IsAtomic) && !isShared(To.Address))
    Threads.mayPreempt();
  uint32_t Lanes = At.is(IsVolatile) ? enterLockStep(To, Site) : 0;
  write(To, &Bits, At.Size, Site);
  if (At.is(IsVolatile | IsAtomic))
    Own.Home->Shared.Time.release(Own.Rank);
  leaveLockStep(Lanes, Site);
  if (At.is(IsAtomic))
    Result.AddsReals |= At.Pattern[0] == 'f' || At.Pattern[0] == 'd';
  if (At.is(Observes) && Bits == AtomicBefore)
    Threads.poll(To.Address, Bits, Site);
  else
    Threads.progress();
}

void Machine::copy(Pointer To, Pointer From, size_t Size, unsigned Read,
                   unsigned Write) {
  bool IsVolatileCopy =
      Sites[Read].is(IsVolatile) || Sites[Write].is(IsVolatile);
  std::array<char, 256> Piece;
  // From the end if it is memmove's, and would overwrite what is yet to be
  // read.
  bool IsBackward = To.Address - From.Address < Size;
  size_t Pieces = (Size + Piece.size() - 1) / Piece.size();
  for (size_t Step = 0; Step < Pieces; ++Step) {
    size_t At = (IsBackward ? Pieces - 1 - Step : Step) * Piece.size();
    size_t Length = std::min(Piece.size(), Size - At);
    uint32_t Lanes = IsVolatileCopy ? enterLockStep(From, Read) : 0;
    read({From.Address + At, From.Base}, Piece.data(), Length, Read, true);
    leaveLockStep(Lanes, Read);
    Lanes = IsVolatileCopy ? enterLockStep(To, Write) : 0;
    write({To.Address + At, To.Base}, Piece.data(), Length, Write);
    leaveLockStep(Lanes, Write);
  }
  if (IsVolatileCopy && !Threads.Running->Stack.holds(From.Address)) {
    seeOrder(Read);
    Threads.poll(From.Address, 0, Read);
  }
}

void Machine::fill(Pointer To, char Byte, size_t Size, unsigned Site) {
  std::array<char, 256> Piece;
  Piece.fill(Byte);
  for (size_t At = 0; At < Size; At += Piece.size())
    write({To.Address + At, To.Base}, Piece.data(),
          std::min(Piece.size(), Size - At), Site);
}

std::string Machine::readText(uintptr_t From, size_t Most, unsigned Site) {
  std::string Text;
  for (char Letter = 0; Text.size() < Most; Text += Letter) {
    read({From + Text.size(), From}, &Letter, 1, Site, false);
    if (!Letter)
      break;
  }
  return Text;
}

} // namespace cuclid::verify

#include "Visit.h"

#include "Arguments.h"
#include "Runtime.h"

#include <cstring>

namespace cuclid {

bool leaps(const Launch &Item, const Entry &Code) {
  constexpr uint64_t MostElementBytes = 16,
                     Least = MoatBytes / MostElementBytes;
  if (!runtime().Memory.replicableCount())
    return false;
  for (const Arg &Each : Code.Args)
    for (size_t Word = 0; Each.Strides && Word < Each.Size / 8; ++Word) {
      uint64_t Count = 0;
      std::memcpy(&Count, static_cast<char *>(Item.Args[Each.Index]) + 8 * Word,
                  8);
      if (Each.Strides >> std::min<size_t>(Word, Arg::LastStride) & 1 &&
          std::min(Count, -Count) >= Least)
        return true;
    }
  return false;
}

Visit::Visit(Stream &In, const Launch &Item, LoadedKernel &Loaded,
             const Entry &Code)
    : In(In), Managed(In.Owner.Managed),
      HasAtomics(Code.Traits & Entry::HasAtomics),
      IsContained(Code.Traits & Entry::IsContained && !leaps(Item, Code)) {
  for (const Arg &Each : Code.Args)
    if (IsContained)
      IsContained = note(pointerOf(Each, Item, Loaded, In.Owner), Each);
  if (!IsContained)
    Stops.clear();
  if (!Stops.empty() && wantsReplicas(Item.Stub))
    for (Stop &Each : Stops)
      Each.Stand = Managed.find(*Each.Memory, Each.Stores.Grain);
  // A block that is launched again and again is at work, not signalling.
  if (volume(Item.Grid) == 1 &&
      (volume(Item.Block) == 1 || !Managed.storedLast(Payer)))
    for (const Stop &Each : Stops)
      MaySignal |= Each.Stores.Grain != 0;
  for (const Stop &Each : Stops)
    MaySignal |= Each.Stand &&
                 Each.Stand->Owed.mustPrecede(Each.Stores, Payer->IsFamiliar);
  if (!IsContained || (HasAtomics && usesAnyInPlace()))
    Managed.followAtomics(In);
}

bool Visit::hasReplicas() const {
  return std::any_of(Stops.begin(), Stops.end(),
                     [](const Stop &Each) { return Each.Stand; });
}

bool Visit::usesAnyInPlace() const {
  return std::any_of(Stops.begin(), Stops.end(),
                     [](const Stop &Each) { return !Each.Stand; });
}

/// Returns false if there is no telling what the kernel reaches through it.
bool Visit::note(const void *Pointer, const Arg &Passed) {
  if (!Pointer)
    return true;
  const Allocation *Memory = runtime().Memory.findOrEnd(Pointer);
  if (!Memory)
    return false;
  if (!Memory->IsReplicable) {
    MaySignal |= Passed.Size && Memory->isOnHost();
    return true;
  }
  auto Known = std::find_if(Stops.begin(), Stops.end(), [&](const Stop &Each) {
    return Each.Memory == Memory;
  });
  if (Known == Stops.end())
    Known = Stops.insert(Known, {Memory});
  if (Passed.Size)
    Known->Stores.add({Passed.Size, Passed.IsFlag, !Passed.IsFlag});
  return true;
}

bool Visit::wantsReplicas(const void *Stub) {
  if (!Managed.canServe(In))
    return false;
  Payer = &Managed.accountOf(Stub);
  if (runtime().Replicating == Use::Always)
    return true;
  if (std::vector<Marker> &Timed = Payer->Timed;
      Timed.size() == 2 && statusOf(Timed[1]) <= CL_COMPLETE) {
    Payer->Policy.learn(durationOf(Timed[0]), durationOf(Timed[1]));
    Timed.clear();
  }
  size_t Bytes = 0;
  for (const Stop &Each : Stops)
    Bytes += Each.Memory->Size;
  const Placement::Choice Chosen =
      Payer->Policy.choose(Replicas::crossing(Bytes));
  IsTimed = Chosen.IsTimed;
  return Chosen.HasReplicas;
}

const void *Visit::redirect(const void *Pointer) const {
  for (const Stop &Each : Stops)
    if (Each.Stand && Each.Memory->holds(Pointer, 0))
      return Each.Stand->Copy->Address + Each.Memory->offsetOf(Pointer);
  return Pointer;
}

void Visit::begin(cl_command_queue Queue) const {
  if (!IsContained || MaySignal || usesAnyInPlace())
    Managed.settle(In, Queue);
  if (!IsContained)
    Managed.outdateAll();
  for (const Stop &Each : Stops) {
    if (Each.Stand)
      Managed.refresh(Queue, *Each.Stand, Payer);
    if (Each.Stores.Grain && Each.Stand)
      Managed.noteStores(In, *Each.Stand, Each.Stores, *Payer, HasAtomics);
    else if (Each.Stores.Grain)
      Managed.outdate(*Each.Memory, {0, Each.Memory->Size});
  }
}

} // namespace cuclid

// The messages about faulty accesses.
#include "Machine.h"
#include "Reach.h"

namespace cuclid::verify {

using namespace protocol;

std::string Machine::describe(const Attempt &Tried) const {
  return std::string(Sites[Tried.Site].is(IsAtomic) ? "atomic update"
                     : Tried.Writes                 ? "write"
                                                    : "read") +
         " of " + counted(Tried.Size, "byte") + " at";
}

/// The shared variable nearest \p Address, in the form that can name its parts.
Buffer Machine::sharedAsBuffer(uintptr_t Address) const {
  size_t Index = (Address - SharedBase) / WindowBytes;
  Window Nearest = Index < Windows.size() ? Windows[Index] : Window();
  Buffer Variable{
      Buffer::Allocation,
      {SharedBase + Index * WindowBytes + WindowBytes / 2, Nearest.Size}};
  if (Nearest.Holds && Nearest.Holds->Declared) {
    const auto &[Name, Declared] = *Nearest.Holds->Declared;
    bool IsDynamic = Index == 0;
    Variable.Views = {
        {Name, "", IsDynamic ? Declared->Element : Declared, 0, IsDynamic}};
  }
  return Variable;
}

std::string Machine::sharedName(uintptr_t Address) const {
  Buffer Variable = sharedAsBuffer(Address);
  return Variable.nameAt(ptrdiff_t(Address - Variable.Range.Start));
}

void Machine::noteHazard(const Attempt &Tried, const Hazard &Found) {
  // What looked unset in this order was written too late by another thread.
  bool IsRace = Found.Is != Hazard::Uninitialised;
  bool Explains = IsRace && Result.Flaw && Tried.At.Address == UnsetAddress &&
                  Threads.Running->Home->Rank == UnsetBlock;
  if (Result.Flaw && !Explains)
    return;
  const Thread &Own = *Threads.Running;
  UnsetAddress = IsRace ? 0 : Tried.At.Address;
  UnsetBlock = Own.Home->Rank;
  std::string Name = sharedName(Tried.At.Address);
  if (!IsRace) {
    Result.Flaw = Threads.fault(Own, Tried.Site, "uninitialised-read",
                                "read of uninitialised shared memory, " + Name);
  } else {
    Result.Flaw = Threads.fault(Own, Tried.Site, "race",
                                "race in shared memory: " + Name + " is " +
                                    (Tried.Writes ? "written" : "read") +
                                    " without a barrier");
    Result.Flaw->Notes.push_back(
        {Of.Code.placeOf(Found.Earlier.Site),
         "thread " + spellIndex(Own.Home->Threads[Found.Earlier.Thread].Index) +
             (Found.Is == Hazard::AfterRead ? " reads" : " writes") +
             " it here"});
  }
  Result.Flaw->Facts["element"] = Name;
  Result.Flaw->IsFatal = false;
}

void Machine::failOutside(const Attempt &Tried, const Buffer &In,
                          const char *Whose) const {
  auto Offset = ptrdiff_t(Tried.At.Address - In.Range.Start);
  std::string Name = In.nameAt(Offset, 0);
  std::string Size =
      std::string(Whose) + " of " + counted(In.Range.Size, "byte");
  Finding Found = Threads.fault(
      *Threads.Running, Tried.Site, "out-of-bounds",
      "out-of-bounds " + describe(Tried) + " " + Name + ", " +
          (Offset < 0 ? "before the start of " : "past the end of ") + Size);
  Found.Facts["element"] = Name;
  throw std::move(Found);
}

void Machine::failInShared(const Attempt &Tried) const {
  // A far overrun leaves the variable's window.
  uintptr_t Meant = isShared(Tried.At.Base) ? Tried.At.Base : Tried.At.Address;
  failOutside(Tried, sharedAsBuffer(Meant),
              Meant - SharedBase < WindowBytes ? "dynamic shared memory"
                                               : "a shared variable");
}

void Machine::failInLocal(const Region &Variable, uintptr_t Address,
                          size_t Size, unsigned Site) const {
  fail(Site, "out-of-bounds",
       "out-of-bounds access of " + counted(Size, "byte") + " at offset " +
           std::to_string(ptrdiff_t(Address - Variable.Start)) +
           " of a local variable of " + counted(Variable.Size, "byte"));
}

void Machine::failInGlobal(const Attempt &Tried) {
  auto [Address, Base] = Tried.At;
  if (Threads.Running->Stack.holds(Base))
    localBytes(Tried);
  if (isShared(Base))
    failInShared(Tried);
  if (NoVariable.holds(Address))
    throw uncheckable("it uses a variable that the translation does not have",
                      Threads.actor(*Threads.Running, Tried.Site).Where);
  const Buffer *Meant = Of.Global.find(Base);
  bool IsFreed = Meant ? Meant->Limit != Meant->Range.Size
                       : Of.Launch.freedAt(Address) || Of.Launch.freedAt(Base);
  if (IsFreed)
    fail(Tried.Site, "use-after-free",
         "use after free: " + describe(Tried) + " " + hexadecimal(Address) +
             ", in memory that has been freed");
  // A pointer that has been stepped along may have only just left its buffer.
  constexpr size_t Near = 256;
  for (size_t Back = 1; !Meant && Back <= Near && Back < Base; Back *= 2)
    Meant =
        Of.Launch.heap().holds(Base) ? nullptr : Of.Global.find(Base - Back);
  if (Meant)
    failOutside(Tried, *Meant,
                Meant->Is == Buffer::Constant ? "a constant" : "an allocation");
  if (Of.Launch.heap().holds(Address))
    fail(Tried.Site, "use-after-free",
         "use after free: " + describe(Tried) + " " + hexadecimal(Address) +
             ", in the device's heap but in no block that is in use");
  fail(Tried.Site, "out-of-bounds",
       "out-of-bounds " + describe(Tried) + " " + hexadecimal(Address) +
           (Base < Near * Near ? ", through a null pointer"
                               : ", which is not in the device's memory"));
}

void Machine::failMisaligned(const Attempt &Tried,
                             const std::string &Name) const {
  unsigned Needed = Sites[Tried.Site].Alignment;
  fail(Tried.Site, "misaligned",
       "misaligned " + describe(Tried) + " " + Name + ", which is " +
           counted(Tried.At.Address % Needed, "byte") + " past a multiple of " +
           std::to_string(Needed));
}

} // namespace cuclid::verify

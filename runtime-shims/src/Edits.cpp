#include "Edits.h"

#include "Agreement.h"
#include "Runtime.h"

#include <algorithm>

namespace cuclid {
using namespace text;
namespace {

/// Larger variables are left with the first value that they were translated
/// with, so that programs start without reading them.
constexpr size_t MaxTwinBytes = 16 << 20;

/// The entry whose arguments the portable text has.
const Entry &portableEntry(const Kernel &Of) { return Of.Entries[0]; }

template <class Row>
auto findLinkName(std::vector<Row> &Rows, std::string_view Name) {
  return std::find_if(Rows.begin(), Rows.end(),
                      [&](const Row &Each) { return Each.LinkName == Name; });
}

bool hasLoop(const Definition &Kernel, const KernelText &In) {
  for (const Definition *Each : In.reached(Kernel))
    for (Word W : Each->Tokens)
      if (isAmong(W, {"for", "while", "goto"}))
        return true;
  return false;
}

unsigned launchBoundOf(const Definition &Kernel) {
  Cursor Rest(Kernel.Tokens);
  return Rest.take("CUCLID_BOUNDS")
             ? std::strtoul(std::string(Rest.peek(1)).c_str(), nullptr, 0)
             : 0;
}

} // namespace

HostSide::HostSide(List<Binding> Bindings, List<Fact> Facts)
    : Bindings(Bindings), Facts(Facts) {
  for (const Binding &Bound : Bindings)
    if (const size_t Size = Bound.Typed.Bytes; Size && Size <= MaxTwinBytes) {
      const auto *Begin = static_cast<const unsigned char *>(Bound.Host);
      const unsigned char *End = Begin + Size;
      while (End != Begin && !End[-1])
        --End;
      Initial[Bound.Host].assign(Begin, End);
    }
}

EditedModule::EditedModule(const Module &Translated,
                           const std::vector<const HostSide *> &Files)
    : Code(Translated), Translated(Translated),
      Portable(Translated.Text[unsigned(Target::Portable)]),
      Kernels(Translated.Kernels.begin(), Translated.Kernels.end()),
      States(Kernels.size()),
      Variables(Translated.Variables.begin(), Translated.Variables.end()) {
  for (const HostSide *File : Files) {
    for (const Binding &Bound : File->Bindings)
      adopt(Bound, *File);
    for (const Fact &Shared : File->Facts)
      if (Shared.Name) // A list ends with an empty row.
        adopt(Shared);
  }
  for (size_t Index = 0; Index < Kernels.size(); ++Index)
    review(Index);
  Code.Kernels = {Kernels.data(), Kernels.size()};
  Code.Variables = {Variables.data(), Variables.size()};
}

void EditedModule::adopt(const Binding &Bound, const HostSide &File) {
  if (!Bound.Typed.Host)
    return;
  if (!Bound.Typed.Bytes) {
    const size_t Index =
        findLinkName(Kernels, Bound.LinkName) - Kernels.begin();
    if (Index == Kernels.size()) {
      Kernel &Added = Kernels.emplace_back();
      Added.LinkName = Added.Name = Bound.LinkName;
      States.emplace_back();
    }
    States[Index].Stub = &Bound;
    return;
  }
  auto Found = findLinkName(Variables, Bound.LinkName);
  if (Found == Variables.end())
    return;
  VariableTypes[Found - Variables.begin()] = Bound.Typed.Types[0];
  Found->Size = Bound.Typed.Bytes;
  Found->Initial.Size = std::min(Found->Initial.Size, Found->Size);
  if (auto Bytes = File.Initial.find(Bound.Host); Bytes != File.Initial.end()) {
    const auto &Kept = InitialValues.emplace_back(Bytes->second);
    Found->Initial = {Kept.data(), Kept.size()};
  }
}

void EditedModule::adopt(Fact Shared) {
  for (const Renaming &Each : Translated.Edits->Renamed)
    if (std::string_view(Each.OnHost) == Shared.Name) {
      Shared.Name = Each.InText;
      break;
    }
  if (!Shared.Name)
    return;
  const Fact::Measure &Now = Shared.OnHost, &Then = Shared.AsTranslated;
  IsInDoubt |= Now.Number != Then.Number || Now.Size != Then.Size ||
               Now.Kind != Then.Kind;
  Facts.push_back(Shared);
}

void EditedModule::review(size_t Index) {
  Kernel &Row = Kernels[Index];
  State &Now = States[Index];
  const Original *Was = Index < Translated.Kernels.Size
                            ? &Translated.Edits->Kernels[Index]
                            : nullptr;
  const char *Name = Was ? Was->Name : Row.Name;
  Now.Text = Portable.find(Name);
  if (!Now.Text || Now.Text->Kind != Definition::Kernel) {
    Now.Fault = std::string("its .cl file has no kernel named ") + Name;
    return;
  }
  Now.IsEdited = !Was || Portable.fingerprint(*Now.Text) != Was->Fingerprint;
  if (Now.Stub)
    Now.Fault = matchParameters(Index);
  if (!Now.IsEdited)
    return;

  IsInDoubt = true;
  Now.Barriers = barrierShapeOf(*Now.Text, Portable);
  Entry Only{};
  Only.For = Only.Text = Target::Portable;
  Only.Name = Name;
  Only.Args = {Now.Args.data(), Now.Args.size()};
  Only.LocalBytes = Was ? portableEntry(Row).LocalBytes : 0;
  Now.Entries.push_back(Only);
  // The native target builds some kernels from the portable text too.
  Only.For = Target::Native;
  for (const Entry &Each : Row.Entries)
    if (Each.For == Target::Native &&
        (Each.Text == Target::Portable || Each.Traits & Entry::OnlyFuses))
      Now.Entries.push_back(Only);
  Row.Entries = {Now.Entries.data(), Now.Entries.size()};
  Row.MaxThreads = launchBoundOf(*Now.Text);
  if (runtime().Verbose)
    report(std::string(Row.Name) + " of " + Code.Name +
           " was edited, so its portable text runs on every device");
}

/// What the runtime passes for a parameter that the stub does not have: what
/// one of that name was translated for, in this kernel or else in another.
std::optional<Arg> EditedModule::suppliedArgument(size_t Index,
                                                  const Parameter &Wanted) {
  if (Wanted.IsLocal)
    return Arg{ArgKind::DynamicShared};
  if (Wanted.TypeName == "cuclid_log")
    return Arg{ArgKind::Log};
  if (Wanted.TypeName == "cuclid_heap")
    return Arg{ArgKind::Heap};
  const size_t Count = Translated.Kernels.Size;
  for (size_t Tried = 0; Tried < Count; ++Tried) {
    const size_t Other = (Index + Tried) % Count;
    const Words Names = wordsOf(Translated.Edits->Kernels[Other].Supplied);
    Cursor Next(Names);
    for (const Arg &Each : portableEntry(Translated.Kernels[Other]).Args)
      if (isSupplied(Each.Kind) && Next.take() == Wanted.Name)
        return Each;
  }
  return std::nullopt;
}

/// Fills in the kernel's arguments, or says why there are none to pass.
std::string EditedModule::matchParameters(size_t Index) {
  State &Now = States[Index];
  const List<HostType> Given = Now.Stub->Typed.Types;
  const std::vector<Parameter> Taken = parametersOf(*Now.Text, Portable);
  List<Arg> Was;
  if (Index < Translated.Kernels.Size)
    Was = portableEntry(Translated.Kernels[Index]).Args;
  const size_t OwnCount =
      Now.IsEdited ? std::min(Given.Size, Taken.size())
                   : std::count_if(Was.begin(), Was.end(), [](const Arg &Each) {
                       return !isSupplied(Each.Kind);
                     });
  const std::string Passes = "the host passes " + std::to_string(Given.Size) +
                             (Given.Size == 1 ? " argument" : " arguments");
  if (OwnCount != Given.Size)
    return Passes + ", but the kernel takes " + std::to_string(OwnCount);
  const bool TakesCopies =
      std::any_of(Was.begin(), Was.end(), [](const Arg &Each) {
        return Each.Kind == ArgKind::Indirect;
      });

  for (const Parameter &Each : Taken) {
    const unsigned Position = Now.Args.size();
    std::string Named = "the parameter '" + std::string(Each.Name) + "'";
    std::string Difference;
    if (Position >= OwnCount) {
      const std::optional<Arg> Supplied = suppliedArgument(Index, Each);
      if (!Supplied)
        return Named.insert(0, Passes + ", and none for ");
      Now.Args.push_back(*Supplied);
      if (Supplied->Kind == ArgKind::Variable &&
          VariableTypes.count(Supplied->Index))
        Difference = differenceOf(Each, VariableTypes[Supplied->Index]);
    } else {
      const HostType &Type = Given[Position];
      ArgKind Kind = ArgKind::Value;
      if (Each.Type.Kind == Sort::Pointer)
        Kind = TakesCopies && Type.Kind == Sort::Other ? ArgKind::Indirect
                                                       : ArgKind::Pointer;
      Now.Args.push_back({Kind, Position, unsigned(Type.Size)});
      if (Kind != ArgKind::Indirect)
        Difference = differenceOf(Each, Type);
      if (Kind == ArgKind::Indirect || !Each.Type.Size) {
        IsInDoubt |= !Now.IsEdited && Type.Size != Was[Position].Size;
        Facts.push_back({Fact::Struct,
                         TypeNames.emplace_back(Each.TypeName).c_str(),
                         nullptr,
                         {0, Type.Size, Sort::Other}});
      }
    }
    if (!Difference.empty())
      return Named.append(" is ").append(Difference);
  }
  return "";
}

std::string EditedModule::objection(size_t Index, const Device &On,
                                    dim3 Block) {
  constexpr const char *Mend = "; edit both sides alike";
  State &Now = States[Index];
  if (!Now.Fault.empty())
    return Now.Fault + Mend;
  if (IsInDoubt)
    Disagreement = findDisagreement(On, Code, Facts);
  IsInDoubt = false;
  if (!Disagreement.empty())
    return Disagreement + Mend;
  if (!Now.IsEdited)
    return "";

  const std::string Lost = "it was edited, so only its portable text can run, ";
  const size_t Threads = size_t(Block.x) * Block.y * Block.z;
  if (const unsigned Row = Kernels[Index].RowMultiple; Row > 1 && Block.x % Row)
    return Lost + "and that needs blockDim.x to be a multiple of " +
           std::to_string(Row);
  if (Threads == 1 && On.Facts.has(MishandlesLoneItems) &&
      hasLoop(*Now.Text, Portable))
    return Lost + "and the driver of " + On.Facts.Name +
           " miscompiles loops in a block of one thread";
  if (!On.Facts.has(MishandlesBarriers) || !Now.Barriers.isIntricate())
    return "";
  // A verified launch cannot go wrong unnoticed.
  if (runtime().Watcher) {
    if (std::string Note = "note: the driver of " + On.Facts.Name +
                           " mishandles barriers as intricate as those of " +
                           Kernels[Index].Name +
                           ", so it runs here only while it is verified, and a "
                           "difference may be the driver's";
        runtime().Reported.insert(Note).second)
      report(Note);
    return "";
  }
  return Lost + "and the driver of " + On.Facts.Name +
         " mishandles barriers as intricate as its; simplify them, use another "
         "CUCLID_DEVICE, or edit the CUDA and translate again";
}

bool EditedModule::defeatsOptimiser(const Entry &Function,
                                    const Device &On) const {
  return On.Facts.has(MishandlesBarriers) &&
         std::any_of(States.begin(), States.end(), [&](const State &Each) {
           return Each.Barriers.Skips && &Function == Each.Entries.data();
         });
}

void EditedModule::vet(const Kernel &Of, const Device &On, dim3 Block) {
  if (std::string Why = objection(&Of - Kernels.data(), On, Block);
      !Why.empty())
    fail(cudaErrorInvalidKernelImage, std::string("cannot launch ") + Of.Name +
                                          " of " + Code.Name + ": " + Why);
}

} // namespace cuclid

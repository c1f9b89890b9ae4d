#include "Reach.h"

#include <algorithm>
#include <cstring>

namespace cuclid::verify {
namespace {

const Variable *findVariable(const Module &In, const Global &Wanted) {
  const Variable *Found =
      std::ranges::find_if(In.Variables, [&](const Variable &Each) {
        return Wanted.LinkName == Each.LinkName;
      });
  return Found == In.Variables.end() || !Wanted.Declared || Wanted.Window
             ? nullptr
             : Found;
}

} // namespace

Reach::Reach(PendingLaunch &Launch, const Image &Code,
             const KernelImage &Kernel, Memory &Global)
    : Launch(Launch), Code(Code), Global(Global) {
  // A buffer goes by the first name that it gets, so the best come first.
  for (size_t Index = 0; Index < Kernel.Parameters.size(); ++Index)
    addArgument(Index, Kernel.Parameters[Index]);
  for (size_t Index : Kernel.Globals)
    addVariable(Index);

  for (; !Unread.empty(); Unread.pop_front()) {
    const auto &[In, Seen] = Unread.front();
    Origin = Seen.Origin;
    size_t Size = Seen.Of->Size;
    for (size_t At = Seen.Start % Size; At + Size <= In->Limit; At += Size) {
      // The nodes of a list would have ever longer names.
      constexpr size_t LongestName = 60;
      std::string Name = Seen.Name.size() > LongestName
                             ? Seen.Name.substr(0, Seen.Name.find('[')) + "..."
                             : Seen.Name;
      if (Seen.IsArray)
        Name += "[" +
                std::to_string(ptrdiff_t(At - Seen.Start) / ptrdiff_t(Size)) +
                "]";
      follow(*Seen.Of, In->Bytes + At, Name);
    }
  }
}

void Reach::addArgument(size_t Index, const Declaration &Parameter) {
  std::vector<char> &Value = Values.emplace_back(Parameter.Of->Size + 1);
  if (Index < Launch.Arguments.size())
    Launch.Arguments[Index].copy(Value.data(), Parameter.Of->Size);
  Code.convertToOwnForm(Value);
  Arguments.push_back(Value.data());
  Global.addConstant(uintptr_t(Value.data()), Value.data(), Value.size());
  const std::string &Spelt = Parameter.Of->Name;
  Origin = "argument " + std::to_string(Index + 1) + ", '" + Spelt +
           (Spelt.ends_with('*') ? "" : " ") + Parameter.Name + "'";
  std::string Name = Parameter.Name;
  follow(*Parameter.Of, Value.data(), Name);
}

void Reach::addVariable(size_t Index) {
  const verify::Global &Used = Code.Globals[Index];
  uintptr_t &Address = Code.Addresses[Index];
  const Variable *OnDevice = findVariable(*Launch.Owner, Used);
  if (!OnDevice) {
    Address = Used.IsConstant ? uintptr_t(Used.Native) : NoVariable.Start;
    return;
  }
  Address = Launch.variable(OnDevice - Launch.Owner->Variables.begin());
  const auto &[Name, Of] = *Used.Declared;
  addView(Address, {Name, "the variable '" + Name + "'", Of, 0, false});
}

void Reach::addView(uintptr_t Address, View Seen) {
  constexpr size_t MostViews = 32;
  Buffer *In = Address ? Global.find(Address) : nullptr;
  if (!In || In->Is == Buffer::Constant || In->Views.size() == MostViews)
    return;
  Seen.Start = Address - In->Range.Start;
  auto IsAlike = [&](const View &Other) { return Other.Of == Seen.Of; };
  if (Seen.Of->HoldsPointers && Seen.Of->Size &&
      std::ranges::none_of(In->Views, IsAlike))
    Unread.emplace_back(In, Seen);
  In->Views.push_back(std::move(Seen));
}

void Reach::follow(const Type &Of, const char *Bytes, std::string &Name) {
  if (!Of.HoldsPointers)
    return;
  if (Of.Is == Sort::Pointer) {
    uintptr_t Address = 0;
    std::memcpy(&Address, Bytes, sizeof Address);
    return addView(Address, {Name, Origin, Of.Element, 0, true});
  }
  size_t Length = Name.size();
  auto Descend = [&](const Type &Part, size_t Offset, const std::string &Step) {
    follow(Part, Bytes + Offset, Name += Step);
    Name.resize(Length);
  };
  if (Of.Is == Sort::Array)
    for (size_t At = 0; At < Of.Size; At += Of.Element->Size)
      Descend(*Of.Element, At,
              "[" + std::to_string(At / Of.Element->Size) + "]");
  for (const Type::Field &Member : Of.Fields)
    Descend(*Member.Of, Member.FirstBit / 8,
            Member.Name.empty() ? "" : "." + Member.Name);
}

std::optional<Finding> compareInitialValues(const Module &Translated,
                                            const Image &Code,
                                            const KernelImage &Kernel) {
  for (size_t Index : Kernel.Globals) {
    const Global &Original = Code.Globals[Index];
    const Variable *OnDevice = findVariable(Translated, Original);
    if (!OnDevice)
      continue;
    const List<unsigned char> &Initial = OnDevice->Initial;
    size_t Size = Original.Native ? Original.Size : Initial.Size;
    for (size_t At = 0; At < std::min(Size, Original.Size); ++At) {
      uint8_t Changed = (Original.Native ? Original.Native[At] : 0) ^
                        (At < Initial.Size ? Initial[At] : 0);
      if (!Changed)
        continue;
      std::string Name = Original.Declared->Name;
      std::optional<Cell> Part =
          cellIn(*Original.Declared->Of, At, Changed, &Name);
      // An address is not known until the program runs.
      bool IsAddress = std::ranges::any_of(
          OnDevice->Relocations, [&](const Relocation &Each) {
            return At - Each.Offset < sizeof(uintptr_t);
          });
      if (Part && Part->Is != Sort::Opaque && !IsAddress)
        return Finding{
            Verdict::Differs,
            "initial-value",
            {Original.Where, Name + " starts with another value in OpenCL"},
            {},
            {{"element", Name}}};
    }
  }
  return std::nullopt;
}

} // namespace cuclid::verify

#include "Compare.h"

#include "Lists.h"
#include "Machine.h"
#include "Stacks.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace cuclid::verify {
namespace {

constexpr char GuardByte = '\xc9';

/// The same for the declared type alone. \p IsKnown says whether there is one.
std::optional<Cell> declaredCellAt(const Buffer &In, size_t Offset,
                                   uint8_t Wanted, bool &IsKnown) {
  const View *Seen = In.viewAt(ptrdiff_t(Offset));
  if (!(IsKnown = Seen && Seen->Of->Size))
    return std::nullopt;
  size_t Size = Seen->Of->Size;
  size_t Inner = (Offset + Size - Seen->Start % Size) % Size;
  std::optional<Cell> Found = cellIn(*Seen->Of, Inner, Wanted);
  if (!Found)
    return Found;
  Found->Offset += Offset - Inner;
  IsKnown = Found->Offset <= Offset && Found->end() <= In.Range.Size;
  return IsKnown ? Found : std::nullopt;
}

/// The number of this size around \p Offset, if the buffer has room for it.
Cell alignedCell(const Buffer &In, size_t Offset, size_t Size, Sort Is) {
  size_t Start = Offset / Size * Size;
  return Start + Size <= In.Range.Size ? Cell{Start, unsigned(8 * Size), Is}
                                       : Cell{Offset, 8, Sort::Signed};
}

} // namespace

std::optional<Cell> cellAt(const Memory &Global, const Buffer &In,
                           size_t Offset, uint8_t Wanted) {
  std::string_view Pattern = Global.Sources[In.markAt(Offset)].Pattern;
  char Stored = Pattern.empty() ? '?' : Pattern[Offset % WordBytes];
  if (Stored == '.')
    return std::nullopt;
  bool IsKnown = false;
  std::optional<Cell> Declared = declaredCellAt(In, Offset, Wanted, IsKnown);
  if (Stored == 'f' || Stored == 'd' || Stored == 'p') {
    Sort Is = Stored == 'f'   ? Sort::Float
              : Stored == 'd' ? Sort::Double
                              : Sort::Pointer;
    return Declared && Declared->Is == Is
               ? Declared
               : alignedCell(In, Offset, Stored == 'f' ? 4 : 8, Is);
  }
  if (Declared || (IsKnown && Stored != 'i'))
    return Declared;
  return alignedCell(In, Offset, WordBytes, Sort::Signed);
}

static std::string spellDifference(const Difference &Of,
                                   const std::string &Name) {
  std::string Expected = Of.At.spell(Of.Expected),
              Actual = Of.At.spell(Of.Actual);
  std::string Typed = Name + " (" + Of.At.typeName() + ")";
  if (Of.IsInList)
    return Typed + " is " + Expected +
           " in CUDA, but the list in OpenCL lacks " +
           "that element, and has one with " + Actual + " instead";
  return Typed + " is " + Actual + " in OpenCL, but " + Expected + " in CUDA";
}

Finding describe(const Difference &Of) {
  std::string Name =
      Of.In->nameAt(ptrdiff_t(Of.At.Offset), 1 << Of.At.FirstBit);
  Finding Found{Verdict::Differs,
                Of.IsInList ? "list" : "value",
                {{}, spellDifference(Of, Name)}};
  Found.Facts = {{"element", Name},
                 {"type", Of.At.typeName()},
                 {"expected", Of.At.spell(Of.Expected)},
                 {"actual", Of.At.spell(Of.Actual)}};
  if (const View *Seen = Of.In->viewAt(ptrdiff_t(Of.At.Offset)))
    Found.Facts["through"] = Seen->Origin;
  return Found;
}

std::vector<Difference> Comparison::find(size_t Skipped, bool Sampled) {
  ToSkip = Skipped;
  IsSample = Sampled;
  Twins.clear();
  TakenBlocks.clear();
  for (auto &[Start, Each] : Global.Buffers)
    if (Each.Limit &&
        (Each.Is == Buffer::Allocation || Each.Is == Buffer::HeapBlock))
      compare(Each, onDevice(Each.Range));
  for (; !UncomparedTwins.empty(); UncomparedTwins.pop_front()) {
    Buffer &Block = *UncomparedTwins.front();
    compare(Block, onDevice({Twins[&Block], Block.Limit,
                             Launch.heap().IsAddressable}));
  }
  measureScales();
  return std::exchange(Found, {});
}

const char *Comparison::onDevice(const Region &Range) {
  if (Range.IsAddressable)
    return reinterpret_cast<char *>(Range.Start);
  ReadBack.resize(Range.Size);
  Launch.read(Range.Start, ReadBack.data(), Range.Size);
  return ReadBack.data();
}

void Comparison::add(const Difference &Added) {
  if (ToSkip)
    --ToSkip;
  else if (Found.size() < BatchSize)
    Found.push_back(Added);
}

bool agree(const Cell &At, uint64_t Expected, uint64_t Actual,
           const Tolerance &Allowed) {
  return Expected == Actual ||
         (isReal(At.Is) &&
          Allowed.accepts(At.Is, At.valueOf(Expected), At.valueOf(Actual)));
}

void Comparison::compare(Buffer &In, const char *Actual) {
  size_t Earlier = Found.size();
  compareInPlace(In, Actual);
  if (const OrderStudy::Facts *Varying = Orders.varying(In);
      Varying && Varying->IsPermuted && In.Is != Buffer::NewBlock &&
      Found.size() == Earlier)
    if (auto Missing = compareAsLists(Global, In, Actual, Orders, Allowed))
      add(*Missing);
}

void Comparison::compareInPlace(Buffer &In, const char *Actual) {
  constexpr size_t Stretch = 256;
  for (size_t At = 0; At < In.Limit && Found.size() < BatchSize; ++At) {
    while (At % Stretch == 0 && At + Stretch < In.Limit &&
           !std::memcmp(In.Bytes + At, Actual + At, Stretch))
      At += Stretch;
    uint8_t Changed = In.Bytes[At] ^ Actual[At];
    if (!Changed || Orders.excuses(In, At))
      continue;
    const Site *Store = Global.Sources[In.markAt(At)].At;
    if ((IsSample && (!Store || Store->is(protocol::IsAtomic))) ||
        (In.Is == Buffer::NewBlock && In.Bytes[At] == Buffer::Unset))
      continue;

    // An address of the reference's own may be stored as any type.
    if (Cell Wide = alignedCell(In, At, 8, Sort::Pointer);
        Wide.Is == Sort::Pointer &&
        matchPointers(In, Wide, Wide.read(In.Bytes), Wide.read(Actual))) {
      At = Wide.end() - 1;
      continue;
    }
    std::optional<Cell> Holds = cellAt(Global, In, At, Changed);
    if (!Holds)
      continue;
    uint64_t Wanted = Holds->read(In.Bytes), Got = Holds->read(Actual);
    if (!agree(*Holds, Wanted, Got, Allowed))
      add({&In, *Holds, Wanted, Got});
    At = Holds->end() - 1;
  }
}

/// Whether the two are the same pointer, but for where each side keeps things.
bool Comparison::matchPointers(const Buffer &In, const Cell &At,
                               uintptr_t Expected, uintptr_t Actual) {
  if (Global.ownForm(Actual) == Expected)
    return true;
  auto After = Global.Buffers.upper_bound(Expected);
  Buffer *Target =
      After == Global.Buffers.begin() ? nullptr : &std::prev(After)->second;
  if (!Target || Target->Is != Buffer::NewBlock ||
      Expected - Target->Range.Start > Target->Range.Size) {
    std::optional<Cell> Holds = cellAt(Global, In, At.Offset, 0xff);
    if (!Holds || isReal(Holds->Is) || Holds->Bits != At.Bits)
      return false;
    // These have no address that both sides share.
    return Actual && (isShared(Expected) || isOnStack(Expected) ||
                      Global.isReferences(Expected));
  }
  uintptr_t Twin = Actual - (Expected - Target->Range.Start);
  Region Heap = Launch.heap();
  if (!Heap.holds(Twin) || !Heap.holds(Twin + Target->Range.Size - 1))
    return false;
  if (!Target->Limit) // It has been freed, and may have been used again.
    return true;
  if (auto Known = Twins.find(Target); Known != Twins.end())
    return Known->second == Twin;
  if (!TakenBlocks.insert(Twin).second)
    return false;
  Twins[Target] = Twin;
  UncomparedTwins.push_back(Target);
  std::optional<Cell> Holds = cellAt(Global, In, At.Offset, 0xff);
  if (const View *Seen = In.viewAt(ptrdiff_t(At.Offset));
      Target->Views.empty() && Holds && Holds->Declared &&
      Holds->Declared->Element)
    Target->Views.push_back({In.Is == Buffer::NewBlock && Seen->Name.size() > 60
                                 ? Seen->Name
                                 : In.nameAt(ptrdiff_t(At.Offset)),
                             Seen->Origin, Holds->Declared->Element,
                             Expected - Target->Range.Start, true});
  return true;
}

void Comparison::measureScales() {
  std::map<std::pair<const Buffer *, Mark>, double> Scales;
  for (Difference &Each : Found) {
    const Buffer &In = *Each.In;
    Mark By = In.markAt(Each.At.Offset);
    if (!isReal(Each.At.Is) || !By)
      continue;
    auto [Known, IsNew] = Scales.try_emplace({&In, By});
    if (IsNew) {
      double Sum = 0, Count = 0;
      Cell Other = Each.At;
      size_t Size = Other.Bits / 8;
      for (Other.Offset %= Size; Other.end() <= In.Limit; Other.Offset += Size)
        if (In.markAt(Other.Offset) == By)
          if (double Value = Other.valueOf(Other.read(In.Bytes));
              std::isfinite(Value)) {
            Sum += std::abs(Value);
            ++Count;
          }
      Known->second = Sum / std::max(Count, 1.0);
    }
    Each.Scale = Known->second;
  }
}

Guards::Guards(const Memory &Global) {
  for (const auto &[Start, Each] : Global.Buffers)
    if (size_t Size = Each.Range.Slack)
      for (uintptr_t Side : {Start - Size, Start + Each.Range.Size}) {
        auto *Bytes = reinterpret_cast<char *>(Side);
        All.push_back({&Each, Bytes, std::string(Bytes, Size)});
        std::memset(Bytes, GuardByte, Size);
      }
}

Guards::~Guards() {
  for (const Guard &Each : All)
    Each.Saved.copy(Each.Start, Each.Saved.size());
}

std::optional<Finding> Guards::check() const {
  for (const Guard &Each : All) {
    size_t At = std::string_view(Each.Start, Each.Saved.size())
                    .find_first_not_of(GuardByte);
    if (At == std::string_view::npos)
      continue;
    std::string Name = Each.Of->nameAt(
        ptrdiff_t(uintptr_t(Each.Start + At) - Each.Of->Range.Start));
    return Finding{Verdict::Differs,
                   "stray-write",
                   {{},
                    "the OpenCL kernel writes " + Name +
                        ", outside an allocation of " +
                        counted(Each.Of->Range.Size, "byte")},
                   {},
                   {{"element", Name}}};
  }
  return std::nullopt;
}

} // namespace cuclid::verify

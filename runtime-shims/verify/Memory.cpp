#include "Memory.h"

#include <algorithm>
#include <cstring>

namespace cuclid::verify {
namespace {

/// Blocks from the reference's malloc are far from real memory and each other.
constexpr uintptr_t FirstNewBlock = 0x0c00000000000000,
                    NewBlockSpacing = uintptr_t(1) << 34;

/// What a block takes of the heap.
size_t footprint(size_t Size) { return (Size + 15) / 16 * 16 + 16; }

} // namespace

const View *Buffer::viewAt(ptrdiff_t Offset) const {
  const View *Best = nullptr;
  // The nearest that starts before it, or else the nearest after it.
  auto Distance = [&](const View &Each) { return size_t(Offset) - Each.Start; };
  for (const View &Each : Views)
    if (!Best || Distance(Each) < Distance(*Best) ||
        (!Best->Of->Size && Each.Start == Best->Start))
      Best = &Each;
  return Best;
}

std::string Buffer::nameAt(ptrdiff_t Offset, uint8_t WantedBits) const {
  const View *Seen = viewAt(Offset);
  if (!Seen)
    return "byte " + std::to_string(Offset) + " of the memory at " +
           hexadecimal(Range.Start);
  Offset -= ptrdiff_t(Seen->Start);
  auto Size = ptrdiff_t(Seen->Of->Size);
  if (!Size)
    return "byte " + std::to_string(Offset) + " of " + Seen->Name;
  const Type *Of = Seen->Of;
  bool IsIndexed = Seen->IsArray;
  if (!IsIndexed && Of->Is == Sort::Array) {
    Of = Of->Element;
    Size = ptrdiff_t(Of->Size);
    IsIndexed = true;
  }
  ptrdiff_t Inner = (Offset % Size + Size) % Size;
  std::string Name = Seen->Name;
  if (IsIndexed || Offset != Inner)
    Name += "[" + std::to_string((Offset - Inner) / Size) + "]";
  if (WantedBits)
    cellIn(*Of, Inner, WantedBits, &Name);
  return Name;
}

Memory::Memory(PendingLaunch &Launch, const Image &Code, const Blocks &Kept)
    : Launch(Launch), Code(Code), Kept(Kept), HeapRange(Launch.heap()),
      HeapBlocks(Launch.heapBlocks()), FirstMarks(Code.Sites.size()) {
  HeapBefore.Count = HeapBlocks.size() + Kept.size();
  for (const Region &Block : HeapBlocks)
    HeapBefore.Bytes += footprint(Block.Size);
  for (const auto &[Address, Bytes] : Kept) {
    HeapBefore.Bytes += footprint(Bytes.size());
    Buffer &Added = add(Buffer::HeapBlock, {Address, Bytes.size()});
    Added.Bytes = (Added.Before = Bytes).data();
  }
}

Buffer &Memory::add(Buffer::Kind Is, const Region &Range) {
  return Buffers.try_emplace(Range.Start, Buffer{Is, Range, Range.Size})
      .first->second;
}

void Memory::addConstant(uintptr_t Address, const char *Bytes, size_t Size) {
  add(Buffer::Constant, {Address, Size}).Bytes = Bytes;
}

Buffer *Memory::find(uintptr_t Address) {
  if (auto After = Buffers.upper_bound(Address); After != Buffers.begin())
    if (Buffer &Known = std::prev(After)->second;
        Known.Range.holds(Address) || Known.Range.Start == Address)
      return &Known;
  Buffer *Found = findOnDevice(Address);
  return Found ? Found : findConstant(Address);
}

Buffer *Memory::findOnDevice(uintptr_t Address) {
  bool IsInHeap = HeapRange.holds(Address);
  std::optional<Region> Range;
  if (!IsInHeap) {
    Range = Launch.allocationAt(Address);
  } else if (auto After = std::ranges::upper_bound(HeapBlocks, Address, {},
                                                   &Region::Start);
             After != HeapBlocks.begin() &&
             (After[-1].holds(Address) || After[-1].Start == Address)) {
    Range = After[-1];
  }
  if (!Range)
    return nullptr;
  Buffer &Added =
      add(IsInHeap ? Buffer::HeapBlock : Buffer::Allocation, *Range);
  Added.Before.resize(Range->Size);
  Launch.read(Range->Start, Added.Before.data(), Range->Size);
  Code.convertToOwnForm(Added.Before);
  Added.Bytes = Added.Before.data();
  return &Added;
}

Buffer *Memory::findConstant(uintptr_t Address) {
  for (const Global &Each : Code.Globals) {
    Region Range{uintptr_t(Each.Native), Each.Native ? Each.Size : 0};
    for (auto [Id, Offset] : Each.Aliases)
      if (Region Alias{Id - Offset, Each.Size}; Alias.holds(Address))
        Range = Alias;
    if (!Range.holds(Address))
      continue;
    Buffer &Added = add(Buffer::Constant, Range);
    Added.Bytes = Each.Native;
    if (Each.HoldsPointers) {
      Added.Before.assign(Each.Native, Each.Native + Each.Size);
      relocate(Added.Before);
      Added.Bytes = Added.Before.data();
    }
    if (Each.Declared)
      Added.Views = {{Each.Declared->Name, "", Each.Declared->Of, 0, false}};
    return &Added;
  }
  return nullptr;
}

/// Makes pointers to the reference's own variables point to the device's.
void Memory::relocate(std::vector<char> &Bytes) const {
  for (size_t At = 0; At + sizeof(uintptr_t) <= Bytes.size();
       At += sizeof(uintptr_t)) {
    uintptr_t Pointer = 0;
    std::memcpy(&Pointer, &Bytes[At], sizeof Pointer);
    for (size_t Index = 0; Index < Code.Globals.size(); ++Index) {
      const Global &Target = Code.Globals[Index];
      if (size_t Offset = Pointer - uintptr_t(Target.Native);
          Target.Declared && Target.Native && Offset < Target.Size) {
        Pointer = Code.Addresses[Index] + Offset;
        std::memcpy(&Bytes[At], &Pointer, sizeof Pointer);
        break;
      }
    }
  }
}

void Memory::reset() {
  Heap = HeapBefore;
  for (auto &[Start, Each] : Buffers) {
    if (Each.IsWritten)
      Each.Bytes = Each.Before.data();
    Each.Limit = Each.Is == Buffer::NewBlock ? 0 : Each.Range.Size;
    Each.IsRead = Each.IsWritten = Each.IsOverwritten = false;
  }
}

void Memory::startWriting(Buffer &In) {
  In.After.assign(In.Bytes, In.Bytes + In.Range.Size);
  In.Marks.assign((In.Range.Size + WordBytes - 1) / WordBytes, 0);
  In.Bytes = In.After.data();
  In.IsWritten = true;
}

Mark Memory::addSources(unsigned Store) {
  if (Sources.size() >= LastMark)
    return FirstMarks[Store] = LastMark;
  const Site &At = Code.Sites[Store];
  FirstMarks[Store] = Sources.size();
  Sources.push_back({&At});
  for (std::string_view Rest = At.Pattern; Rest.size() >= WordBytes;
       Rest.remove_prefix(WordBytes))
    Sources.push_back({&At, Rest.substr(0, WordBytes)});
  if (Sources.size() == LastMark)
    Sources.emplace_back();
  return FirstMarks[Store];
}

uintptr_t Memory::allocate(uint64_t Thread, unsigned Call, size_t Size) {
  if (Size > Launch.HeapBytes ||
      Heap.Bytes + footprint(Size) > Launch.HeapBytes + footprint(0))
    return 0;
  Heap = {Heap.Count + 1, Heap.Bytes + footprint(Size)};
  uintptr_t First = Kept.empty() ? FirstNewBlock : Kept.rbegin()->first;
  uintptr_t Unused = First + (NewAddresses.size() + 1) * NewBlockSpacing;
  uintptr_t Address =
      NewAddresses.try_emplace({Thread, Call}, Unused).first->second;
  Buffer &Block = add(Buffer::NewBlock, {Address, Size});
  Block.Range.Size = Block.Limit = Size;
  Block.Before.assign(Size, Buffer::Unset);
  Block.Bytes = Block.Before.data();
  return Address;
}

bool Memory::release(uintptr_t Address) {
  Buffer *Block = find(Address);
  if (!Block || Block->Range.Start != Address ||
      Block->Limit != Block->Range.Size ||
      (Block->Is != Buffer::HeapBlock && Block->Is != Buffer::NewBlock))
    return false;
  Heap = {Heap.Count - 1, Heap.Bytes - footprint(Block->Limit)};
  Block->Limit = 0;
  if (Block->Is == Buffer::NewBlock) {
    Block->IsWritten = false;
    Block->Before = std::vector<char>();
    Block->After = std::vector<char>();
    Block->Marks = std::vector<Mark>();
  }
  return true;
}

bool Memory::isReferences(uintptr_t Address) const {
  return std::ranges::any_of(Code.Globals, [&](const Global &Each) {
    return Each.Native && Address - uintptr_t(Each.Native) < Each.Size;
  });
}

bool Memory::isOrderFree() const {
  return std::ranges::none_of(Buffers, [](const auto &Entry) {
    const Buffer &Each = Entry.second;
    return Each.IsOverwritten || (Each.IsWritten && Each.IsRead);
  });
}

bool Memory::isUpdatedTwice() const {
  return std::ranges::any_of(Buffers, [](const auto &Entry) {
    return Entry.second.IsOverwritten && Entry.second.IsRead;
  });
}

void Memory::commit(Blocks &Into) {
  for (const auto &[Start, Each] : Buffers) {
    bool IsOurs = Each.Is == Buffer::NewBlock || Into.contains(Start);
    if (IsOurs && Each.Limit)
      Into[Start].assign(Each.Bytes, Each.Bytes + Each.Limit);
    else if (IsOurs)
      Into.erase(Start);
    else if (Each.IsWritten)
      Launch.write(Start, Each.Bytes, Each.Limit);
  }
}

} // namespace cuclid::verify

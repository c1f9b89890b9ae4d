#include "Order.h"

#include "Compare.h"

#include <algorithm>
#include <cstring>

namespace cuclid::verify {
namespace {

constexpr uint8_t HasVaried = 0x80;
constexpr unsigned DigestValues = 127; ///< A prime, so that all bits count.

uint32_t wordAt(const char *Bytes, size_t Size, size_t Offset) {
  uint32_t Word = 0;
  if (Offset + sizeof Word <= Size)
    std::memcpy(&Word, Bytes + Offset, sizeof Word);
  else
    std::memcpy(&Word, Bytes + Offset, Size - Offset);
  return Word;
}

uint64_t hashOf(const char *Bytes, size_t Size) {
  return std::hash<std::string_view>()({Bytes, Size});
}

/// Gives a word's digest, and how far two digests of one value may be apart.
class Digester {
public:
  Digester(const Memory &Global, const Buffer &Of, bool IsRough)
      : Global(Global), Of(Of), IsRough(IsRough) {}

  std::pair<int, int> operator()(const char *Bytes, size_t Offset) const {
    std::optional<Cell> Holds;
    if (IsRough)
      Holds = cellAt(Global, Of, Offset, 0xff);
    if (!Holds || !isReal(Holds->Is))
      return {wordAt(Bytes, Of.Range.Size, Offset) % DigestValues, 0};
    // The exponent, and about six bits more.
    unsigned Kept = Holds->Is == Sort::Double ? 18
                    : Holds->Bits == 32       ? 15
                                              : 10;
    return {(Holds->read(Bytes) >> (Holds->Bits - Kept)) % DigestValues, 1};
  }

private:
  const Memory &Global;
  const Buffer &Of;
  const bool IsRough;
};

} // namespace

Rows::Rows(const Buffer &Of) {
  if (const View *Seen = Of.viewAt(0); Seen && Seen->Of->Size) {
    const Type *Row = Seen->Of;
    // One object, such as a count with its list, is a row of smaller ones.
    while (Row && 2 * Row->Size > Of.Range.Size)
      Row =
          Row->Is == Sort::Array ? Row->Element
          : Row->Fields.empty()
              ? nullptr
              : std::ranges::max(Row->Fields, {}, [](const Type::Field &Each) {
                  return Each.Of->Size;
                }).Of;
    Size = Row && Row->Size ? Row->Size : Size;
    if (Row == Seen->Of)
      Start = Seen->Start % Size;
  }
  Count = (Of.Range.Size - std::min(Start, Of.Range.Size)) / Size;
}

uint64_t Rows::hash(const char *Bytes) const {
  uint64_t Sum = 0;
  for (size_t Index = 0; Index < Count; ++Index)
    Sum += hashOf(Bytes + Start + Index * Size, Size);
  return Sum;
}

void OrderStudy::observe(const Memory &After, bool AddsReals) {
  for (const auto &[Start, Each] : After.Buffers) {
    if (!Each.Limit || (!Each.IsWritten && !Known.contains(&Each)))
      continue;
    Digester Digest(After, Each, AddsReals);
    size_t Words = (Each.Limit + WordBytes - 1) / WordBytes;
    auto [Entry, IsNew] = Known.try_emplace(&Each);
    Facts &Own = Entry->second;
    if (IsNew) {
      // Any earlier runs left it alone.
      const char *First = Runs ? Each.Before.data() : Each.Bytes;
      Own.Whole = hashOf(First, Each.Limit);
      Own.Elements = Rows(Each).hash(First);
      Own.Digests.resize(Words);
      for (size_t Word = 0; Word < Words; ++Word)
        Own.Digests[Word] = Digest(First, Word * WordBytes).first;
    }
    bool IsAsBefore = !Runs || hashOf(Each.Bytes, Each.Limit) == Own.Whole;
    if (IsAsBefore && !Own.Varies)
      continue;
    Own.Varies |= !AddsReals;
    Own.IsPermuted &= Rows(Each).hash(Each.Bytes) == Own.Elements;
    Own.Digests.resize(Words, HasVaried);
    for (size_t Word = 0; Word < Words; ++Word) {
      uint8_t &Kept = Own.Digests[Word];
      auto [Now, Slack] = Digest(Each.Bytes, Word * WordBytes);
      int Apart = std::abs(Now - Kept);
      if (!(Kept & HasVaried) &&
          std::min<int>(Apart, DigestValues - Apart) <= Slack)
        continue;
      Kept |= HasVaried;
      Own.Varies = true;
      // A sum that nearly cancels varies a lot, which says nothing of the rest.
      Mark By = Each.markAt(Word * WordBytes);
      const Site *At = After.Sources[By].At;
      if (!(Slack && At && At->is(protocol::Counts)))
        Own.Distrusted.insert(By);
    }
  }
  ++Runs;
}

const OrderStudy::Facts *OrderStudy::varying(const Buffer &Of) const {
  auto Found = Known.find(&Of);
  return Found != Known.end() && Found->second.Varies ? &Found->second
                                                      : nullptr;
}

bool OrderStudy::excuses(const Buffer &In, size_t Offset) const {
  const Facts *Own = varying(In);
  Mark By = In.markAt(Offset);
  return Own && (!By || Own->Distrusted.contains(By) ||
                 Own->Digests[Offset / WordBytes] & HasVaried);
}

std::string OrderStudy::example(const Memory &Of) const {
  for (const auto &[Start, Each] : Of.Buffers)
    if (const Facts *Own = varying(Each)) {
      auto First = std::ranges::find_if(
          Own->Digests, [](uint8_t Digest) { return Digest & HasVaried; });
      size_t Word =
          First == Own->Digests.end() ? 0 : First - Own->Digests.begin();
      return Each.nameAt(ptrdiff_t(Word * WordBytes));
    }
  return "";
}

} // namespace cuclid::verify

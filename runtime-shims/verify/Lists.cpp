#include "Lists.h"

#include <algorithm>
#include <cstring>

namespace cuclid::verify {
namespace {

/// The numbers of one row of a list, at offsets from its start.
std::vector<Cell> columnsOf(const Memory &Global, const Buffer &In,
                            size_t Start, size_t Size) {
  std::vector<Cell> Columns;
  for (size_t Bit = 8 * Start; Bit < 8 * (Start + Size); ++Bit)
    if (std::optional<Cell> Column =
            cellAt(Global, In, Bit / 8, 1 << Bit % 8)) {
      Bit = std::max(Bit,
                     8 * Column->Offset + Column->FirstBit + Column->Bits - 1);
      if (Column->Offset < Start || Column->end() > Start + Size)
        continue;
      Column->Offset -= Start;
      Columns.push_back(*Column);
    }
  return Columns;
}

/// Pairs off the rows that differ in place, by sorting them on both sides.
class Pairing {
public:
  Pairing(const Buffer &In, const char *Actual, const Tolerance &Allowed)
      : In(In), All(In), Ours{In.Bytes + All.Start}, Theirs{Actual + All.Start},
        Allowed(Allowed) {
    for (uint32_t Row = 0; Row < All.Count; ++Row)
      if (std::memcmp(at(Ours, Row), at(Theirs, Row), All.Size) != 0)
        Ours.Rows.push_back(Row);
    Theirs.Rows = Ours.Rows;
  }

  std::optional<Difference> by(std::vector<Cell> Columns) {
    Key = std::move(Columns);
    for (Side *Each : {&Ours, &Theirs})
      std::ranges::sort(Each->Rows, [&](uint32_t A, uint32_t B) {
        return isBefore(at(*Each, A), at(*Each, B));
      });
    std::optional<uint32_t> Missing, Extra;
    auto Wanted = Ours.Rows.begin(), Got = Theirs.Rows.begin();
    while (Wanted != Ours.Rows.end() && Got != Theirs.Rows.end()) {
      if (!firstUnlike(*Wanted, *Got)) {
        ++Wanted;
        ++Got;
      } else if (isBefore(at(Ours, *Wanted), at(Theirs, *Got))) {
        Missing = Missing.value_or(*Wanted);
        ++Wanted;
      } else {
        Extra = Extra.value_or(*Got);
        ++Got;
      }
    }
    if (!Missing && !Extra)
      return std::nullopt;
    // The two sides are equally long, so each has a row left over.
    return difference(Missing ? *Missing : *Wanted, Extra ? *Extra : *Got);
  }

private:
  struct Side {
    const char *Bytes;
    std::vector<uint32_t> Rows;
  };

  const char *at(const Side &Of, uint32_t Row) const {
    return Of.Bytes + Row * All.Size;
  }

  bool isBefore(const char *A, const char *B) const {
    for (const Cell &Column : Key)
      if (uint64_t X = Column.read(A), Y = Column.read(B); X != Y)
        return isReal(Column.Is) ? std::is_lt(std::weak_order(
                                       Column.valueOf(X), Column.valueOf(Y)))
                                 : X < Y;
    return false;
  }

  const Cell *firstUnlike(uint32_t Wanted, uint32_t Got) const {
    for (const Cell &Column : Key)
      if (!agree(Column, Column.read(at(Ours, Wanted)),
                 Column.read(at(Theirs, Got)), Allowed))
        return &Column;
    return nullptr;
  }

  Difference difference(uint32_t Missing, uint32_t Extra) const {
    const Cell *Unlike = firstUnlike(Missing, Extra);
    Cell At = Unlike ? *Unlike : Key.back();
    uint64_t Instead = At.read(at(Theirs, Extra));
    At.Offset += at(Ours, Missing) - In.Bytes;
    return {&In, At, At.read(In.Bytes), Instead, /*IsInList=*/true};
  }

  const Buffer &In;
  const Rows All;
  Side Ours, Theirs;
  const Tolerance &Allowed;
  std::vector<Cell> Key;
};

} // namespace

std::optional<Difference> compareAsLists(const Memory &Global, const Buffer &In,
                                         const char *Actual,
                                         const OrderStudy &Orders,
                                         const Tolerance &Allowed) {
  Rows All(In);
  if (All.hash(In.Bytes) == All.hash(Actual))
    return std::nullopt;
  // The stores that wrote a row of the list say what its columns are.
  size_t Model = All.Start;
  for (size_t At = All.Start; At + All.Size <= In.Limit; At += All.Size)
    if (In.markAt(At) && Orders.excuses(In, At)) {
      Model = At;
      break;
    }
  std::vector<Cell> Exact, Reals;
  for (const Cell &Column :
       columnsOf(Global, In, Model, std::min(All.Size, In.Limit - Model)))
    // Addresses from malloc are not the same on both sides.
    if (Column.Is != Sort::Pointer || !Global.hasAllocated())
      (isReal(Column.Is) ? Reals : Exact).push_back(Column);

  Pairing Pairs(In, Actual, Allowed);
  if (Reals.empty())
    return Pairs.by(Exact);
  // Rounding could sort rows of several real numbers otherwise on each side, so
  // each such column is taken alone, after all the exact ones.
  for (const Cell &Column : Reals) {
    std::vector<Cell> Key = Exact;
    Key.push_back(Column);
    if (std::optional<Difference> Missing = Pairs.by(Key))
      return Missing;
  }
  return std::nullopt;
}

} // namespace cuclid::verify

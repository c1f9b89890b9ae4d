#include "Analysis/LaneValues.h"
#include "IR/Arithmetic.h"

namespace cuclid {
using namespace ir;

LaneValues LaneValues::all(int64_t Number) {
  LaneValues Same{.Known = ~0U};
  Same.Of.fill(Number);
  return Same;
}

LaneValues LaneValues::startOf(const Var *V) { return {V, ~0U}; }

uint32_t LaneValues::nonZero() const {
  uint32_t Lanes = 0;
  for (unsigned I = 0; I < Count; ++I)
    Lanes |= uint32_t(Base || Of[I]) << I;
  return Lanes & Known;
}

void LaneValues::update(const LaneValues &New, uint32_t Mask) {
  Known = (Base == New.Base ? Known & ~Mask : 0) | (New.Known & Mask);
  Base = New.Base;
  for (unsigned I = 0; I < Count; ++I)
    Of[I] = Mask >> I & 1 ? New.Of[I] : Of[I];
}

LaneValues LaneValues::movedBy(const LaneValues &Steps, int64_t Bytes) const {
  LaneValues Moved{Base, Known & Steps.Known};
  for (unsigned I = 0; I < Count; ++I)
    Moved.Of[I] = int64_t(Of[I] + (uint64_t(Steps.Of[I]) * Bytes));
  return Moved;
}

LaneValues LaneValues::as(const Type *Ty) const {
  if (Ty->isPointer())
    return Base ? *this : LaneValues();
  if (Base || (!Ty->isInt() && !Ty->isBool()))
    return {};
  LaneValues Converted = *this;
  for (int64_t &Number : Converted.Of)
    Number = wrapTo(Ty, Number);
  return Converted;
}

LaneValues combine(Op Operator, const Type *Ty, const LaneValues &Left,
                   const LaneValues &Right) {
  if (Ty->isPointer() && !Right.Base &&
      (Operator == Op::Add || Operator == Op::Sub))
    return Left.movedBy(Right, int64_t(Ty->Element->size()) *
                                   (Operator == Op::Add ? 1 : -1));
  LaneValues Result;
  if (Left.Base != Right.Base || (Left.Base && !isComparison(Operator)))
    return Result;
  for (unsigned I = 0; I < LaneValues::Count; ++I)
    if ((Left.Known & Right.Known) >> I & 1)
      if (auto Number = fold(Operator, Ty, Left.Of[I], Right.Of[I])) {
        Result.Of[I] = int64_t(*Number);
        Result.Known |= 1U << I;
      }
  return Result;
}

} // namespace cuclid

// The variables of which each lane has its own. An array becomes one of
// vectors, with a single dimension.
#include "Transform/Gangs/Writer.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;

static uint64_t countElements(const Type *Ty) {
  return Ty->isArray() ? Ty->Count * countElements(Ty->Element) : 1;
}

const Type *VectorWriter::storageOf(const Var *V) {
  const Type *Element = V->Ty->withoutArrays();
  if (!Known.shapeOf(V).isLinear())
    Element = vectorOf(Element);
  return V->Ty->isArray() ? B.M.arrayOf(Element, countElements(V->Ty))
                          : Element;
}

Var *VectorWriter::homeOf(const Var *V) {
  Var *Home = Homes[V] = B.variable(V->Name, storageOf(V));
  Home->Generated = V->Generated;
  return Home;
}

void VectorWriter::declare(const Var *V, Expr *Value) {
  if (V->Ty->isArray() && ByGang.contains(V))
    return;
  if (Value)
    Value = Known.shapeOf(V).isLinear() ? scalar(Value) : lanes(Value);
  Var *Home = homeOf(V);
  // Compilers take liberties with code that reads what was never set.
  if (!Value && !V->Ty->isArray())
    Value = Home->Ty->PerLane ? typed("CUCLID_ALL", Home->Ty, B.number(0))
                              : B.zero(Home->Ty);
  Out->push_back(B.decl(Home, Value));
}

void VectorWriter::keepForEachGang(const Var *V, Block &Declarations) {
  Var *Kept = ByGang[V] = B.variable(
      V->Name + "_by_gang", B.M.arrayOf(storageOf(V), MaxBlockSize / WarpSize));
  Kept->Extents = {namedNumber(B, "CUCLID_GANGS")};
  Declarations.push_back(B.decl(Kept));
}

static Expr *ofThisGang(Builder &B, Var *Kept, Var *Gang) {
  return B.index(B.ref(Kept), B.member(B.ref(Gang), GangNumber));
}

void VectorWriter::fetch(const Var *V) {
  if (!V->Ty->isArray())
    Out->push_back(B.decl(homeOf(V), ofThisGang(B, ByGang.at(V), Code.Gang)));
}

void VectorWriter::putBack(const Var *V) {
  if (!V->Ty->isArray())
    Out->push_back(
        B.store(ofThisGang(B, ByGang.at(V), Code.Gang), B.ref(Homes.at(V))));
}

/// In the source's terms, so it has a shape.
Expr *VectorWriter::flatIndex(Expr *Place) {
  Expr *Own = B.cast(Place->operand(1), B.M.intType());
  Expr *Row = Place->operand();
  if (Row->Variable)
    return Own;
  Expr *Length = B.number(static_cast<int64_t>(Row->Ty->Count));
  return B.binary(Op::Add, B.binary(Op::Mul, flatIndex(Row), Length), Own);
}

Expr *VectorWriter::registerPlace(Expr *Place) {
  const Var *V = rootVariable(Place);
  Var *Kept = V->Ty->isArray() ? ByGang.lookup(V) : nullptr;
  Expr *Home = Kept ? ofThisGang(B, Kept, Code.Gang) : B.ref(Homes.at(V));
  return Place->Variable ? Home : B.index(Home, scalar(flatIndex(Place)));
}

Expr *VectorWriter::elementAddresses(Expr *Place) {
  Var *V = rootVariable(Place);
  const Type *Word = B.M.uintType(64);
  Expr *Start = all(B.decay(registerPlace(B.ref(V))));
  auto Size = static_cast<int64_t>(Place->Ty->size());
  if (Known.shapeOf(V).isUniform())
    return moved(Start, flatIndex(Place), Size);
  Expr *Cells = B.builtin("cuclid_own_cells", vectorOf(B.M.intType()),
                          lanes(flatIndex(Place)));
  return B.binary(
      Op::Add, Start,
      B.binary(Op::Mul, converted(Cells, Word), all(B.number(Word, Size))));
}

Expr *VectorWriter::readRegister(Expr *Place) {
  if (Place->Variable || Known.shapeOf(flatIndex(Place)).isUniform())
    return registerPlace(Place);
  return fromCells(moveScattered(Place->Ty, elementAddresses(Place), nullptr),
                   Place->Ty);
}

void VectorWriter::writeRegister(Expr *Store) {
  Expr *Place = Store->operand(), *Value = Store->operand(1);
  bool IsLinear = Known.shapeOf(rootVariable(Place)).isLinear();
  Value = IsLinear ? scalar(Value) : lanes(Value);
  if (!Place->Variable && !Known.shapeOf(flatIndex(Place)).isUniform()) {
    Expr *Scatter = moveScattered(Place->Ty, elementAddresses(Place),
                                  toCells(Value, Place->Ty));
    return Out->push_back(B.eval(Scatter));
  }
  if (Known.isPartial(Store))
    Value = select(Place->Ty, mask(), Value, registerPlace(Place));
  Expr *Home = registerPlace(Place);
  Out->push_back(B.store(Home, Value));
}

} // namespace cuclid

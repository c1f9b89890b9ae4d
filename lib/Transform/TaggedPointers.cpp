#include "Analysis/CallGraph.h"
#include "IR/Builder.h"
#include "Transform/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

bool isTagged(const Type *Ty) { return Ty->Via.In == Space::Tagged; }

bool isTaggedPlace(const Expr *E) {
  return E->isPlace() && accessOf(E).In == Space::Tagged;
}

StringRef verbFor(const Expr *Store) {
  static const std::map<Op, StringRef> Verbs = {
      {Op::None, "store"},        {Op::Add, "add_to"},
      {Op::Sub, "subtract_from"}, {Op::Mul, "multiply"},
      {Op::PreInc, "increment"},  {Op::PostInc, "post_increment"},
      {Op::PreDec, "decrement"},  {Op::PostDec, "post_decrement"}};
  auto Found = Verbs.find(Store->Operator);
  return Found == Verbs.end() ? "update" : Found->second;
}

class Expander {
public:
  explicit Expander(ir::Module &M) : B(M) {}

  void function(Function &F) {
    walkStmts(F.Body, [&](Stmt *S) {
      for (Expr **Root : {&S->Value, &S->Step})
        if (*Root)
          *Root = expand(*Root);
    });
  }

private:
  /// Changes the type alone: all tagged pointers are spelt as one integer type.
  Expr *retype(Expr *E, const Type *To) {
    while (E->is(ExprKind::Cast) && E->Implicit &&
           E->operand()->Ty->size() == 8 &&
           (isTagged(E->Ty) || isTagged(E->operand()->Ty)))
      E = E->operand();
    Expr *Result = B.cast(E, To);
    Result->Implicit |= Result != E && Result->is(ExprKind::Cast);
    return Result;
  }

  Expr *bits(Expr *Pointer) { return retype(Pointer, B.M.uintType(64)); }

  Expr *bytes(Expr *Count, uint64_t Size) {
    const Type *Long = B.M.intType(64);
    if (std::optional<int64_t> Known = integerValue(Count);
        Known && isInt<20>(*Known))
      return B.number(Long, *Known * static_cast<int64_t>(Size));
    return Size == 1 ? B.convert(Count, Long)
                     : B.binary(Op::Mul, Count,
                                B.number(Long, static_cast<int64_t>(Size)));
  }

  Expr *advance(Op Operator, Expr *Pointer, Expr *Bytes, const Type *To) {
    if (integerValue(Bytes) == 0)
      return retype(Pointer, To);
    return retype(B.binary(Operator, bits(Pointer), Bytes), To);
  }

  Expr *address(Expr *Place) {
    const Type *Ty = B.M.pointerTo(Place->Ty, accessOf(Place));
    Expr *Base = Place->operand();
    if (Place->is(ExprKind::Deref))
      return expand(Base);
    if (Place->is(ExprKind::Member))
      return advance(Op::Add, address(Base),
                     B.number(static_cast<int64_t>(Place->field().Offset)), Ty);
    Base = Base->Ty->isArray() ? address(Base) : expand(Base);
    return advance(Op::Add, Base,
                   bytes(expand(Place->operand(1)), Place->Ty->size()), Ty);
  }

  Expr *expand(Expr *E) {
    if (E->Where)
      B.Where = E->Where;
    if (isTaggedPlace(E))
      return load(address(E));
    bool OfPlace =
        E->isStore() || E->is(ExprKind::AddressOf) || E->is(ExprKind::Decay);
    bool OfTagged = OfPlace && isTaggedPlace(E->operand());
    if (OfTagged && !E->isStore())
      return retype(address(E->operand()), E->Ty);
    for (Expr *&Operand : drop_begin(E->Operands, OfTagged))
      Operand = expand(Operand);
    if (OfTagged)
      return store(E);
    if (E->is(ExprKind::Cast))
      return cast(E);
    if (E->Primitive && E->Primitive->Name.empty())
      return retype(E->operand(), E->Ty);
    if (E->Primitive && !E->Primitive->is(Builtin::Tagged))
      return builtin(E);
    return E->Operator == Op::None || E->Operator == Op::Comma ? E
                                                               : arithmetic(E);
  }

  Expr *cast(Expr *E) {
    Expr *From = E->operand();
    if (isTagged(From->Ty) && E->Ty->size() == 8)
      return retype(From, E->Ty);
    if (!isTagged(E->Ty) || !From->Ty->isPointer())
      return E;
    return B.builtin(("cuclid_tag_" + spaceName(From->Ty->Via.In)).str(), E->Ty,
                     From);
  }

  Expr *arithmetic(Expr *E) {
    if (E->is(ExprKind::Binary) && isTagged(E->Ty) &&
        !isTagged(E->operand()->Ty))
      std::swap(E->Operands[0], E->Operands[1]);
    Expr *Pointer = E->operand();
    if (!isTagged(Pointer->Ty) || isComparison(E->Operator))
      return E;
    uint64_t Size = Pointer->Ty->Element->size();
    if (E->is(ExprKind::Unary))
      return step(E, Size);
    if (E->is(ExprKind::Assign))
      return B.assign(Pointer, bytes(E->operand(1), Size), E->Operator);
    if (isTagged(E->Ty))
      return advance(E->Operator, Pointer, bytes(E->operand(1), Size), E->Ty);
    Expr *Distance =
        B.cast(B.binary(Op::Sub, bits(Pointer), bits(E->operand(1))), E->Ty);
    return Size == 1 ? Distance
                     : B.binary(Op::Div, Distance,
                                B.number(static_cast<int64_t>(Size)));
  }

  /// `p++` is `(p += size) - size`.
  Expr *step(const Expr *E, uint64_t Size) {
    bool Up = E->Operator == Op::PreInc || E->Operator == Op::PostInc;
    auto Stride = [&] { return B.number(static_cast<int64_t>(Size)); };
    Expr *Moved = B.assign(E->operand(), Stride(), Up ? Op::Add : Op::Sub);
    if (E->Operator == Op::PreInc || E->Operator == Op::PreDec)
      return Moved;
    return advance(Up ? Op::Sub : Op::Add, Moved, Stride(), E->Ty);
  }

  Expr *load(Expr *Pointer) {
    const Type *Ty = Pointer->Ty->Element;
    return dispatch("load_" + Ty->shortName(), Ty, Pointer, 0,
                    {Space::Local, Space::Private, Space::Constant},
                    [&](ArrayRef<Expr *> Args) { return B.deref(Args[0]); });
  }

  Expr *store(Expr *E) {
    E->Operands[0] = address(E->operand());
    return dispatch((verbFor(E) + "_" + E->Ty->shortName()).str(), E->Ty,
                    E->Operands, 0, {Space::Local, Space::Private},
                    [&](ArrayRef<Expr *> Args) {
                      return Args.size() == 1
                                 ? B.unary(E->Operator, B.deref(Args[0]))
                                 : B.assign(B.deref(Args[0]), Args[1],
                                            E->Operator);
                    },
                    E->Operator);
  }

  Expr *builtin(Expr *E) {
    auto *Pointer =
        find_if(E->Operands, [](Expr *A) { return isTagged(A->Ty); });
    if (Pointer == E->Operands.end())
      return E;
    SmallVector<Space> Spaces = {Space::Local};
    if (!E->Primitive->is(Builtin::Atomic))
      Spaces.push_back(Space::Private);
    StringRef Name = E->Primitive->Name;
    Name.consume_front("cuclid_");
    return dispatch(
        ("tagged_" + Name.split("_{}").first + Name.split("_{}").second).str(),
        E->Ty, E->Operands, Pointer - E->Operands.begin(), Spaces,
        [&](ArrayRef<Expr *> Args) {
          return B.builtin(E->Primitive, E->Ty, Args);
        });
  }

  /// Calls a function that does \p Operation with argument \p Which untagged:
  /// as the one of \p Spaces that its tag names, or else as global.
  Expr *dispatch(const std::string &Name, const Type *Result,
                 ArrayRef<Expr *> Args, size_t Which, ArrayRef<Space> Spaces,
                 function_ref<Expr *(ArrayRef<Expr *>)> Operation,
                 Op Operator = Op::None) {
    const Type *Pointee = Args[Which]->Ty->Element;
    bool Volatile = Args[Which]->Ty->Via.Volatile;
    SmallVector<Expr *> Given(Args);
    Given[Which] = retype(
        Args[Which], B.M.pointerTo(Pointee, {Space::Tagged, false, Volatile}));
    std::vector<const Type *> Types;
    for (const Expr *Value : Given)
      Types.push_back(Value->Ty);

    Function *&F = Dispatchers[{Name, Operator, Types}];
    if (F)
      return B.call(F, Given);
    F = B.function(Name, Result);
    F->Suffix = Volatile ? "volatile" : "";
    for (auto [I, Ty] : enumerate(Types))
      F->Params.push_back(
          B.variable(I == Which ? "p" : "value", Ty, Storage::Parameter));
    auto In = [&](Space S) -> Block {
      SmallVector<Expr *> Plain;
      for (Var *Param : F->Params)
        Plain.push_back(B.ref(Param));
      Plain[Which] =
          B.cast(B.builtin(B.M.builtin(("cuclid_" + spaceName(S)).str(),
                                       Builtin::Tagged),
                           B.M.pointerTo(B.M.voidType(), {S}), Plain[Which]),
                 B.M.pointerTo(Pointee, {S, false, Volatile, true}));
      Expr *Done = expand(Operation(Plain));
      if (Result->isVoid())
        return {B.eval(Done), B.returning()};
      return {B.returning(Done)};
    };
    for (Space S : Spaces)
      F->Body.push_back(
          B.ifThen(B.builtin(("cuclid_is_" + spaceName(S)).str(),
                             B.M.boolType(), B.ref(F->Params[Which])),
                   In(S)));
    append_range(F->Body, In(Space::Global));
    return B.call(F, Given);
  }

  Builder B;
  std::map<std::tuple<std::string, Op, std::vector<const Type *>>, Function *>
      Dispatchers;
};

} // namespace

void expandTaggedPointers(ir::Module &M, Diagnostics &) {
  Expander Expand(M);
  for (Function *F : std::vector(M.Functions))
    Expand.function(*F);
  removeUnreachable(M);
}

} // namespace cuclid

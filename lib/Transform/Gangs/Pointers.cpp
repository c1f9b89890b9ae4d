#include "Transform/Gangs/Steps.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;
namespace {

/// The parts of an address: the variables that it leads into, and the indices
/// and conditions on the way.
struct Path {
  llvm::SmallVector<const Var *, 2> Roots;
  llvm::SmallVector<Expr **, 2> Choices;

  /// Returns false if \p E, a pointer, may lead anywhere else.
  bool follow(Expr *E) {
    if (E->is(ExprKind::AddressOf) || E->is(ExprKind::Decay))
      return enter(E->operand());
    if (E->is(ExprKind::Cast))
      return E->operand()->Ty->isPointer() && follow(E->operand());
    if (!E->is(ExprKind::Conditional) || !isHarmless(E->operand(1)) ||
        !isHarmless(E->operand(2)))
      return false;
    Choices.push_back(&E->Operands[0]);
    return follow(E->operand(1)) && follow(E->operand(2));
  }

  bool enter(Expr *Place) {
    if (Place->Variable)
      Roots.push_back(Place->Variable);
    if (Place->Operands.empty() || !Place->isPlace())
      return Place->Variable;
    Expr *Base = Place->operand();
    if (!(Base->Ty->isPointer() ? follow(Base) : enter(Base)))
      return false;
    if (Place->is(ExprKind::Index) && !integerValue(Place->operand(1)))
      Choices.push_back(&Place->Operands[1]);
    return true;
  }
};

class Forwarder {
public:
  Forwarder(ir::Module &M, Function &F)
      : B(M), F(F), Taken(addressedVariables(F.Body)) {
    survey(F.Body);
  }

  bool run() {
    rewrite(F.Body);
    replaceStatements(F.Body, Replacements);
    return !Targets.empty();
  }

private:
  /// Positions count statements in the order of the text.
  struct Life {
    Stmt *Decl = nullptr;
    unsigned Start = 0, End = UINT_MAX; ///< Of its scope.
    unsigned FirstUse = UINT_MAX, LastUse = 0;
    unsigned Stores = 0, StoredAt = 0;
  };

  /// The variable that \p S does nothing but set.
  static Var *definedBy(const Stmt *S) {
    if (S->Variable)
      return S->Value ? S->Variable : nullptr;
    bool Assigns = S->is(StmtKind::Expr) && S->Value->is(ExprKind::Assign) &&
                   S->Value->Operator == Op::None;
    return Assigns ? S->Value->operand()->Variable : nullptr;
  }

  void noteUses(Expr *Root) {
    walkExprs(Root, [&](const Expr *E) {
      if (const Var *V = storedVariable(E))
        Lives[V].Stores += 2;
      if (!E->Variable)
        return;
      Life &Used = Lives[E->Variable];
      Used.FirstUse = std::min(Used.FirstUse, Position);
      Used.LastUse = Position;
    });
  }

  void closeScope(const Block &Body) {
    for (const Stmt *S : Body)
      if (S->Variable)
        Lives[S->Variable].End = Position;
  }

  void survey(const Block &Body, bool Closes = true) {
    for (Stmt *S : Body) {
      survey(S->Init, false);
      ++Position;
      if (S->Variable)
        Lives[S->Variable] = {.Decl = S, .Start = Position};
      const Var *V = definedBy(S);
      if (V) {
        ++Lives[V].Stores;
        Lives[V].StoredAt = Position;
      }
      noteUses(V && !S->Variable ? S->Value->operand(1) : S->Value);
      noteUses(S->Step);
      survey(S->Body);
      survey(S->Else);
      closeScope(S->Init);
    }
    if (Closes)
      closeScope(Body);
  }

  void rewrite(const Block &Body) {
    for (Stmt *S : Body) {
      B.Where = S->Where;
      rewrite(S->Init);
      rewrite(S->Value, true);
      rewrite(S->Step, true);
      if (Var *V = definedBy(S))
        forward(V, S);
      rewrite(S->Body);
      rewrite(S->Else);
    }
  }

  void rewrite(Expr *&E, bool IsRead) {
    if (!E)
      return;
    if (const Expr *Target = Targets.lookup(E->Variable))
      E = clone(B.M, Target);
    bool NeedsPlace = E->isStore() || E->is(ExprKind::AddressOf) ||
                      (E->is(ExprKind::Member) && !IsRead);
    for (Expr *&Operand : E->Operands)
      rewrite(Operand, !Operand->Ty->isArray() &&
                           !(NeedsPlace && Operand == E->operand()));
    E = simplified(E, IsRead);
  }

  Expr *simplified(Expr *E, bool IsRead) {
    Expr *First = E->Operands.empty() ? nullptr : E->operand();
    if (E->is(ExprKind::AddressOf) && First->is(ExprKind::Deref))
      return First->operand();
    if (!First || !First->Ty->isPointer() ||
        First->Ty->Via.In != Space::Private)
      return E;
    if (E->is(ExprKind::Deref))
      return pointee(First, IsRead);
    if (E->is(ExprKind::Index))
      return element(First, E->operand(1));
    if (E->is(ExprKind::Binary) && E->Operator == Op::Add &&
        First->Ty->Element->size() && !First->Ty->Element->isVoid())
      return B.addressOf(element(First, E->operand(1)));
    if (E->is(ExprKind::Cast) && E->Ty->Via.In == Space::Private)
      for (Expr *From = First; From->Ty->Via.In == Space::Private;
           From = From->operand()) {
        if (From->Ty->Element == E->Ty->Element && Path().follow(From) &&
            !From->is(ExprKind::Cast))
          return From;
        if (!From->is(ExprKind::Cast))
          break;
      }
    return E;
  }

  Expr *pointee(Expr *Pointer, bool IsRead) {
    if (Pointer->is(ExprKind::Decay))
      return B.index(Pointer, B.number(0));
    if (IsRead && Pointer->is(ExprKind::Conditional))
      return B.conditional(Pointer->operand(),
                           pointee(Pointer->operand(1), true),
                           pointee(Pointer->operand(2), true));
    return B.deref(Pointer);
  }

  Expr *element(Expr *Pointer, Expr *Position) {
    if (!Pointer->is(ExprKind::AddressOf))
      return B.index(Pointer, Position);
    Expr *Start = Pointer->operand();
    if (integerValue(Position) == 0)
      return Start;
    if (!Start->is(ExprKind::Index))
      return B.index(Pointer, Position);
    // Private memory is small, so an int holds any index into it.
    auto AsInt = [&](Expr *Index) { return B.cast(Index, B.M.intType()); };
    return B.index(Start->operand(), B.binary(Op::Add, AsInt(Start->operand(1)),
                                              AsInt(Position)));
  }

  void forward(Var *Pointer, Stmt *Definition) {
    const Life Own = Lives.lookup(Pointer);
    Expr *Value = Definition->Variable ? Definition->Value
                                       : Definition->Value->operand(1);
    Path To;
    if (!Pointer->Ty->isPointer() || Pointer->Ty->Via.In != Space::Private ||
        !Own.Decl || Own.Stores != 1 || Own.FirstUse <= Own.StoredAt ||
        Taken.contains(Pointer) || !To.follow(Value) ||
        llvm::any_of(To.Roots, [&](const Var *Root) {
          return Lives.lookup(Root).End < Own.LastUse;
        }))
      return;
    Replacements[Own.Decl] = Replacements[Definition] = {};
    for (Expr **Choice : To.Choices) {
      Var *Kept = B.variable("index", (*Choice)->Ty);
      Expr *Chosen = std::exchange(*Choice, B.ref(Kept));
      bool IsApart = Own.Decl != Definition;
      Replacements[Own.Decl].push_back(
          B.decl(Kept, IsApart ? nullptr : Chosen));
      if (IsApart)
        Replacements[Definition].push_back(B.store(B.ref(Kept), Chosen));
    }
    Targets[Pointer] = Value;
  }

  Builder B;
  Function &F;
  const VarSet Taken;
  unsigned Position = 0;
  llvm::DenseMap<const Var *, Life> Lives;
  llvm::DenseMap<const Var *, const Expr *> Targets;
  std::map<const Stmt *, Block> Replacements;
};

} // namespace

bool forwardPointers(ir::Module &M, Function &F) {
  return Forwarder(M, F).run();
}

} // namespace cuclid

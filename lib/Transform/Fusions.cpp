#include "Analysis/CallGraph.h"
#include "Analysis/Leeway.h"
#include "Analysis/Locals.h"
#include "IR/Builder.h"
#include "Transform/Passes.h"
#include <deque>

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

/// \p E, a double, as a float that has the same value; or null.
Expr *asFloat(Builder &B, Expr *E) {
  if (E->is(ExprKind::Cast) && E->operand()->Ty == B.M.floatType())
    return E->operand();
  if (E->is(ExprKind::Constant))
    return isConstant(E->Named->Value) ? asFloat(B, clone(B.M, E->Named->Value))
                                       : nullptr;
  if (E->Operator == Op::Neg) {
    Expr *Narrow = asFloat(B, E->operand());
    return Narrow ? B.unary(Op::Neg, Narrow) : nullptr;
  }
  if (!E->is(ExprKind::Literal))
    return nullptr;
  const auto Value = bit_cast<double>(E->Bits);
  return static_cast<float>(Value) == Value ? B.real(B.M.floatType(), Value)
                                            : nullptr;
}

/// `x *= 0.5` gives a float the same bits with no doubles. A compiler sees
/// that, but not through what this pass writes.
void narrow(Builder &B, Expr *&E) {
  if (E->Ty != B.M.floatType())
    return;
  Expr *Wide = E->is(ExprKind::Cast) ? E->operand() : E;
  if ((Wide->Operator != Op::Mul && Wide->Operator != Op::Div) ||
      Wide->operand(1)->Ty != B.M.floatType(64) ||
      (Wide != E && Wide->isStore()))
    return;
  Expr *Left = Wide == E ? E->operand() : asFloat(B, Wide->operand());
  if (Expr *Right = asFloat(B, Wide->operand(1)); Left && Right)
    E = Wide == E ? B.assign(Left, Right, E->Operator)
                  : B.binary(Wide->Operator, Left, Right);
}

bool multipliesOrAdds(const Expr *Constant) {
  return contains(Constant, [](const Expr *E) {
    return E->Named ? multipliesOrAdds(E->Named->Value)
                    : E->Ty->isFloat() && (isSum(E) || E->Operator == Op::Mul);
  });
}

/// Marks the largest constants in \p E that the driver would leave to run time.
void markConstants(Builder &B, Expr *&E) {
  if (!isConstant(E))
    for (Expr *&Operand : E->Operands)
      markConstants(B, Operand);
  else if (multipliesOrAdds(E))
    E = B.builtin("cuclid_folded", E->Ty, {E});
}

/// Fuses as nvcc does: of two products, the first.
class Fuser {
public:
  Fuser(ir::Module &M, Function &F)
      : B(M), Addressed(addressedVariables(F.Body)) {
    walkExprs(F.Body, [&](Expr *&E) { narrow(B, E); });
    block(F.Body);
    walkStmts(F.Body, [&](Stmt *S) {
      if (S->is(StmtKind::Case) || (S->Variable && S->Variable->Init))
        return;
      for (Expr **Root : {&S->Value, &S->Step})
        if (*Root)
          markConstants(B, *Root);
    });
  }

private:
  /// A product that a variable was given, and that it still holds.
  struct Held {
    Expr *Value;
    const Var *Holder;
    /// Keeps the factors, once a sum wants them.
    Block Setup;
    bool IsWanted = false;
  };

  void block(Block &Body) {
    std::deque<Held> Own;
    DenseMap<const Stmt *, const Held *> Defined;
    pinPlaces(Body);
    for (Stmt *S : Body) {
      statement(S);
      Var *V = S->Variable;
      Expr *Value = S->Value;
      if (S->is(StmtKind::Expr) && Value->is(ExprKind::Assign) &&
          Value->Operator == Op::None) {
        V = Value->operand()->Variable;
        Value = Value->operand(1);
      }
      if (V && Value && productIn(Value) && !V->isOfModule() && !V->Volatile &&
          !Addressed.contains(V))
        Defined[S] = Products[V] = &Own.emplace_back(Held{Value, V});
    }
    for (const Held &Each : Own)
      Products.erase(Each.Holder);

    Block Out;
    for (Stmt *S : Body) {
      if (const Held *Made = Defined.lookup(S); Made && !Made->Setup.empty()) {
        append_range(Out, Made->Setup);
        Made->Setup[0]->BlankBefore = std::exchange(S->BlankBefore, false);
        S->Joined = false;
      }
      Out.push_back(S);
    }
    Body = std::move(Out);
  }

  /// An update comes to name its place twice.
  void pinPlaces(Block &Body) {
    Block Out;
    for (Stmt *S : Body) {
      if (S->is(StmtKind::Expr) && updatesThroughEffects(S->Value)) {
        B.Where = S->Where;
        MutableArrayRef<Expr *> Sides = S->Value->Operands;
        if (Expr *Product = productIn(Sides[1]))
          for (Expr *&Factor : Product->Operands)
            Factor = B.spill(Factor, Out, "factor");
        else
          Sides[1] = B.spill(Sides[1], Out);
        Sides[0] = B.pin(Sides[0], Out, hasEffects);
      }
      Out.push_back(S);
    }
    Body = std::move(Out);
  }

  void statement(Stmt *S) {
    B.Where = S->Where;
    const bool IsStore =
        S->is(StmtKind::Expr) && S->Value->is(ExprKind::Assign);
    const Var *Stored = IsStore ? storedVariable(S->Value) : nullptr;
    for (const Var *V :
         storedVariables(IsStore ? Block{B.eval(S->Value->operand(0)),
                                         B.eval(S->Value->operand(1))}
                                 : Block{S}))
      Products.erase(V);
    // Control can arrive from a place where the products are others.
    if (S->is(StmtKind::Label) || S->is(StmtKind::Case)) {
      Products.clear();
      ++Entries;
    }
    const unsigned EntriesBefore = Entries;
    decltype(Products) Outside;
    if (S->isLoop())
      std::swap(Outside, Products);

    for (Stmt *Start : S->Init)
      statement(Start);
    for (Expr **Root : {&S->Value, &S->Step})
      walkExprs(*Root, [&](Expr *&E) { spell(E); });
    block(S->Body);
    block(S->Else);

    if (S->isLoop() && EntriesBefore == Entries)
      Products = std::move(Outside);
    Products.erase(Stored);
  }

  void spell(Expr *&E) {
    if (isSum(E) && E->Ty->isFloat())
      return fuse(E);
    // NVIDIA turns some quotients into products, and fuses those regardless.
    if (isQuotient(E))
      replace(E,
              ((isConstant(E->operand(1)) ? "cuclid_over_constant_"
                                          : "cuclid_quotient_") +
               E->operand(1)->Ty->scalarName())
                  .str(),
              {left(E), E->operand(1)});
  }

  /// The left operand of \p E as a value, apart from the place that it may be.
  Expr *left(const Expr *E) {
    return B.convert(E->isStore() ? clone(B.M, E->operand()) : E->operand(),
                     E->operand(1)->Ty);
  }

  void replace(Expr *&E, StringRef Name, ArrayRef<Expr *> Args) {
    Expr *Call = B.builtin(Name, E->operand(1)->Ty, Args);
    E = E->isStore() ? B.assign(E->operand(), Call) : Call;
  }

  /// \p Operand as a product, perhaps negated; or null.
  Expr *productFor(Expr *Operand) {
    Held *Found = Products.lookup(Operand->Variable);
    if (!Found)
      return productIn(Operand) ? Operand : nullptr;
    if (!std::exchange(Found->IsWanted, true))
      for (Expr *&Factor : productIn(Found->Value)->Operands)
        if (!isInvariant(Factor))
          Factor =
              B.spill(Factor, Found->Setup, Found->Holder->Name + "_factor");
    return clone(B.M, Found->Value);
  }

  void fuse(Expr *&Sum) {
    const Type *Ty = Sum->operand(1)->Ty;
    Expr *Left = Sum->operand(), *Right = Sum->operand(1);
    Expr *Term = Left->Ty == Ty ? productFor(Left) : nullptr;
    const bool IsLeft = Term;
    if (!Term && !(Term = productFor(Right)))
      return;
    bool Negates = Sum->Operator == Op::Sub && !IsLeft;
    for (; Term->Operator == Op::Neg; Term = Term->operand())
      Negates = !Negates;
    auto Signed = [&](bool Minus, Expr *A) {
      return Minus ? B.unary(Op::Neg, A) : A;
    };
    Expr *First = Signed(Negates, Term->operand()), *Second = Term->operand(1);

    replace(Sum, "fma",
            {First, Second,
             IsLeft ? Signed(Sum->Operator == Op::Sub, Right) : left(Sum)});
  }

  Builder B;
  const VarSet Addressed;
  DenseMap<const Var *, Held *> Products;
  unsigned Entries = 0;
};

} // namespace

void spellFusions(ir::Module &M, Diagnostics &) {
  std::vector<Function *> Roots = kernels(M);
  erase_if(Roots, [](const Function *F) { return !F->SpellsFusions; });
  for (Function *F : calleesFirst(Roots)) {
    F->SpellsFusions = true;
    Fuser(M, *F);
  }
}

} // namespace cuclid

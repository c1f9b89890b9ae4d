#include "Analysis/Leeway.h"
#include "Analysis/CallGraph.h"
#include "Analysis/Locals.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

bool holdsFloat(const Type *Ty) {
  return Ty->holds([](const Type *Part) { return Part->isFloat(); });
}

bool isInexact(const Expr *E) {
  static constexpr StringLiteral Exact = "as_float as_double fabs copysign min "
                                         "max fmin fmax floor ceil trunc rint "
                                         "sqrt fma cuclid_saturate";
  const Builtin *Called = E->Primitive;
  if (!Called || Called->is(Builtin::Sync) || Called->is(Builtin::Atomic))
    return false;
  return Called->is(Builtin::Assembly) ||
         (holdsFloat(E->Ty) && !Called->Name.empty() &&
          !is_contained(split(Exact, ' '), Called->Name));
}

/// Finds what a compiler may know once it knows the integer arguments, and has
/// unrolled every loop. Variables, and the results of functions, are its keys.
class Foresight {
public:
  /// A product with zero is exact, so it is the same however it is rounded.
  enum Level : uint8_t { Unknown, Zero, Known };

  explicit Foresight(ArrayRef<Function *> Reached) {
    for (const Function *F : Reached)
      Addressed.insert_range(addressedVariables(F->Body));
    for (const Var *Param : Reached.back()->Params)
      if (Param->Ty->isInt() || Param->Ty->isBool())
        raise(keyOf(Param), Known);
    do {
      Changed = false;
      for (const Function *F : Reached)
        visit(F);
    } while (Changed);
  }

  Level of(const Expr *E) const {
    if (E->is(ExprKind::Literal))
      return E->Bits ? Known : Zero;
    if (E->isPlace() || E->is(ExprKind::Member))
      return ofPlace(E);
    if (E->is(ExprKind::Geometry))
      return E->geometry() == Geometry::BlockIdx ? Unknown : Known;
    if (E->Callee)
      return Levels.lookup(E->Callee);
    if (E->is(ExprKind::Assign) && E->Operator == Op::None)
      return of(E->operand(1));
    if (E->is(ExprKind::Cast))
      return of(E->operand());
    SmallVector<Level> Parts(
        map_range(E->Operands, [&](Expr *A) { return of(A); }));
    if (E->is(ExprKind::Conditional))
      return std::max(Parts[1], Parts[2]);
    if (E->is(ExprKind::Init))
      return Parts.empty() ? Zero : std::max(Zero, *max_element(Parts));
    // Integers have identities, such as x % 1, that lose an unknown operand.
    if (!E->Ty->isFloat() || E->Operator == Op::Comma || Parts.empty() ||
        (E->is(ExprKind::Unary) && E->isStore()))
      return Known;
    const auto [Least, Most] = std::ranges::minmax(Parts);
    return Least == Unknown || E->Operator == Op::Mul ? Least : Most;
  }

private:
  /// All that pointers can reach has one key for each address space.
  const void *keyOf(const Var *V) const {
    return V->isOfModule() || Addressed.contains(V) ? keyOf(V->space()) : V;
  }
  const void *keyOf(Space In) const { return &Spaces[static_cast<size_t>(In)]; }
  const void *keyOf(const Expr *Place) const {
    const Var *Root = rootVariable(Place);
    return Root ? keyOf(Root) : keyOf(accessOf(Place).In);
  }

  Level ofPlace(const Expr *E) const {
    if (!E->isPlace())
      return of(E->operand());
    const Var *Root = rootVariable(E);
    const Space In = accessOf(E).In;
    return In == Space::Constant || In == Space::Tagged ||
                   (Root && Root->Kind == Storage::Constant)
               ? Known
               : Levels.lookup(keyOf(E));
  }

  void raise(const void *Key, Level To) {
    if (To > Levels.lookup(Key)) {
      Levels[Key] = To;
      Changed = true;
    }
  }

  void visit(const Function *F) {
    walkStmts(F->Body, [&](const Stmt *S) {
      if (S->Value && S->Variable)
        raise(keyOf(S->Variable), of(S->Value));
      else if (S->Value && S->is(StmtKind::Return))
        raise(F, of(S->Value));
    });
    walkExprs(F->Body, [&](const Expr *E) {
      // An integer in memory would seldom be read back and converted.
      if (E->isStore() && (holdsFloat(E->Ty) || rootVariable(E->operand())))
        raise(keyOf(E->operand()), of(E));
      if (E->Callee)
        for (auto [Param, Given] : zip(E->Callee->Params, E->Operands))
          raise(keyOf(Param), of(Given));
      if (E->is(ExprKind::Decay) || E->is(ExprKind::AddressOf))
        if (const Var *V = rootVariable(E->operand());
            V && V->Kind == Storage::Constant)
          raise(keyOf(V), Known);
    });
  }

  DenseMap<const void *, Level> Levels;
  VarSet Addressed;
  std::array<char, static_cast<size_t>(Space::Tagged) + 1> Spaces{};
  bool Changed = false;
};

bool losesProducts(const Function *F) {
  VarSet Holders;
  auto IsProduct = [&](Expr *E) {
    return E && (productIn(E) || Holders.contains(E->Variable));
  };
  bool Loses = false;
  DenseSet<const Expr *> Statements;
  walkStmts(F->Body, [&](const Stmt *S) {
    for (const Stmt *Start : S->Init)
      Loses |= contains(Start, updatesThroughEffects);
    if (S->is(StmtKind::Expr))
      Statements.insert(S->Value);
    if (S->Variable && IsProduct(S->Value))
      Holders.insert(S->Variable);
  });
  walkExprs(F->Body, [&](Expr *E) {
    Loses |= updatesThroughEffects(E) && !Statements.contains(E);
    if (E->Callee || E->is(ExprKind::Init))
      Loses |= any_of(E->Operands, IsProduct);
    if (!E->is(ExprKind::Assign) || !E->Ty->isFloat() ||
        !(E->Operator == Op::Mul ||
          (E->Operator == Op::None && IsProduct(E->operand(1)))))
      return;
    if (const Var *V = E->operand()->Variable)
      Holders.insert(V);
    else
      Loses |= accessOf(E->operand()).In == Space::Private;
  });
  walkStmts(F->Body, [&](const Stmt *S) {
    Loses |= S->is(StmtKind::Return) && IsProduct(S->Value);
  });
  return Loses;
}

bool pointsToPointers(const Type *Ty) {
  return Ty->isPointer() && Ty->Element->holdsPointer();
}

/// As `assert` and `printf` do.
bool tagsString(const Expr *E) {
  if (!E->Primitive || E->Primitive->Name != "cuclid_tag_constant")
    return false;
  const Expr *Text = ignoreImplicit(E->operand());
  return Text->is(ExprKind::Decay) && Text->operand()->is(ExprKind::String);
}

/// May \p E give a pointer that is not derived from the one that it seems to
/// be?
bool obscuresPointer(const Expr *E) {
  if (tagsString(E))
    return false;
  if (E->Ty->isPointer() && E->Ty->Via.In == Space::Tagged)
    return true;
  if (E->is(ExprKind::Cast) && E->Ty->isInt())
    return E->operand()->Ty->isPointer();
  if (E->is(ExprKind::Cast) && E->Ty->isPointer()) {
    const Type *From = E->operand()->Ty;
    return !From->isPointer() ||
           (!E->Exact && !similar(From, E->Ty) &&
            (pointsToPointers(From) || pointsToPointers(E->Ty)));
  }
  if (E->Operator == Op::Sub && E->operand(1)->Ty->isPointer())
    return true;
  if (!E->Ty->holdsPointer())
    return false;
  return E->Primitive || (E->isPlace() && accessOf(E).In != Space::Private) ||
         E->Ty->holds([](const Type *Part) {
           return Part->isRecord() && Part->Rec->Kind == RecordKind::Union;
         });
}

} // namespace

bool isConstant(const Expr *E) {
  if (E->Variable)
    return E->Variable->Kind == Storage::Auto && E->Variable->Init;
  return E->is(ExprKind::Literal) || E->is(ExprKind::Constant) ||
         ((E->is(ExprKind::Cast) || E->is(ExprKind::Unary) ||
           E->is(ExprKind::Binary)) &&
          all_of(E->Operands, isConstant));
}

Expr *productIn(Expr *E) {
  if (E->Operator == Op::Neg)
    return productIn(E->operand());
  return E->is(ExprKind::Binary) && E->Operator == Op::Mul &&
                 E->Ty->isFloat() && !isConstant(E)
             ? E
             : nullptr;
}

bool isSum(const Expr *E) {
  return (E->Operator == Op::Add || E->Operator == Op::Sub) &&
         E->operand(1)->Ty->isFloat();
}

bool updatesThroughEffects(const Expr *E) {
  return E->is(ExprKind::Assign) && (isSum(E) || isQuotient(E)) &&
         hasEffects(E->operand());
}

bool isQuotient(const Expr *E) {
  return E->Operator == Op::Div && E->Ty->isFloat() && !isConstant(E);
}

Roundings roundingsOf(Function *Kernel) {
  const std::vector<Function *> Reached = calleesFirst(Kernel);
  Roundings Found;
  std::vector<const Expr *> Fused;
  size_t Products = 0;
  bool Adds = false;
  for (const Function *F : Reached)
    walkExprs(F->Body, [&](Expr *E) {
      Found.IsInexact |= isInexact(E);
      if (!E->Ty->isFloat() && !isSum(E) &&
          none_of(E->Operands, [](Expr *A) { return A->Ty->isFloat(); }))
        return;
      Found.HasArithmetic |=
          E->Operator != Op::None || E->Primitive || E->is(ExprKind::Cast);
      Adds |= isSum(E) || (E->isStore() && E->is(ExprKind::Unary)) ||
              (E->Primitive && (E->Primitive->is(Builtin::Atomic) ||
                                E->Primitive->Name == "fma"));
      Products += (E->Operator == Op::Mul && !isConstant(E)) || isQuotient(E);
      if (auto Term = find_if(E->Operands, productIn);
          isSum(E) && Term != E->Operands.end()) {
        Fused.push_back(productIn(*Term));
        // Whether a negated one counts depends on the compiler's version.
        Products += Fused.back() != *Term;
      }
    });
  if (Found.IsInexact || !Adds || !Products)
    return Found;

  const Foresight Sight(Reached);
  Found.MayFold = any_of(Fused, [&](const Expr *Product) {
    return all_of(Product->Operands, [&](const Expr *Factor) {
      return Sight.of(Factor) == Foresight::Known;
    });
  });
  Found.HasLooseProducts = Products > Fused.size();
  Found.LosesProducts = any_of(Reached, losesProducts);
  return Found;
}

static bool reaches(Function *Kernel, ExprTest Test) {
  return any_of(calleesFirst(Kernel),
                [&](const Function *F) { return contains(F->Body, Test); });
}

bool hasPlainPointers(Function *Kernel) {
  return none_of(Kernel->Params,
                 [](const Var *Param) {
                   return !Param->Ty->isPointer() && Param->Ty->holdsPointer();
                 }) &&
         !reaches(Kernel, obscuresPointer);
}

bool unrollsOpenly(Function *Kernel) {
  bool IsOpen = false;
  for (const Function *F : calleesFirst(Kernel))
    walkStmts(F->Body, [&](const Stmt *S) {
      if (!S->isLoop() || S->Text != "unroll")
        return;
      const Var *Counter = S->Step ? storedVariable(S->Step) : nullptr;
      auto Varies = [&](const Expr *E) {
        return E->Variable && E->Variable != Counter && !isConstant(E);
      };
      IsOpen |= contains(S->Value, Varies) || contains(S->Init, Varies);
    });
  return IsOpen;
}

bool ordersAccesses(Function *Kernel) {
  return reaches(Kernel, [](const Expr *E) {
    return (E->Primitive && E->Primitive->Traits) || E->Ty->Via.Volatile ||
           (E->isPlace() && accessOf(E).Volatile);
  });
}

} // namespace cuclid

#include "Lower/Flatten.h"
#include "Analysis/CallGraph.h"
#include "Transform/Isolate.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

/// What some code reads, or writes.
struct Footprint {
  SmallPtrSet<const Var *, 4> Variables;
  /// Parameters whose target it reaches.
  SmallPtrSet<const Var *, 2> Behind;
  /// Anything else that a pointer can reach.
  bool Elsewhere = false;

  bool throughPointers() const { return Elsewhere || !Behind.empty(); }

  void add(const Footprint &Other) {
    Variables.insert_range(Other.Variables);
    Behind.insert_range(Other.Behind);
    Elsewhere |= Other.Elsewhere;
  }
};

struct Effects {
  Footprint Reads;
  Footprint Writes;
  /// Will part of it move ahead of the rest of the statement?
  bool Moves = false;

  void add(const Effects &Other) {
    Reads.add(Other.Reads);
    Writes.add(Other.Writes);
    Moves |= Other.Moves;
  }
};

/// What \p E gives, once any statements before it have run.
const Expr *resultOf(const Expr *E) {
  return E->Operator == Op::Comma ? resultOf(E->operand(1)) : E;
}

class Sequencer {
public:
  Sequencer(const Function &F,
            const DenseMap<const Function *, Effects> &Callees)
      : Callees(Callees) {
    walkExprs(F.Body, [&](const Expr *E) {
      if (E->is(ExprKind::AddressOf) || E->is(ExprKind::Decay))
        Escaped.insert(rootVariable(E->operand()));
      else if (E->isStore())
        Changed.insert(E->operand()->Variable);
    });
    Whole = block(F.Body);
    Whole.Moves = false;
    for (Footprint *Part : {&Whole.Reads, &Whole.Writes})
      Part->Variables.remove_if([](const Var *V) { return !V->isOfModule(); });
  }

  /// What a caller sees.
  Effects Whole;
  /// The operands that must be evaluated ahead of their statement.
  DenseSet<const Expr *> Early;

private:
  Effects block(const Block &Body) {
    Effects All;
    walkStmts(Body, [&](const Stmt *S) {
      for (const Expr *Root : {S->Value, S->Step})
        if (Root)
          All.add(visit(Root));
    });
    return All;
  }

  void touchTarget(const Expr *Pointer, Footprint &Into) const {
    Pointer = resultOf(Pointer);
    const Var *V = Pointer->Variable;
    if (Pointer->is(ExprKind::AddressOf) || Pointer->is(ExprKind::Decay))
      touch(Pointer->operand(), Into);
    else if (V && V->Kind == Storage::Parameter && !Changed.contains(V) &&
             !Escaped.contains(V))
      Into.Behind.insert(V);
    else
      Into.Elsewhere = true;
  }

  void touch(const Expr *Place, Footprint &Into) const {
    if (Place->Variable)
      Into.Variables.insert(Place->Variable);
    else if (Place->Operands.empty() || !Place->isPlace())
      return;
    else if (Place->operand()->Ty->isPointer())
      touchTarget(Place->operand(), Into);
    else
      touch(Place->operand(), Into);
  }

  /// A temporary is reached only through the operand that made it.
  bool isExposed(const Var *V) const {
    return V->isOfModule() || (Escaped.contains(V) && !V->Generated);
  }

  bool overlap(const Footprint &A, const Footprint &Z) const {
    auto Meets = [&](const Footprint &Named, const Footprint &Other) {
      return any_of(Named.Variables, [&](const Var *V) {
        return Other.Variables.contains(V) ||
               (Other.throughPointers() && isExposed(V));
      });
    };
    return (A.throughPointers() && Z.throughPointers()) || Meets(A, Z) ||
           Meets(Z, A);
  }

  bool conflict(const Effects &A, const Effects &Z) const {
    return overlap(A.Writes, Z.Reads) || overlap(A.Writes, Z.Writes) ||
           overlap(A.Reads, Z.Writes);
  }

  /// Is operand \p I of \p E only located, and not read?
  static bool isLocated(const Expr *E, size_t I) {
    if (I > 0 || !E->operand()->isPlace())
      return false;
    return E->is(ExprKind::AddressOf) || E->is(ExprKind::Decay) ||
           E->is(ExprKind::Member) ||
           (E->is(ExprKind::Assign) && E->Operator == Op::None) ||
           (E->is(ExprKind::Index) && E->operand()->Ty->isArray());
  }

  Effects visit(const Expr *E, bool IsRead = true) {
    if (E->Inner) {
      Effects Inside = block(E->Inner->Body);
      Inside.Moves = true;
      return Inside;
    }
    Effects All = operands(E);
    if (IsRead && E->isPlace())
      touch(E, All.Reads);
    if (E->isStore())
      touch(E->operand(), All.Writes);
    if (auto Known = Callees.find(E->Callee); Known != Callees.end()) {
      translate(E, Known->second.Reads, All.Reads);
      translate(E, Known->second.Writes, All.Writes);
    } else if (E->Callee || E->is(ExprKind::Indirect) ||
               (E->Primitive && (E->Primitive->Traits & ~Builtin::Tagged))) {
      All.Reads.Elsewhere = All.Writes.Elsewhere = true;
    }
    return All;
  }

  void translate(const Expr *Call, const Footprint &InCallee,
                 Footprint &Into) const {
    Into.Variables.insert_range(InCallee.Variables);
    Into.Elsewhere |= InCallee.Elsewhere;
    for (auto [Param, Given] : zip(Call->Callee->Params, Call->Operands))
      if (InCallee.Behind.contains(Param))
        touchTarget(Given, Into);
  }

  /// Goes from the operand that is evaluated last to the first.
  Effects operands(const Expr *E) {
    bool IsAssignment = E->is(ExprKind::Assign);
    bool SequencedByC = E->is(ExprKind::Conditional) ||
                        isLogical(E->Operator) || E->Operator == Op::Comma;
    // Where C++ leaves the order open too, only keep it from being reversed.
    bool Unordered = E->is(ExprKind::Binary) && !isShift(E->Operator);
    Effects Later;
    for (size_t Done = 0; Done < E->Operands.size(); ++Done) {
      size_t I = E->isRightToLeft() ? Done : E->Operands.size() - 1 - Done;
      const Expr *Operand = E->operand(I);
      Effects Own = visit(Operand, !isLocated(E, I));
      bool StoresTwice =
          IsAssignment && Done && contains(Operand, [&](const Expr *Part) {
            return Part->isStore() && Part->operand()->Variable &&
                   Part->operand()->Variable == E->operand()->Variable;
          });
      if (StoresTwice || (!SequencedByC && (!Unordered || Later.Moves) &&
                          conflict(Own, Later))) {
        Early.insert(Operand);
        Own.Moves = true;
      }
      Later.add(Own);
    }
    return Later;
  }

  const DenseMap<const Function *, Effects> &Callees;
  DenseSet<const Var *> Escaped;
  DenseSet<const Var *> Changed;
};

} // namespace

void flattenExpressions(ir::Module &M) {
  DenseMap<const Function *, Effects> Known;
  for (Function *F : calleesFirst(M.Functions)) {
    Sequencer Order(*F, Known);
    isolateExactly(M, *F, [&](const Expr *E) {
      return E->Inner || Order.Early.contains(E);
    });
    if (!F->IsExtern)
      Known[F] = Order.Whole;
  }
}

} // namespace cuclid

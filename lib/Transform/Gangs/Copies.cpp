#include "Analysis/CallGraph.h"
#include "Analysis/Obstacles.h"
#include "Transform/Gangs/Passes.h"
#include "Transform/Gangs/Steps.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;
namespace {

/// In expressions, with all calls inlined. A larger helper is called for one
/// lane after another, and a larger kernel keeps its loops.
constexpr uint64_t MaxHelperSize = 4000, MaxKernelSize = 12000;

/// `sincos` has no vector form, but its halves have.
void separateSines(ir::Module &M, Function &F) {
  Builder B(M);
  walkExprs(F.Body, [&](Expr *&E) {
    if (!E->Primitive || E->Primitive->Name != "sincos" ||
        !E->operand()->Variable)
      return;
    Expr *Angle = E->operand();
    Expr *Cosine = B.assign(B.deref(E->operand(1)),
                            B.builtin("cos", E->Ty, clone(M, Angle)));
    E = B.binary(Op::Comma, Cosine, B.builtin("sin", E->Ty, Angle));
  });
}

/// Do the warps of \p F have enough to do, and nothing in common?
bool isWorthSharing(Function &F) {
  bool Loops = false;
  walkStmts(F.Body, [&](const Stmt *S) { Loops |= S->isLoop(); });
  return Loops &&
         functionsReaching(&F, [](const Expr *E) {
           return isBlockSync(E) ||
                  (E->Variable && E->Variable->space() == Space::Local) ||
                  (E->Primitive && E->Primitive->Name == "cuclid_printf");
         }).empty();
}

class Copier {
public:
  Copier(ir::Module &M, Diagnostics &Diags)
      : M(M), Diags(Diags), Sync(M), Escaping(M) {
    for (const Function *F : calleesFirst(M.Functions)) {
      uint64_t Size = 0;
      walkExprs(F->Body, [&](const Expr *E) {
        Size += 1 + (isInlined(E) ? Sizes.at(E->Callee) : 0);
      });
      Size = flowsForward(F->Body) ? std::min(Size, MaxKernelSize + 1)
                                   : MaxKernelSize + 1;
      if (Sync.reaches(F) || F->IsKernel ||
          (Size <= MaxHelperSize && F->Inline != Inlining::Never))
        Sizes[F] = Size;
    }
  }

  void add(const Function &Kernel) {
    if (Sizes.at(&Kernel) > MaxKernelSize)
      return Diags.report(Kernel.Where, Diag::LoopsOverThreads,
                          Kernel.SourceName,
                          "it is very long, or a goto leads backwards");
    Function *Copy = Cloner(M).clone(&Kernel);
    if (Sync.reaches(&Kernel)) {
      Verdict Order =
          findObstacle(flatten(M, Kernel, Sync, Escaping), Escaping);
      if (Order.Found)
        return;
      Copy->RowMultiple = Order.RowMultiple;
    }
    Copy->InGangs = true;
    inlineCalls(M, *Copy, [&](const Expr *E) { return isInlined(E); });
    separateSines(M, *Copy);
    takeApart(*Copy);
    copyChangedParameters(M, *Copy, Escaping);
    takeApart(*Copy);
    narrowScopes(M, *Copy);
    if (isWorthSharing(*Copy))
      Copy->Share = Copy->Params.emplace_back(
          Builder(M).variable("share", M.uintType(), Storage::Parameter));
    sweepTogether(M, *Copy);
    M.Functions.push_back(Copy);
  }

private:
  bool isInlined(const Expr *E) const { return Sizes.contains(E->Callee); }

  void takeApart(Function &F) {
    // Declarations are about to part from their values.
    walkStmts(F.Body, [](Stmt *S) {
      if (Var *V = S->Variable) {
        V->Const = V->Volatile = false;
        V->Extents.clear();
        V->Init = V->Ty->isAggregate() ? nullptr : V->Init;
      }
    });
    walkBlocks(F.Body, [](Block &Body) {
      llvm::erase_if(Body, [](Stmt *S) { return S->is(StmtKind::Comment); });
    });
    // Records hold pointers, and pointers lead to records.
    for (bool Changed = true; Changed;) {
      Changed = forwardPointers(M, F);
      Changed |= splitRecords(M, F);
    }
  }

  ir::Module &M;
  Diagnostics &Diags;
  const SyncMap Sync;
  const Escapes Escaping;
  /// Of kernels, and of the functions to inline.
  llvm::DenseMap<const Function *, uint64_t> Sizes;
};

} // namespace

void copyForGangs(ir::Module &M, Diagnostics &Diags) {
  Copier Copies(M, Diags);
  for (const Function *Kernel : kernels(M))
    Copies.add(*Kernel);
}

} // namespace cuclid

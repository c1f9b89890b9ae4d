#include "Analysis/CallGraph.h"
#include "IR/Builder.h"
#include "Transform/Passes.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

using Needs = SetVector<Var *>;

/// Gives one function its own way to each variable of the module that it needs.
class Hoister {
public:
  Hoister(ir::Module &M, Function &F) : B(M), F(F) { B.Where = F.Where; }

  void run(DenseMap<const Function *, Needs> &AllNeeds) {
    Needs Mine;
    walkExprs(F.Body, [&](Expr *E) {
      if (E->Variable && E->Variable->isOfModule() &&
          E->Variable->Kind != Storage::Table)
        Mine.insert(E->Variable);
      if (E->Callee)
        for (Var *V : AllNeeds.at(E->Callee)) {
          Mine.insert(V);
          E->Operands.push_back(V->Ty->isArray() ? B.decay(B.ref(V))
                                                 : B.addressOf(B.ref(V)));
        }
    });
    std::vector<Var *> Sorted(Mine.begin(), Mine.end());
    auto Position = [](const Var *V) {
      return std::tie(V->Where.Line, V->Where.Column, V->Name, V->LinkName);
    };
    sort(Sorted, [&](Var *A, Var *Z) { return Position(A) < Position(Z); });
    for (Var *V : Sorted)
      provide(V);
    if (!Sorted.empty())
      redirect();
    AllNeeds[&F] = Needs(from_range, Sorted);
  }

private:
  /// A pointer to \p V, or to the first element if it is an array.
  Var *pointerTo(Var *V, Storage Kind) {
    const Type *Target = V->Ty->isArray() ? V->Ty->Element : V->Ty;
    Var *Pointer =
        B.variable(V->Name, B.M.pointerTo(Target, accessOf(B.ref(V))), Kind);
    Pointer->Generated = V->Generated;
    Pointer->Spelling = V->Spelling;
    return Pointers[V] = Pointer;
  }

  void provide(Var *V) {
    if (F.IsKernel && V->Kind == Storage::Shared) {
      // Only aligned arrays get wide loads.
      Var *Own = Copies[V] = B.M.make(*V);
      if (V->Ty->isArray())
        Own->Align = std::max<uint64_t>(V->Align, 16);
      declare(V, B.decl(Own));
    } else if (F.IsKernel && V->Kind == Storage::DynamicShared) {
      Var *View = pointerTo(V, Storage::Auto);
      declare(V, B.decl(View, B.cast(B.ref(dynamicShared()), View->Ty)));
    } else {
      Var *Param = F.Params.emplace_back(pointerTo(V, Storage::Parameter));
      if (F.IsKernel)
        describe(*Param, V);
    }
  }

  static void describe(Var &Param, const Var *V) {
    if (V->Kind == Storage::Log || V->Kind == Storage::Heap) {
      Param.Passed = V->Kind == Storage::Log ? ArgKind::Log : ArgKind::Heap;
      return;
    }
    Param.Passed = ArgKind::Variable;
    Param.Origin = V;
    Param.Restrict = V->Kind == Storage::Constant || (V->Const && !V->Volatile);
  }

  Var *dynamicShared() {
    if (!Dynamic) {
      Dynamic = F.Params.emplace_back(
          B.variable("dynamic_shared",
                     B.M.pointerTo(B.M.helperType("cuclid_shared", 16, 16),
                                   {.In = Space::Local}),
                     Storage::Parameter));
      Dynamic->Passed = ArgKind::DynamicShared;
    }
    return Dynamic;
  }

  /// Puts \p Decl where the author declared \p V, if that is in the kernel's
  /// outermost scope, and otherwise as near as OpenCL allows.
  void declare(const Var *V, Stmt *Decl) {
    bool IsOwn = V->Where.File == F.Where.File && V->Where.Line >= F.Where.Line;
    auto At = find_if(F.Body, [&](const Stmt *S) {
      if (Declared.contains(S))
        return false;
      return !IsOwn || S->Where.Line >= V->Where.Line || !S->Body.empty() ||
             S->is(StmtKind::Goto) ||
             contains(S, [&](const Expr *E) { return E->Variable == V; });
    });
    Decl->Where = V->Where;
    Decl->Trailing = V->Comment;
    Decl->Joined = At != F.Body.begin() && Declared.contains(At[-1]) &&
                   V->Where && At[-1]->Where.Line == V->Where.Line &&
                   Decl->Variable->Align == 0;
    Declared.insert(Decl);
    F.Body.insert(At, Decl);
  }

  void redirect() {
    // An array is mostly indexed or decays, and then the pointer serves as is.
    walkExprs(F.Body, [&](Expr *&E) {
      if (!E->is(ExprKind::Index) && !E->is(ExprKind::Decay))
        return;
      Var *Pointer = Pointers.lookup(E->operand()->Variable);
      if (Pointer && E->operand()->Ty->isArray())
        (E->is(ExprKind::Decay) ? E : E->Operands[0]) = B.ref(Pointer);
    });
    walkExprs(F.Body, [&](Expr *&E) {
      if (Var *Own = Copies.lookup(E->Variable))
        E->Variable = Own;
      else if (Var *Pointer = Pointers.lookup(E->Variable))
        E = B.deref(
            B.cast(B.ref(Pointer), B.M.pointerTo(E->Ty, Pointer->Ty->Via)));
      else if (E->is(ExprKind::AddressOf) && E->operand()->is(ExprKind::Deref))
        E = E->operand()->operand();
    });
  }

  Builder B;
  Function &F;
  DenseMap<const Var *, Var *> Pointers;
  DenseMap<const Var *, Var *> Copies;
  DenseSet<const Stmt *> Declared;
  Var *Dynamic = nullptr;
};

} // namespace

void hoistVariables(ir::Module &M, Diagnostics &) {
  removeUnreachable(M);
  DenseMap<const Function *, Needs> AllNeeds;
  for (Function *F : M.Functions)
    Hoister(M, *F).run(AllNeeds);
  erase_if(M.Variables, [](const Var *V) { return V->Kind != Storage::Table; });
}

} // namespace cuclid

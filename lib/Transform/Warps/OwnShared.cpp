#include "IR/Builder.h"
#include "IR/Walk.h"
#include "Transform/Warps/Passes.h"

namespace cuclid {
using namespace ir;

/// Our own atomics are named for their space already; OpenCL's are overloaded.
static void dropAtomicity(ir::Module &M, Expr *E) {
  if (!E->Primitive || !E->Primitive->is(Builtin::Atomic) ||
      E->operand()->Ty->Via.In != Space::Local)
    return;
  auto [Family, Operation] = llvm::StringRef(E->Primitive->Name).split('_');
  if (Family != "cuclid")
    E->Primitive = M.builtin(
        ("cuclid_atomic_" + Operation + "_" + E->Ty->scalarName() + "_local")
            .str(),
        E->Primitive->Traits);
}

static void offerRoom(Builder &B, Function &Kernel, Var *&Param) {
  Var *Dynamic = Param;
  Param = B.variable("given", B.M.helperType("cuclid_given_shared", 8),
                     Storage::Parameter);
  Param->Passed = std::exchange(Dynamic->Passed, ArgKind::Value);
  Dynamic->Kind = Storage::Auto;
  Var *Room = B.variable("room", B.M.helperType("cuclid_shared_room"));
  Expr *Chosen = B.builtin("cuclid_choose_shared", Dynamic->Ty,
                           {B.ref(Param), B.addressOf(B.ref(Room))});
  Kernel.Body.insert(Kernel.Body.begin(),
                     {B.decl(Room), B.decl(Dynamic, Chosen)});
}

void ownSharedMemory(ir::Module &M, Diagnostics &) {
  Builder B(M);
  for (Function *F : M.Functions) {
    walkExprs(F->Body, [&](Expr *E) { dropAtomicity(M, E); });
    for (Var *&Param : F->Params)
      if (Param->Passed == ArgKind::DynamicShared)
        offerRoom(B, *F, Param);
  }
}

} // namespace cuclid

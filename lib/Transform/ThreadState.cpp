#include "Analysis/CallGraph.h"
#include "IR/Builder.h"
#include "Transform/Isolate.h"
#include "Transform/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace cuclid {
using namespace ir;

static constexpr StringRef ThreadRegister = "cuclid_thread_register";

static bool isBuiltin(const Expr *E, StringRef Name) {
  return E && E->Primitive && E->Primitive->Name == Name;
}

static Expr *exitedFlag(Builder &B) {
  return B.deref(B.builtin(ThreadRegister, B.M.pointerTo(B.M.uintType(64)),
                           B.decay(B.string("exited"))));
}

static void returnAfterExit(ir::Module &M) {
  auto Exits = [](const Expr *E) { return isBuiltin(E, "cuclid_exit"); };
  const auto Exiting = functionsReaching(M, Exits);
  auto MayExit = [&](const Expr *E) { return Exiting.contains(E->Callee); };
  Builder B(M);
  for (Function *F : M.Functions) {
    if (!Exiting.contains(F))
      continue;
    isolateCalls(M, *F, MayExit);
    auto Return = [&] {
      return B.returning(F->Result->isVoid() ? nullptr : B.zero(F->Result));
    };
    walkBlocks(F->Body, [&](Block &Body) {
      for (Stmt *S : std::exchange(Body, {})) {
        B.Where = S->Where;
        if (Exits(S->Value))
          append_values(Body, B.store(exitedFlag(B), B.number(1)), Return());
        else if (!S->is(StmtKind::Return) && contains(S->Value, MayExit))
          append_values(Body, S, B.ifThen(exitedFlag(B), {Return()}));
        else
          Body.push_back(S);
      }
    });
  }
}

void passThreadState(ir::Module &M, Diagnostics &) {
  returnAfterExit(M);
  Builder B(M);
  // For each function, its way to each register that it needs.
  DenseMap<const Function *, std::map<std::string, Var *>> Needs;
  for (Function *F : calleesFirst(M.Functions)) {
    B.Where = F->Where;
    std::map<std::string, Var *> Own;
    auto AddressOf = [&](const std::string &Name) {
      Var *&V = Own[Name];
      std::string Plain = Name;
      std::ranges::replace_if(Plain, std::not_fn(isAlnum), '_');
      if (!V)
        V = F->IsKernel ? B.variable(Plain, M.uintType(64))
                        : B.variable(Plain, M.pointerTo(M.uintType(64)),
                                     Storage::Parameter);
      return F->IsKernel ? B.addressOf(B.ref(V)) : B.ref(V);
    };
    walkExprs(F->Body, [&](Expr *&E) {
      if (isBuiltin(E, ThreadRegister)) {
        const Expr *Name = E;
        while (!Name->is(ExprKind::String))
          Name = Name->operand();
        E = AddressOf(Name->Text);
      } else if (auto Callee = Needs.find(E->Callee); Callee != Needs.end()) {
        for (const std::string &Name : make_first_range(Callee->second))
          E->Operands.push_back(AddressOf(Name));
      }
    });
    for (Var *V : make_second_range(Own))
      if (F->IsKernel)
        F->Body.insert(F->Body.begin(), B.decl(V, B.number(0)));
      else
        F->Params.push_back(V);
    Needs[F] = std::move(Own);
  }
}

} // namespace cuclid

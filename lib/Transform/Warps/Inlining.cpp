#include "Transform/Isolate.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;
namespace {

Stmt *asLocal(Builder &B, Var *Param, Expr *Value) {
  Param->Kind = Storage::Auto;
  Param->Restrict = false;
  return B.decl(Param, Value);
}

class Inliner {
public:
  Inliner(ir::Module &M, ExprTest IsWanted, ExprTest Stays)
      : B(M), IsWanted(IsWanted), Stays(Stays) {}

  void expandCallsIn(Function &F) {
    isolateCalls(B.M, F, IsWanted);
    walkBlocks(F.Body, [&](Block &Body) {
      Block Out;
      for (Stmt *S : Body) {
        if (!S->Value || !S->Value->Callee || !IsWanted(S->Value))
          Out.push_back(S);
        else if (Stays && Stays(S->Value))
          settleArguments(S, Out);
        else
          expand(S, Out);
      }
      Body = std::move(Out);
    });
  }

private:
  void settleArguments(Stmt *S, Block &Out) {
    B.Where = S->Where;
    for (auto [Param, Arg] :
         llvm::zip(S->Value->Callee->Params, S->Value->Operands))
      if (!integerValue(Arg))
        Arg = B.spill(Arg, Out, Param->Name);
    Out.push_back(S);
  }

  void expand(Stmt *S, Block &Out) {
    B.Where = S->Where;
    Function *Callee = Cloner(B.M).clone(S->Value->Callee);
    std::string Tag = std::to_string(++Count);
    Stmt *Exit = B.text(StmtKind::Label, Callee->Name + "_done_" + Tag);
    walkStmts(Callee->Body, [&](Stmt *Part) {
      if (Part->is(StmtKind::Label) || Part->is(StmtKind::Goto))
        Part->Text += "_" + Tag;
      // Remarks and failed launches name the user's line.
      if (Callee->IsLibrary)
        Part->Where = S->Where;
    });
    if (S->Variable) {
      S->Variable->Const = false;
      Out.push_back(B.decl(S->Variable));
    }

    Block Body = bindParameters(*Callee, S->Value->Operands);
    if (replaceReturns(*Callee, S->Variable, Exit->Text))
      Callee->Body.push_back(Exit);
    expandCallsIn(*Callee);
    llvm::append_range(Body, Callee->Body);
    Out.push_back(B.stmt(StmtKind::Block, nullptr, std::move(Body)));
  }

  /// The address of a variable goes in as it is, so that `this` does not make
  /// its object escape. So does a number, which loops may be counted by.
  Block bindParameters(Function &Callee, llvm::ArrayRef<Expr *> Args) {
    VarSet Changed = storedVariables(Callee.Body);
    walkExprs(Callee.Body, [&](const Expr *E) {
      if (E->is(ExprKind::AddressOf))
        Changed.insert(rootVariable(E->operand()));
    });
    Block Copies;
    llvm::DenseMap<const Var *, const Expr *> Values;
    for (auto [Param, Arg] : llvm::zip(Callee.Params, Args)) {
      bool IsAddress = Arg->is(ExprKind::AddressOf) && isInvariant(Arg) &&
                       !Param->Ty->Via.Volatile && !Param->Ty->Via.Aliased;
      if (!Changed.contains(Param) && (IsAddress || integerValue(Arg)))
        Values[Param] = Arg;
      else
        Copies.push_back(asLocal(B, Param, Arg));
    }
    walkExprs(Callee.Body, [&](Expr *&E) {
      if (const Expr *Value = Values.lookup(E->Variable))
        E = clone(B.M, Value);
      else if (E->is(ExprKind::Deref) && E->operand()->is(ExprKind::AddressOf))
        E = E->operand()->operand();
    });
    return Copies;
  }

  /// Returns whether any goto to \p Exit was needed.
  bool replaceReturns(Function &Callee, Var *Result, llvm::StringRef Exit) {
    const Stmt *Last = Callee.Body.empty() ? nullptr : Callee.Body.back();
    bool Jumps = false;
    walkBlocks(Callee.Body, [&](Block &Body) {
      Block Out;
      for (Stmt *S : Body) {
        if (!S->is(StmtKind::Return)) {
          Out.push_back(S);
          continue;
        }
        B.Where = S->Where;
        if (S->Value && Result)
          Out.push_back(B.store(B.ref(Result), S->Value));
        else if (hasEffects(S->Value))
          Out.push_back(B.eval(S->Value));
        if (S != Last)
          Out.push_back(B.text(StmtKind::Goto, Exit));
        Jumps |= S != Last;
      }
      Body = std::move(Out);
    });
    return Jumps;
  }

  Builder B;
  ExprTest IsWanted, Stays;
  unsigned Count = 0;
};

} // namespace

void inlineCalls(ir::Module &M, Function &F, ExprTest IsWanted,
                 ExprTest Stays) {
  Inliner(M, IsWanted, Stays).expandCallsIn(F);
}

void copyChangedParameters(ir::Module &M, Function &F,
                           const Escapes &Escaping) {
  Builder B(M);
  VarSet Changed = Escaping.changedIn(F.Body);
  for (Var *&Param : F.Params) {
    if (!Changed.contains(Param))
      continue;
    Var *Copy = std::exchange(Param, M.make(*Param));
    F.Body.insert(F.Body.begin(), asLocal(B, Copy, B.ref(Param)));
  }
}

void inlineSyncCalls(ir::Module &M, Function &F, const SyncMap &Sync,
                     const Escapes &Escaping, ExprTest Stays) {
  inlineCalls(M, F, [&](const Expr *E) { return Sync.isSyncCall(E); }, Stays);
  copyChangedParameters(M, F, Escaping);
}

Function &flatten(ir::Module &M, const Function &Kernel, const SyncMap &Sync,
                  const Escapes &Escaping) {
  Function *Flat = Cloner(M).clone(&Kernel);
  inlineSyncCalls(M, *Flat, Sync, Escaping);
  return *Flat;
}

} // namespace cuclid

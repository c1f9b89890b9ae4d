#include "Transform/Gangs/Forms.h"
#include "Transform/Gangs/Steps.h"

namespace cuclid {
using namespace ir;
namespace {

constexpr uint64_t MaxPrivateBytes = 16 << 10;

/// A thread that leaves such a loop with a lock would wait at its end for a
/// lane that waits for the lock. A retry, which expects what it last saw, is no
/// lock.
bool mayTakeLock(Stmt *Loop) {
  VarSet Changing = storedVariables({Loop});
  walkStmts(Loop->Body, [&](const Stmt *S) {
    if (S->Variable && S->Value && !integerValue(S->Value))
      Changing.insert(S->Variable);
  });
  return contains(Loop, [&](const Expr *E) {
    if (!isCompareAndSwap(E))
      return E->Primitive &&
             llvm::StringRef(E->Primitive->Name).ends_with("_xchg");
    return !contains(E->operand(1), [&](const Expr *Part) {
      return Changing.contains(Part->Variable);
    });
  });
}

class Inspector {
public:
  Inspector(const GangCode &Code, Shapes &Known) : Code(Code), Known(Known) {}

  void block(const Block &Body, bool InStretch) {
    for (Stmt *S : Body) {
      statement(S, InStretch);
      for (const Block *Inner : {&S->Init, &S->Body, &S->Else})
        block(*Inner, InStretch || Code.Stretches.contains(S));
    }
  }

  llvm::StringRef Objection;

private:
  void statement(Stmt *S, bool InStretch) {
    const Var *V = S->Variable;
    bool InMemory = V && Code.InMemory.contains(V);
    auto Varies = [&](const Expr *E) {
      return !E->Ty->isVoid() && !Known.shapeOf(E).isUniform();
    };
    if ((!InStretch || InMemory) &&
        (contains(S->Value, Varies) || contains(S->Step, Varies)))
      Objection = "a value of the whole block cannot be told to be the same";
    if (InStretch && S->isLoop() && mayTakeLock(S))
      Objection = "a loop may take a lock";
    if (!V)
      return;
    bool HasCells = InMemory && !V->Uniform;
    uint64_t Bytes = (HasCells ? V->Ty->Element : V->Ty)->size();
    if (Bytes > MaxPrivateBytes || (HasCells && V->Align && Bytes % V->Align))
      Objection = "a thread has a very large or oddly aligned variable";
  }

  const GangCode &Code;
  Shapes &Known;
};

} // namespace

llvm::StringRef objectToGangs(const GangCode &Code, Shapes &Known) {
  Inspector Inspection(Code, Known);
  Inspection.block(Code.Kernel->Body, false);
  return Inspection.Objection;
}

} // namespace cuclid

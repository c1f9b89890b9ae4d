#include "Analysis/CallGraph.h"
#include "Transform/Passes.h"

using namespace llvm;

namespace cuclid {
using namespace ir;

bool asksForPtx(const Expr *E) {
  return E && E->Primitive && E->Primitive->Name == "cuclid_has_ptx";
}

/// Replaces each `if (has_ptx(arch))` that \p Known answers by its branch.
static void choose(ir::Module &M,
                   function_ref<std::optional<bool>(int64_t Arch)> Known) {
  auto Fold = [&](Block &Body) {
    Block Kept;
    bool IsDead = false;
    for (Stmt *S : Body) {
      IsDead &= !S->is(StmtKind::Label) && !S->is(StmtKind::Case);
      if (IsDead)
        continue;
      std::optional<bool> Answer;
      if (S->is(StmtKind::If) && asksForPtx(S->Value))
        Answer = Known(integerValue(S->Value->operand()).value_or(INT_MAX));
      if (!Answer) {
        Kept.push_back(S);
        continue;
      }
      const Block &Taken = *Answer ? S->Body : S->Else;
      append_range(Kept, Taken);
      IsDead = endsInJump(Taken);
    }
    Body = std::move(Kept);
  };
  bool Changed = false;
  for (Function *F : M.Functions)
    if (contains(F->Body, asksForPtx)) {
      walkBlocks(F->Body, Fold);
      Changed = true;
    }
  if (Changed)
    removeUnreachable(M);
}

void avoidPtx(ir::Module &M, Diagnostics &) {
  choose(M, [](int64_t) { return false; });
}

void preferPtx(ir::Module &M, Diagnostics &) {
  constexpr int64_t OldestNativeArch = 700;
  choose(M, [](int64_t Arch) {
    return Arch <= OldestNativeArch ? std::optional(true) : std::nullopt;
  });
}

} // namespace cuclid

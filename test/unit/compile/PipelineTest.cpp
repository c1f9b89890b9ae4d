#include "Compile/Pipeline.h"
#include "IR/Builder.h"
#include "IR/Walk.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace cuclid;

namespace {

void crashAtReturn(ir::Module &M, Diagnostics &) {
  walkStmts(M.Functions.front()->Body, [](const ir::Stmt *S) {
    if (S->is(ir::StmtKind::Return))
      std::abort();
  });
}

TEST(Pipeline, ACrashNamesThePassAndTheLine) {
  ir::Module M;
  ir::Builder B(M);
  ir::Function *F = B.function("k", M.voidType());
  B.Where = Loc("k.cu", 6, 3);
  F->Body.push_back(B.eval(B.number(1)));
  B.Where = Loc("k.cu", 7, 3);
  F->Body.push_back(B.returning());

  Diagnostics Diags;
  const Pass Fragile = {"fragile", crashAtReturn};
  EXPECT_DEATH(
      {
        llvm::EnablePrettyStackTrace();
        runPasses(Fragile, M, Diags);
      },
      "k.cu:7:3: error: internal error in 'fragile': the translator crashed");
}

} // namespace

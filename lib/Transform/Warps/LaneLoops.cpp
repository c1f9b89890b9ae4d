#include "Analysis/CallGraph.h"
#include "Transform/Warps/Passes.h"
#include "Transform/Warps/ThreadLoops.h"

namespace cuclid {
using namespace ir;
namespace {

bool isCostlyMath(const Expr *E) {
  return E->Primitive && E->Ty->isFloat() && E->Ty->Bits == 32 &&
         llvm::is_contained({"sin", "cos", "exp", "log"}, E->Primitive->Name);
}

class LoopSplitter : Splitter {
public:
  LoopSplitter(ir::Module &M, Function &Kernel, const Escapes &Escaping)
      : Splitter(M, Kernel), Loops(M, Kernel, Escaping) {}

  void run() {
    privatizeBoard();
    Block Body = splitKernel();
    Loops.finish(Body);
    Kernel.Body = std::move(Body);
  }

private:
  void enclose(const Block &Work, Reach Scope, Sequence &Seq) override {
    Seq.Out.push_back(
        contains(Work, isSyncPoint)
            ? Loops.overWarps([&] { return split(Work, true, Scope); })
            : Loops.overThreads(Work, Scope, Seq.InWarp));
  }

  void addWork(Stmt *S, Sequence &Seq) override {
    if (Seq.InWarp)
      vectorizeMath(S, Seq);
    Seq.Pending.push_back(S);
  }

  void meet(Stmt *S, Sequence &Seq) override {
    isSync(S->Value, SyncId::Schedule) ? schedule(S, Seq)
                                       : Splitter::meet(S, Seq);
  }

  Var *unite(Sequence &Seq, llvm::StringRef Name, Expr *Part) override {
    return accumulate(Seq, Name, Op::Or, Part);
  }

  Var *tally(Sequence &Seq, llvm::StringRef Name, Expr *Test) override {
    if (Seq.InWarp && integerValue(Test).value_or(0))
      return common(Seq, Name, Loops.existingLanes());
    Expr *One = B.cast(Test, B.M.uintType());
    return Seq.InWarp ? unite(Seq, Name, B.binary(Op::Shl, One, lane()))
                      : accumulate(Seq, Name, Op::Add, One);
  }

  Expr *lane() override { return Loops.lane(); }
  Expr *warpNumber() override { return Loops.warpNumber(); }

  /// Drivers vectorise arithmetic by themselves, but not the calls of their own
  /// math library. So those get their arguments from all lanes at once.
  void vectorizeMath(Stmt *S, Sequence &Seq) {
    if (!S->Variable || !S->Value || !isHarmless(S->Value))
      return;
    walkExprs(S->Value, [&](Expr *&E) {
      if (!isCostlyMath(E))
        return;
      Var *Lanes = B.spill(B.zero(B.M.arrayOf(E->Ty, WarpSize)), Seq.Out,
                           E->Primitive->Name + "_lanes")
                       ->Variable;
      auto Own = [&] { return B.index(B.ref(Lanes), Loops.lane()); };
      Seq.Pending.push_back(B.store(Own(), E->operand()));
      cut(Seq);
      Seq.Out.push_back(B.eval(
          B.builtin("CUCLID_FOR_ALL_LANES", B.M.voidType(),
                    {namedNumber(B, E->Primitive->Name), B.decay(B.ref(Lanes))},
                    Builtin::Effects)));
      E = Own();
    });
  }

  /// The first thread's fiber stands for the array of them all.
  void schedule(Stmt *S, Sequence &Seq) {
    cut(Seq);
    Seq.Out.push_back(B.store(Loops.rank(), B.number(0)));
    S->Value->Operands.erase(S->Value->Operands.begin());
    S->Value = B.spill(S->Value, Seq.Out, "goes_on");
    Seq.Pending.push_back(S);
  }

  /// The fibers of the resumable form meet in private memory here.
  void privatizeBoard() {
    Var *Board = nullptr;
    walkExprs(Kernel.Body, [&](Expr *E) {
      if (!E->Primitive || E->Primitive->Name != "cuclid_start")
        return;
      Board = B.variable("board", E->operand(1)->Ty->Element);
      Board->Uniform = true;
      E->Operands = {E->operand(), B.addressOf(B.ref(Board)), Loops.rank(),
                     Loops.threads()};
    });
    if (Board)
      Kernel.Body.insert(Kernel.Body.begin(), B.decl(Board));
  }

  ThreadLoops Loops;
};

} // namespace

void loopOverLanes(ir::Module &M, Diagnostics &) {
  Builder B(M);
  std::vector<Function *> Kernels = kernels(M), Helpers;
  llvm::erase_if(Kernels, [](const Function *F) { return F->InGangs; });
  for (Function *Kernel : Kernels) {
    B.Where = Kernel->Where;
    // In a function of its own, a thread can return as it likes.
    if (!contains(Kernel->Body, isSyncPoint))
      Kernel->Body = {
          B.eval(outlineBody(B, *Kernel, "thread", Inlining::Always))};
    llvm::append_range(Helpers, callees(Kernel));
  }
  passGeometry(M, Helpers);

  Escapes Escaping(M);
  for (Function *Kernel : Kernels)
    LoopSplitter(M, *Kernel, Escaping).run();
}

} // namespace cuclid

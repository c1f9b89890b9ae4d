#include "Analysis/CallGraph.h"
#include "Transform/Warps/Passes.h"
#include "Transform/Warps/Rewriting.h"
#include "Transform/Warps/ThreadLoops.h"

namespace cuclid {
using namespace ir;
namespace {

bool isSyncPoint(const Expr *E) { return E->isSyncPoint(); }

bool isCostlyMath(const Expr *E) {
  return E->Primitive && E->Ty->isFloat() && E->Ty->Bits == 32 &&
         llvm::is_contained({"sin", "cos", "exp", "log"}, E->Primitive->Name);
}

/// Does \p S run once, rather than once for each thread?
bool isUniform(const Stmt *S) {
  if (S->Variable)
    return S->Variable->Uniform;
  // The test that ends a masked loop.
  if (S->is(StmtKind::If) && leavesBy(S->Body, StmtKind::Break))
    return true;
  return contains(S, [](const Expr *E) {
    return storedVariable(E) && storedVariable(E)->Uniform;
  });
}

/// Cuts the masked body of a kernel into loops, at its sync points.
class Splitter {
public:
  Splitter(ir::Module &M, Function &Kernel, const Escapes &Escaping)
      : B(M), Kernel(Kernel), Loops(M, Kernel, Escaping) {
    if (contains(Kernel.Body,
                 [](const Expr *E) { return isSync(E, SyncId::CheckMask); }))
      Missed = B.variable("missed", M.arrayOf(M.helperType("cuclid_missed"),
                                              MaxBlockSize / WarpSize));
  }

  void run() {
    privatizeBoard();
    Block Body = split(Kernel.Body, /*InWarp=*/false, ThreadLoops::ThisLoop);
    if (Missed)
      Body.insert(Body.begin(), B.decl(Missed, B.zero(Missed->Ty)));
    Loops.finish(Body);
    Kernel.Body = std::move(Body);
  }

private:
  using Reach = ThreadLoops::Reach;

  /// A block being made. What goes straight to `Out` runs before `Pending`.
  struct Sequence {
    bool InWarp;
    /// For variables of the block, if they outlive its last loop.
    Reach Beyond;
    Block Out;
    /// The threads' work since the last cut.
    Block Pending;
  };

  Block split(const Block &Body, bool InWarp, Reach Beyond) {
    Sequence Seq = {InWarp, Beyond};
    auto Splits = InWarp ? isSyncPoint : isBlockSync;
    // With no barrier to cut it, all of it runs for one warp after another.
    bool IsWhole = !InWarp && !contains(Body, isBlockSync);
    for (Stmt *S : Body) {
      B.Where = S->Where;
      if (IsWhole) {
        Seq.Pending.push_back(S);
      } else if (S->Value && Splits(S->Value)) {
        meet(S, Seq);
      } else if (contains(S, Splits)) {
        cut(Seq);
        S->Body = split(S->Body, InWarp, ThreadLoops::ThisLoop);
        S->Else = split(S->Else, InWarp, ThreadLoops::ThisLoop);
        Seq.Out.push_back(S);
      } else if (!contains(S, isSyncPoint) && isUniform(S)) {
        if (!S->Variable || (S->Value && !isHarmless(S->Value)))
          cut(Seq);
        Seq.Out.push_back(S);
      } else {
        if (InWarp)
          vectorizeMath(S, Seq);
        Seq.Pending.push_back(S);
      }
    }
    cut(Seq, /*IsEnd=*/true);
    return std::move(Seq.Out);
  }

  void cut(Sequence &Seq, bool IsEnd = false) {
    Block Work = std::exchange(Seq.Pending, {});
    Reach Scope = std::max(Seq.Beyond, IsEnd        ? ThreadLoops::ThisLoop
                                       : Seq.InWarp ? ThreadLoops::ThisWarp
                                                    : ThreadLoops::WholeBlock);
    if (contains(Work, isSyncPoint))
      Seq.Out.push_back(
          Loops.overWarps([&] { return split(Work, true, Scope); }));
    else if (llvm::all_of(Work,
                          [](Stmt *S) { return S->is(StmtKind::Comment); }))
      llvm::append_range(Seq.Out, Work);
    else
      Seq.Out.push_back(Loops.overThreads(Work, Scope, Seq.InWarp));
  }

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

  /// A new uniform variable, into which each thread folds \p Part.
  Var *gather(Sequence &Seq, llvm::StringRef Name, Op How, Expr *Part) {
    Var *Total = B.variable(Name, B.M.uintType());
    Total->Uniform = true;
    Seq.Out.push_back(B.decl(Total, B.number(0)));
    Seq.Pending.push_back(B.eval(B.assign(B.ref(Total), Part, How)));
    return Total;
  }

  /// Which threads find \p Test true: as a count for a block, or a warp's bits.
  Var *tally(Sequence &Seq, llvm::StringRef Name, Expr *Test) {
    if (Seq.InWarp && integerValue(Test).value_or(0))
      return B.spill(Loops.existingLanes(), Seq.Out, Name)->Variable;
    Expr *One = B.cast(Test, B.M.uintType());
    return Seq.InWarp
               ? gather(Seq, Name, Op::Or, B.binary(Op::Shl, One, Loops.lane()))
               : gather(Seq, Name, Op::Add, One);
  }

  void meet(Stmt *S, Sequence &Seq) {
    Expr *Active = S->Value->operand();
    switch (syncPointOf(S->Value)->Id) {
    case SyncId::Barrier:
    case SyncId::LockStep:
      return cut(Seq);
    case SyncId::BlockAny:
    case SyncId::WarpAny: {
      Var *Any = gather(Seq, "flags", Op::Or, Active);
      cut(Seq);
      return Seq.Out.push_back(B.decl(S->Variable, B.ref(Any)));
    }
    case SyncId::CheckMask:
      return Seq.Out.push_back(
          B.eval(B.builtin("cuclid_check_mask", B.M.voidType(),
                           {missedByWarp(),
                            B.binary(Op::And, B.ref(Named),
                                     B.unary(Op::Complement, B.ref(Present))),
                            S->Value->operand(1)},
                           Builtin::Effects)));
    case SyncId::Schedule:
      return schedule(S, Seq);
    default:
      return exchange(S, Seq);
    }
  }

  /// Each thread posts its part in one loop, and reads its result in the next.
  void exchange(Stmt *S, Sequence &Seq) {
    auto Active = [&] { return clone(B.M, S->Value->operand()); };
    auto IfActive = [&](Expr *Value) {
      return integerValue(Active())
                 ? Value
                 : B.conditional(Active(), Value, B.zero(Value->Ty));
    };
    SyncOperands Sync(S->Value, 1);
    Sync.pin(B, Seq.Pending);
    Present = tally(Seq, "present", Active());
    Expr *Group = B.ref(Present), *Votes = B.number(0), *Values = B.number(0);
    if (Sync.Mask && Missed)
      Named = gather(Seq, "named", Op::Or, IfActive(clone(B.M, Sync.Mask)));
    if (Sync.Mask)
      Group = B.binary(Op::And, Group, Sync.Mask);
    if (Sync.Row.Brings == SyncPoint::Vote)
      Votes = B.ref(tally(Seq, "votes",
                          B.binary(Op::LogicalAnd, Active(), Sync.Payload)));
    if (Sync.Row.Brings == SyncPoint::Value) {
      Var *Posted = B.spill(B.zero(B.M.arrayOf(B.M.uintType(), WarpSize)),
                            Seq.Out, "values")
                        ->Variable;
      Seq.Pending.push_back(B.store(B.index(B.ref(Posted), Loops.lane()),
                                    IfActive(toBits(B, Sync.Payload))));
      Values = B.decay(B.ref(Posted));
    }
    cut(Seq);

    if (Missed && Seq.InWarp) {
      Expr *Fine = B.builtin("cuclid_arrive", B.M.boolType(),
                             {missedByWarp(), B.ref(Present), logAddress(B)},
                             Builtin::Effects);
      Seq.Out.push_back(B.ifThen(B.negate(Fine), {B.returning()}));
    }
    if (!S->Variable)
      return;
    S->Value = Sync.result(
        B, B.builtin("cuclid_meet", B.M.helperType("cuclid_meeting"),
                     {Seq.InWarp ? Loops.lane() : B.number(0), Group, Votes,
                      Values}));
    Seq.Pending.push_back(S);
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

  Expr *missedByWarp() {
    return B.addressOf(B.index(B.ref(Missed), Loops.warpNumber()));
  }

  Builder B;
  Function &Kernel;
  ThreadLoops Loops;
  Var *Missed = nullptr;
  /// Of the latest warp operation.
  Var *Present = nullptr, *Named = nullptr;
};

} // namespace

void loopOverLanes(ir::Module &M, Diagnostics &) {
  Builder B(M);
  std::vector<Function *> Kernels = kernels(M), Helpers, Blocks;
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
  for (Function *Kernel : Kernels) {
    B.Where = Kernel->Where;
    Splitter(M, *Kernel, Escaping).run();
    // PoCL miscompiles loops in a kernel, or in what it inlines into one.
    Expr *Call = outlineBody(B, *Kernel, "block", Inlining::Never);
    Kernel->Body = {B.eval(Call)};
    Blocks.push_back(Call->Callee);
  }
  passGeometry(M, Blocks);
  removeUnreachable(M);
}

} // namespace cuclid

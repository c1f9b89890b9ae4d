#include "Analysis/CallGraph.h"
#include "Analysis/Liveness.h"
#include "Analysis/Obstacles.h"
#include "Transform/Warps/Passes.h"
#include "Transform/Warps/Rewriting.h"
#include "llvm/ADT/StringSet.h"

namespace cuclid {
using namespace ir;
namespace {

/// The size of warp_resumable.cl's cuclid_board.
constexpr uint64_t BoardBytes = (3 * MaxBlockSize + 5 * WarpSize) * 4;

/// As loops over lanes, each costs a driver about 40 ms to compile.
constexpr unsigned MaxLaneExchanges = 80;

bool isSyncPoint(const Expr *E) { return E->isSyncPoint(); }

bool meetsThosePresent(const Expr *E) {
  return E->isSyncPoint() && syncPointOf(E)->Meets == SyncPoint::Present;
}

/// Turns the body of a kernel, with its sync points inlined, into a function
/// that runs one thread from one sync point to the next.
class Suspender {
public:
  Suspender(ir::Module &M, Function &Kernel, const Escapes &Escaping)
      : B(M), Kernel(Kernel), Escaped(Escaping.in(Kernel.Body)),
        Regroups(contains(Kernel.Body, meetsThosePresent)),
        FiberType(M.helperType("cuclid_fiber")),
        Layout(M.make(Record{.Name = Kernel.Name + "_frame"})),
        Fiber(B.variable("fiber", privatePointer(M, FiberType),
                         Storage::Parameter)),
        Frame(B.variable("frame", privatePointer(M, M.recordType(Layout)),
                         Storage::Parameter)) {}

  void run() {
    // A case label cannot be read from the frame.
    walkExprs(Kernel.Body, [&](Expr *&E) {
      if (E->is(ExprKind::Var) && integerValue(E) &&
          !Escaped.contains(E->Variable))
        E = B.number(E->Ty, *integerValue(E));
    });
    suspend(Kernel.Body);
    for (const Var *V : liveAcross(Kernel.Body, Resumes, Escaped))
      keep(V);
    if (Layout->Fields.empty())
      Layout->addField("unused", B.M.intType());
    rehome(B, Kernel.Body, [&](const Var *V) -> Expr * {
      auto Found = Fields.find(V);
      return Found == Fields.end()
                 ? nullptr
                 : B.member(B.deref(B.ref(Frame)), Found->second);
    });
    B.Where = Kernel.Where;
    Kernel.Body.insert(
        Kernel.Body.begin(),
        B.stmt(StmtKind::Switch,
               helper("cuclid_site", B.M.uintType(), B.ref(Fiber)), Dispatch));
    drive(outlineBody(B, Kernel, "resume", Inlining::Never));
  }

private:
  Expr *helper(llvm::StringRef Name, const Type *Result,
               llvm::ArrayRef<Expr *> Args) {
    return B.builtin(Name, Result, Args, Builtin::Effects);
  }

  void drive(Expr *Resume) {
    Var *Board =
        B.variable("board", B.M.helperType("cuclid_board", BoardBytes, 4),
                   Storage::Shared);
    B.M.Variables.push_back(Board);
    Var *OwnFrame = B.variable("frame", Frame->Ty->Element);
    Var *OwnFiber = B.variable("fiber", FiberType);
    auto Address = [&](Var *V) { return B.addressOf(B.ref(V)); };

    Function *Thread = Resume->Callee;
    Thread->Params.insert(Thread->Params.begin(), {Fiber, Frame});
    Resume->Operands.insert(Resume->Operands.begin(),
                            {Address(OwnFiber), Address(OwnFrame)});
    Expr *HasTurn =
        helper("cuclid_take_turn", B.M.boolType(), Address(OwnFiber));
    Expr *GoesOn = makeSync(B, SyncId::Schedule, B.M.boolType(),
                            {Address(OwnFiber), logAddress(B)});
    Kernel.Body = {B.decl(OwnFrame), B.decl(OwnFiber),
                   B.eval(helper("cuclid_start", B.M.voidType(),
                                 {Address(OwnFiber), Address(Board)})),
                   B.stmt(StmtKind::DoWhile, GoesOn,
                          {B.ifThen(HasTurn, {B.eval(Resume)})})};
    // PoCL inlines whatever asks for a work-item's id, and then miscompiles it.
    passGeometry(B.M, Thread);
  }

  void keep(const Var *V) {
    std::string Name = V->Name;
    while (NameUses[Name]++)
      Name = V->Name + "_" + std::to_string(NameUses[V->Name]++);
    unsigned Index = Layout->addField(Name, V->Ty, V->Align);
    Layout->Fields[Index].Volatile = V->Volatile;
    Fields[V] = Index;
  }

  void suspend(Block &Body) {
    if (!Regroups && !contains(Body, isSyncPoint))
      return;
    Block Out;
    for (Stmt *S : Body) {
      B.Where = S->Where;
      if (S->is(StmtKind::Label))
        Behind.insert(S->Text);
      if (Regroups && S->is(StmtKind::Goto) && Behind.contains(S->Text))
        wait(lockStep(), Out);
      if (S->Value && S->Value->isSyncPoint()) {
        wait(S, Out);
        continue;
      }
      if (Regroups || contains(S, isSyncPoint))
        llvm::append_range(Out, std::exchange(S->Init, {}));
      Out.push_back(S);
      suspendInside(S);
    }
    Body = std::move(Out);
  }

  /// Lanes that skip the rest of a round wait for the others before the next.
  /// That site is numbered last, because the earliest goes first.
  void suspendInside(Stmt *S) {
    bool Rejoins = S->isLoop() && contains(S, meetsThosePresent);
    suspend(S->Body);
    suspend(S->Else);
    Block Top;
    if (Rejoins)
      wait(lockStep(), Top);
    S->Body.insert(S->Body.begin(), Top.begin(), Top.end());
  }

  Stmt *lockStep() {
    return B.eval(makeSync(B, SyncId::LockStep, B.M.voidType()));
  }

  Expr *post(const SyncOperands &Sync, Expr *Site) {
    const Type *Void = B.M.voidType();
    Expr *Value = Sync.Payload ? toBits(B, Sync.Payload) : B.number(0);
    if (Sync.Mask)
      return helper("cuclid_wait_for_mask", Void,
                    {B.ref(Fiber), Site,
                     B.number(llvm::to_underlying(Sync.Row.Id)), Value,
                     Sync.Mask, maskMessage(B)});
    llvm::StringRef What =
        Sync.Row.Meets == SyncPoint::Block     ? "CUCLID_FOR_BLOCK"
        : Sync.Row.Meets == SyncPoint::Present ? "CUCLID_FOR_SITE"
                                               : "CUCLID_FOR_REST";
    return helper("cuclid_wait", Void,
                  {B.ref(Fiber), Site, namedNumber(B, What), Value});
  }

  void wait(Stmt *S, Block &Out) {
    SyncOperands Sync(S->Value, 0);
    Sync.pin(B, Out);
    int64_t Site = Resumes.size() + 1;
    Stmt *Label = B.text(StmtKind::Label, "resume_" + std::to_string(Site));
    Resumes.insert(Label);
    llvm::append_values(Dispatch,
                        B.stmt(StmtKind::Case, B.number(B.M.uintType(), Site)),
                        B.text(StmtKind::Goto, Label->Text));
    llvm::append_values(Out, B.eval(post(Sync, B.number(Site))), B.returning(),
                        Label);
    if (!S->Variable)
      return;
    S->Value =
        Sync.result(B, helper("cuclid_met", B.M.helperType("cuclid_meeting"),
                              B.ref(Fiber)));
    Out.push_back(S);
  }

  Builder B;
  Function &Kernel;
  VarSet Escaped;
  /// Does it matter which lanes run together?
  bool Regroups;
  const Type *FiberType;
  Record *Layout;
  Var *Fiber, *Frame;

  llvm::DenseMap<const Var *, unsigned> Fields;
  llvm::StringMap<unsigned> NameUses;
  llvm::StringSet<> Behind;
  llvm::DenseSet<const Stmt *> Resumes;
  Block Dispatch;
};

void explain(const Function &Kernel, const Obstacle &Why, Diagnostics &Diags) {
  Diags.report(Kernel.Where, Diag::ResumableForm, Kernel.SourceName);
  Diags.report(Why.Where, Diag::Because, Why.What);
  if (Why.Because)
    Diags.report(Why.Because.Where, Diag::DependsOn, Why.Because.Cause);
}

void resume(ir::Module &M,
            llvm::function_ref<bool(Function &, const Escapes &)> Needs) {
  SyncMap Sync(M);
  Escapes Escaping(M);
  std::vector<Function *> Chosen;
  for (Function *Kernel : kernels(M)) {
    if (!Sync.reaches(Kernel))
      continue;
    Function *Flat = Cloner(M).clone(Kernel);
    inlineSyncCalls(M, *Flat, Sync, Escaping);
    if (Needs(*Flat, Escaping)) {
      *Kernel = std::move(*Flat);
      Chosen.push_back(Kernel);
    }
  }
  for (Function *Kernel : Chosen)
    Suspender(M, *Kernel, Escaping).run();
  removeUnreachable(M);
}

} // namespace

void resumeWhereNeeded(ir::Module &M, Diagnostics &Diags) {
  resume(M, [&](Function &Kernel, const Escapes &Escaping) {
    std::optional<Obstacle> Found = findObstacle(Kernel, Escaping);
    if (Found)
      explain(Kernel, *Found, Diags);
    return Found.has_value();
  });
}

void resumeWhereNeededOrLarge(ir::Module &M, Diagnostics &) {
  resume(M, [](Function &Kernel, const Escapes &Escaping) {
    unsigned Sites = 0;
    walkExprs(Kernel.Body, [&](const Expr *E) {
      Sites += E->isSyncPoint() && syncPointOf(E)->Brings != SyncPoint::Nothing;
    });
    return Sites > MaxLaneExchanges || findObstacle(Kernel, Escaping);
  });
}

void resumeAll(ir::Module &M, Diagnostics &) {
  resume(M, [](Function &, const Escapes &) { return true; });
}

} // namespace cuclid

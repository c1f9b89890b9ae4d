#include "Transform/Warps/Fibers.h"
#include "Analysis/CallGraph.h"
#include "Analysis/Liveness.h"
#include "Transform/Warps/Rewriting.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace cuclid {
using namespace ir;
namespace {

/// The size of warp_resumable.cl's cuclid_board.
constexpr uint64_t BoardBytes = (3 * MaxBlockSize + 5 * WarpSize) * 4;

/// A shorter function is inlined, however often it is called.
constexpr unsigned MinRoutineStatements = 30;

using FunctionSet = llvm::DenseSet<const Function *>;

/// A function that can be suspended, and has so many sites.
struct Routine {
  Function *Resume = nullptr;
  const Type *Frame = nullptr;
  unsigned Sites = 0;
};

struct Context {
  const Escapes &Escaping;
  /// The functions in which it matters which lanes run together.
  FunctionSet Regrouping;
  /// By the function that each was made from.
  std::map<const Function *, Routine> Routines;
};

bool meetsThosePresent(const Expr *E) {
  return E->isSyncPoint() && syncPointOf(E)->Meets == SyncPoint::Present;
}

/// Turns a function, with its sync points inlined, into one that runs a thread
/// from one sync point to the next.
class Suspender {
public:
  Suspender(ir::Module &M, Function &F, const Context &Known)
      : B(M), F(F), Known(Known), Escaped(Known.Escaping.in(F.Body)),
        Regroups(!F.IsKernel || Known.Regrouping.contains(&F)),
        FiberType(M.helperType("cuclid_fiber")),
        Layout(M.make(Record{.Name = F.Name + "_frame"})),
        Fiber(B.variable("fiber", privatePointer(M, FiberType),
                         Storage::Parameter)),
        Frame(B.variable("frame", privatePointer(M, M.recordType(Layout)),
                         Storage::Parameter)) {}

  /// Returns the function that runs a thread.
  Function *suspendKernel() {
    run();
    Expr *Resume = outlineBody(B, F, "resume", Inlining::Never);
    drive(Resume);
    return Resume->Callee;
  }

  Routine suspendRoutine() {
    Base = B.variable("base", B.M.uintType(), Storage::Parameter);
    run();
    F.Name += "_resume";
    F.Inline = Inlining::Never;
    F.Params.insert(F.Params.begin(), {Fiber, Frame, Base});
    B.M.Functions.push_back(&F);
    return {&F, Frame->Ty->Element, Sites};
  }

private:
  void run() {
    // A case label cannot be read from the frame.
    walkExprs(F.Body, [&](Expr *&E) {
      if (E->is(ExprKind::Var) && integerValue(E) &&
          !Escaped.contains(E->Variable))
        E = B.number(E->Ty, *integerValue(E));
    });
    suspend(F.Body);
    for (const Var *V : liveAcross(F.Body, Resumes, Escaped))
      Fields[V] = addField(V->Name, V->Ty, V->Align, V->Volatile);
    if (Layout->Fields.empty())
      Layout->addField("unused", B.M.intType());
    rehome(B, F.Body, [&](const Var *V) -> Expr * {
      auto Found = Fields.find(V);
      return Found == Fields.end() ? nullptr : inFrame(Found->second);
    });
    B.Where = F.Where;
    Expr *Site = helper("cuclid_site", B.M.uintType(), B.ref(Fiber));
    F.Body.insert(F.Body.begin(),
                  B.stmt(StmtKind::Switch,
                         Base ? B.binary(Op::Sub, Site, B.ref(Base)) : Site,
                         Dispatch));
  }

  Expr *inFrame(unsigned Field) {
    return B.member(B.deref(B.ref(Frame)), Field);
  }

  /// The fiber's number for the site that is this function's \p Own.
  Expr *site(unsigned Own) {
    return Base ? B.binary(Op::Add, B.ref(Base), B.number(Own)) : B.number(Own);
  }

  bool waits(const Expr *E) const {
    return E && (E->isSyncPoint() || Known.Routines.contains(E->Callee));
  }

  bool waitsIn(const auto &Code) const {
    return contains(Code, [&](const Expr *E) { return waits(E); });
  }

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
    F.Body = {B.decl(OwnFrame), B.decl(OwnFiber),
              B.eval(helper("cuclid_start", B.M.voidType(),
                            {Address(OwnFiber), Address(Board)})),
              B.stmt(StmtKind::DoWhile, GoesOn,
                     {B.ifThen(HasTurn, {B.eval(Resume)})})};
  }

  unsigned addField(const std::string &Wish, const Type *Ty, uint64_t Align = 1,
                    bool Volatile = false) {
    std::string Name = Wish;
    while (!FieldNames.insert(Name).second)
      Name = Wish + "_" + std::to_string(++Repeats[Wish] + 1);
    unsigned Index = Layout->addField(Name, Ty, Align);
    Layout->Fields[Index].Volatile = Volatile;
    return Index;
  }

  void suspend(Block &Body) {
    if (!Regroups && !waitsIn(Body))
      return;
    Block Out;
    for (Stmt *S : Body) {
      B.Where = S->Where;
      if (S->is(StmtKind::Label))
        Behind.insert(S->Text);
      if (Regroups && S->is(StmtKind::Goto) && Behind.contains(S->Text))
        wait(lockStep(), Out);
      if (waits(S->Value)) {
        S->Value->Callee ? call(S, Out) : wait(S, Out);
        continue;
      }
      if (Regroups || waitsIn(S))
        llvm::append_range(Out, std::exchange(S->Init, {}));
      Out.push_back(S);
      suspendInside(S);
    }
    Body = std::move(Out);
  }

  /// Lanes that skip the rest of a round wait for the others before the next.
  /// That site is numbered last, because the earliest goes first.
  void suspendInside(Stmt *S) {
    bool Rejoins =
        S->isLoop() && contains(S, [&](const Expr *E) {
          return meetsThosePresent(E) || Known.Regrouping.contains(E->Callee);
        });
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

  /// The label at which the next \p Count sites are resumed.
  Stmt *resumption(unsigned Count) {
    Stmt *Label =
        B.text(StmtKind::Label, "resume_" + std::to_string(Sites + 1));
    Resumes.insert(Label);
    while (Count--)
      Dispatch.push_back(
          B.stmt(StmtKind::Case, B.number(B.M.uintType(), ++Sites)));
    Dispatch.push_back(B.text(StmtKind::Goto, Label->Text));
    return Label;
  }

  Stmt *leave() {
    return B.returning(F.Result->isVoid() ? nullptr : B.zero(F.Result));
  }

  void call(Stmt *S, Block &Out) {
    const Routine &Called = Known.Routines.at(S->Value->Callee);
    auto [Inner, IsNew] = InnerFrames.try_emplace(Called.Resume);
    if (IsNew)
      Inner->second = addField("call", Called.Frame);
    std::vector<Expr *> Args = {
        B.ref(Fiber), B.addressOf(inFrame(Inner->second)), site(Sites)};
    llvm::append_range(Args, S->Value->Operands);
    S->Value = B.call(Called.Resume, Args);
    Stmt *Begin =
        B.eval(helper("cuclid_begin_call", B.M.voidType(), B.ref(Fiber)));
    Expr *Waiting = helper("cuclid_is_waiting", B.M.boolType(), B.ref(Fiber));
    llvm::append_values(Out, Begin, resumption(Called.Sites), S,
                        B.ifThen(Waiting, {leave()}));
  }

  void wait(Stmt *S, Block &Out) {
    SyncOperands Sync(S->Value, 0);
    Sync.pin(B, Out);
    Stmt *Label = resumption(1);
    llvm::append_values(Out, B.eval(post(Sync, site(Sites))), leave(), Label);
    if (!S->Variable)
      return;
    S->Value =
        Sync.result(B, helper("cuclid_met", B.M.helperType("cuclid_meeting"),
                              B.ref(Fiber)));
    Out.push_back(S);
  }

  Builder B;
  Function &F;
  const Context &Known;
  VarSet Escaped;
  /// Does it matter which lanes run together?
  bool Regroups;
  const Type *FiberType;
  Record *Layout;
  Var *Fiber, *Frame;
  /// In a routine: the number that its sites count on from.
  Var *Base = nullptr;
  unsigned Sites = 0;

  llvm::DenseMap<const Var *, unsigned> Fields;
  llvm::DenseMap<const Function *, unsigned> InnerFrames;
  llvm::StringMap<unsigned> Repeats;
  llvm::StringSet<> FieldNames, Behind;
  llvm::DenseSet<const Stmt *> Resumes;
  Block Dispatch;
};

/// The library functions with sync points that have more than one call.
FunctionSet sharedSyncFunctions(llvm::ArrayRef<Function *> Reached,
                                const SyncMap &Sync) {
  FunctionSet Seen, Shared;
  for (const Function *F : Reached)
    walkExprs(F->Body, [&](const Expr *E) {
      if (E->Callee && E->Callee->IsLibrary && Sync.reaches(E->Callee) &&
          !Seen.insert(E->Callee).second)
        Shared.insert(E->Callee);
    });
  return Shared;
}

unsigned countStatements(const Function &F) {
  unsigned Count = 0;
  walkStmts(F.Body, [&](const Stmt *) { ++Count; });
  return Count;
}

} // namespace

void makeFibers(ir::Module &M, llvm::ArrayRef<Function *> Kernels) {
  const SyncMap Sync(M);
  const Escapes Escaping(M);
  const std::vector<Function *> Reached = calleesFirst(Kernels);
  const FunctionSet Shared = sharedSyncFunctions(Reached, Sync);
  Context Known = {Escaping, functionsReaching(Kernels, meetsThosePresent)};
  auto IsRoutine = [&](const Expr *E) -> bool {
    return Known.Routines.contains(E->Callee);
  };
  std::vector<Function *> Threads;
  for (Function *F : Reached) {
    if (F->IsKernel) {
      inlineSyncCalls(M, *F, Sync, Escaping, IsRoutine);
      Threads.push_back(Suspender(M, *F, Known).suspendKernel());
    } else if (Shared.contains(F)) {
      Function *Copy = Cloner(M).clone(F);
      inlineSyncCalls(M, *Copy, Sync, Escaping, IsRoutine);
      if (countStatements(*Copy) < MinRoutineStatements)
        continue;
      Routine Made = Suspender(M, *Copy, Known).suspendRoutine();
      Known.Routines[F] = Made;
    }
  }
  // PoCL inlines whatever asks for a work-item's id, and then miscompiles it.
  passGeometry(M, Threads);
}

} // namespace cuclid

#include "Transform/Gangs/Steps.h"
#include "Transform/Gangs/Writer.h"
#include "Transform/Warps/Splitter.h"

namespace cuclid {
using namespace ir;
namespace {

/// Lanes are in step already, so only barriers need a cut.
class GangSplitter : Splitter {
public:
  GangSplitter(ir::Module &M, Function &Kernel) : Splitter(M, Kernel) {
    const Type *Gang = M.helperType("cuclid_gang", 0, 4);
    if (Gang->Rec->Fields.empty())
      for (const char *Name : {"x", "y", "z", "number"})
        Gang->Rec->addField(Name, M.uintType());
    Code = {.Kernel = &Kernel,
            .Gang = B.variable("gang", Gang),
            .HadSyncPoints = contains(Kernel.Body, isSyncPoint),
            .NeedsWarps = Kernel.RowMultiple > 1 ||
                          contains(Kernel.Body, [](const Expr *E) {
                            return isSyncPoint(E) && !isBlockSync(E);
                          })};
    Code.Gang->Uniform = true;
  }

  GangCode run() {
    // A mask that fails must stop the block's other warps too.
    if (checksMasks())
      llvm::erase(Kernel.Params, std::exchange(Kernel.Share, nullptr));
    Kernel.Body = splitKernel();
    Kernel.Body.insert(Kernel.Body.begin(), B.decl(Code.Gang));
    return std::move(Code);
  }

private:
  void enclose(const Block &Work, Reach Scope, Sequence &Seq) override {
    if (Seq.InWarp)
      return llvm::append_range(Seq.Out, Work);
    Block Body = contains(Work, isSyncPoint) ? split(Work, true, Scope) : Work;
    Seq.Out.push_back(B.stmt(StmtKind::Block, nullptr, std::move(Body)));
    Code.Stretches.insert(Seq.Out.back());
  }

  Expr *acrossLanes(llvm::StringRef Name, llvm::ArrayRef<Expr *> Args) {
    return B.builtin(Name, B.M.uintType(), Args);
  }

  Var *unite(Sequence &Seq, llvm::StringRef Name, Expr *Part) override {
    return accumulate(
        Seq, Name, Op::Or,
        acrossLanes(Part->Ty->isBool() ? gang::Ballot : gang::Unite, Part));
  }

  Var *tally(Sequence &Seq, llvm::StringRef Name, Expr *Test) override {
    if (Seq.InWarp)
      return unite(Seq, Name, Test);
    return accumulate(Seq, Name, Op::Add,
                      acrossLanes("popcount", acrossLanes(gang::Ballot, Test)));
  }

  Expr *resultOf(const SyncOperands &Sync, Sequence &Seq, Expr *Group,
                 Expr *Votes, Expr *Value) override {
    if (Sync.isShuffle())
      return fromBits(
          B,
          acrossLanes(gang::Permute, {B.spill(Value, Seq.Pending, "posted"),
                                      sourceLane(Sync)}),
          Sync.ResultType);
    // Where the lanes agree on the meeting, they agree on its result.
    Expr *Result = Splitter::resultOf(Sync, Seq, Group, Votes, Value);
    Expr *Helper = Result;
    while (!Helper->Primitive || !Helper->Primitive->Traits)
      Helper = Helper->operand();
    Helper->Primitive = B.M.builtin(Helper->Primitive->Name);
    return Result;
  }

  Expr *sourceLane(const SyncOperands &Sync) {
    Expr *Which = B.cast(Sync.Others[0], B.M.uintType());
    Expr *Width = Sync.Others[1];
    if (Sync.Row.Id == SyncId::Shuffle && integerValue(Width) == WarpSize)
      return B.binary(Op::And, Which, B.number(WarpSize - 1));
    return acrossLanes(Sync.stem().str() + "_source",
                       {lane(), Which, B.cast(Width, B.M.uintType())});
  }

  Expr *lane() override { return acrossLanes(gang::Lane, {}); }
  Expr *warpNumber() override { return B.member(B.ref(Code.Gang), GangNumber); }

  GangCode Code;
};

} // namespace

GangCode cutIntoGangs(ir::Module &M, Function &Kernel) {
  return GangSplitter(M, Kernel).run();
}

} // namespace cuclid

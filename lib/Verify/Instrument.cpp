// Sites are numbered in the order of the source within each function, and the
// end of a loop comes after its body. The verifier lets the lanes with the
// lowest number go first, which makes them rejoin after each branch.
#include "Verify/Sites.h"
#include "Verify/Steps.h"
#include "cuclid/reference/protocol.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace __cuclid_reference;

namespace cuclid::reference {

/// The type of what \p Pointer points to, where the IR shows it.
static Type *pointeeOf(const Value *Pointer) {
  if (const auto *Variable = dyn_cast<AllocaInst>(Pointer))
    return Variable->getAllocatedType();
  const auto *Element = dyn_cast<GEPOperator>(Pointer);
  return Element ? Element->getResultElementType() : nullptr;
}

/// Whether it is used other than by accesses that stay direct.
static bool mayBeReachedIndirectly(const AllocaInst &Variable) {
  for (SmallVector<const Value *> Pending = {&Variable}; !Pending.empty();)
    for (const Use &U : Pending.pop_back_val()->uses())
      if (isa<GetElementPtrInst>(U.getUser()))
        Pending.push_back(U.getUser());
      else if (!isa<LoadInst, MemIntrinsic>(U.getUser()) &&
               !(isa<StoreInst>(U.getUser()) &&
                 U.getOperandNo() == StoreInst::getPointerOperandIndex()))
        return true;
  return !Variable.isStaticAlloca();
}

namespace {

class Instrumenter : public InstVisitor<Instrumenter> {
public:
  explicit Instrumenter(Module &M)
      : Sites(M), Layout(M.getDataLayout()), B(M.getContext()),
        Addresses(M.getNamedGlobal("cuclid_addresses")) {
    for (bool Grew = true; std::exchange(Grew, false);)
      for (Function &F : M)
        if (!Converging.contains(&F) &&
            any_of(instructions(F), [&](auto &I) { return converges(I); })) {
          Grew = Converging.insert(&F).second;
          CanConvergeAnywhere = true;
        }
  }

  void run(Function &F) {
    SmallVector<AllocaInst *> Exposed;
    for (Instruction &I : instructions(F))
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && mayBeReachedIndirectly(*Variable))
        Exposed.push_back(Variable);
    DenseMap<const BasicBlock *, size_t> Position;
    // How many of the blocks before each hold a meeting without a mask.
    std::vector<size_t> MeetingsBefore = {0};
    for (BasicBlock &Block : F) {
      Position[&Block] = MeetingsBefore.size() - 1;
      MeetingsBefore.push_back(
          MeetingsBefore.back() +
          any_of(Block, [&](Instruction &I) { return converges(I); }));
    }
    for (BasicBlock &Block : F) {
      for (Instruction *I : to_vector(make_pointer_range(Block))) {
        B.SetInsertPoint(I);
        visit(*I);
      }
      size_t Here = Position[&Block];
      for (BasicBlock *Start : successors(&Block))
        if (Position[Start] <= Here &&
            all_of(predecessors(Start),
                   [&](BasicBlock *From) { return Position[From] <= Here; }))
          endLoop(*Start, Block, Position,
                  MeetingsBefore[Here + 1] > MeetingsBefore[Position[Start]]);
    }
    for (AllocaInst *Variable : Exposed)
      declare(*Variable);
  }

  void visitLoadInst(LoadInst &I) {
    Value *From = I.getPointerOperand();
    if (staysDirect(I, From, sizeOf(I.getType())))
      return I.setAlignment(Align());
    Value *Site = site(I, I.getType(), I.getAlign(), flagsOf(I));
    I.replaceAllUsesWith(load(I.getType(), From, Site));
    I.eraseFromParent();
  }

  void visitStoreInst(StoreInst &I) {
    Value *Stored = I.getValueOperand(), *To = I.getPointerOperand();
    if (staysDirect(I, To, sizeOf(Stored->getType())))
      return I.setAlignment(Align());
    store(Stored, To, site(I, Stored->getType(), I.getAlign(), flagsOf(I)));
    I.eraseFromParent();
  }

  void visitAtomicRMWInst(AtomicRMWInst &I) {
    using Op = AtomicRMWInst;
    bool Adds = is_contained(
        {Op::Add, Op::Sub, Op::FAdd, Op::FSub, Op::UIncWrap, Op::UDecWrap},
        I.getOperation());
    Value *Site =
        site(I, I.getType(), I.getAlign(),
             IsAtomic | (I.use_empty() ? 0 : Observes) | (Adds ? Counts : 0));
    Value *Old = load(I.getType(), I.getPointerOperand(), Site);
    store(buildAtomicRMWValue(I.getOperation(), B, Old, I.getValOperand()),
          I.getPointerOperand(), Site);
    I.replaceAllUsesWith(Old);
    I.eraseFromParent();
  }

  void visitAtomicCmpXchgInst(AtomicCmpXchgInst &I) {
    Type *Ty = I.getNewValOperand()->getType();
    Value *Site = site(I, Ty, I.getAlign(), IsAtomic | Observes);
    Value *Old = load(Ty, I.getPointerOperand(), Site);
    Value *Matches = B.CreateICmpEQ(Old, I.getCompareOperand());
    store(B.CreateSelect(Matches, I.getNewValOperand(), Old),
          I.getPointerOperand(), Site);
    I.replaceAllUsesWith(B.CreateInsertValue(
        B.CreateInsertValue(PoisonValue::get(I.getType()), Old, 0), Matches,
        1));
    I.eraseFromParent();
  }

  void visitMemTransferInst(MemTransferInst &I) {
    Value *To = I.getRawDest(), *From = I.getRawSource(), *Size = lengthOf(I);
    bool WritesDirectly = staysDirect(I, To, Size);
    bool ReadsDirectly = staysDirect(I, From, Size);
    if (ReadsDirectly && WritesDirectly) {
      I.setSourceAlignment(Align());
      return I.setDestAlignment(Align());
    }
    std::string Pattern;
    for (const Value *Either : {To, From})
      if (std::string Known = patternOf(pointeeOf(Either), Layout);
          Size == B.getInt64(Known.size()))
        Pattern = Known;
    unsigned Flags = I.isVolatile() ? IsVolatile : 0;
    Value *Read = Sites.add(I, {Flags | (ReadsDirectly ? IsOwn : 0), 0,
                                I.getSourceAlign().valueOrOne()});
    copy(To, From, Size, Read,
         Sites.add(I, {Flags | (WritesDirectly ? IsOwn : 0), 0,
                       I.getDestAlign().valueOrOne(), Pattern}));
    I.eraseFromParent();
  }

  void visitMemSetInst(MemSetInst &I) {
    Value *To = I.getRawDest(), *Size = lengthOf(I);
    if (staysDirect(I, To, Size))
      return I.setDestAlignment(Align());
    callHook(B, "fill", B.getVoidTy(),
             {generic(To), baseOf(To),
              B.CreateZExt(I.getValue(), B.getInt32Ty()), Size,
              Sites.add(I, {0, 0, I.getDestAlign().valueOrOne()})});
    I.eraseFromParent();
  }

  void visitCallInst(CallInst &I) {
    const Function *Callee = I.getCalledFunction();
    if (Callee && Callee->getName() == "cuclid_ref_site") {
      I.replaceAllUsesWith(Sites.add(I, {}));
      I.eraseFromParent();
      return;
    }
    if (Callee && Callee->isDeclaration())
      return;
    Value *Site = Sites.add(I, {});
    if (!Callee)
      I.setCalledOperand(callHook(B, "function", B.getPtrTy(),
                                  {generic(I.getCalledOperand()), Site}));
    callHook(B, "enter", B.getVoidTy(), Site);
    B.SetInsertPoint(I.getNextNode());
    callHook(B, "leave", B.getVoidTy(), {});
  }

  SiteTable Sites;

private:
  template <class Access> static unsigned flagsOf(const Access &I) {
    return I.isVolatile() || I.isAtomic() ? IsVolatile : 0;
  }

  /// Whether lanes may meet without a mask at \p I, or in what it calls.
  bool converges(const Instruction &I) const {
    if (const auto *Call = dyn_cast<CallInst>(&I); Call && !I.isVolatile()) {
      const Function *Callee = Call->getCalledFunction();
      return Callee ? Converging.contains(Callee) ||
                          Callee->getName() == "cuclid_ref_converge"
                    : CanConvergeAnywhere;
    }
    const Value *Pointer = getLoadStorePointerOperand(&I);
    return (I.isVolatile() || (Pointer && I.isAtomic())) &&
           !(Pointer && isa<AllocaInst>(getUnderlyingObject(Pointer, 0)));
  }

  void endLoop(BasicBlock &Start, BasicBlock &Last,
               const DenseMap<const BasicBlock *, size_t> &Position,
               bool Meets) {
    Value *Site = Sites.add(*Last.getTerminator(), {Meets ? Rejoins : 0U});
    for (BasicBlock *From : predecessors(&Start))
      if (Position.at(From) >= Position.at(&Start)) {
        B.SetInsertPoint(From->getTerminator());
        callHook(B, "loop", B.getVoidTy(), Site);
      }
  }

  /// Whether \p Pointer is into one of the thread's own variables, or our own
  /// data. If it may stray from the variable, that is checked first. NVIDIA
  /// keeps such a variable in registers, where alignment does not matter.
  bool staysDirect(const Instruction &I, Value *Pointer, Value *Size) {
    Value *Base = getUnderlyingObject(Pointer, /*MaxLookup=*/0);
    if (const auto *Global = dyn_cast<GlobalVariable>(Base))
      return Global == Addresses ||
             (Global->hasAttribute(CoordinateAttribute) &&
              isa<Constant>(Pointer));
    auto *Variable = dyn_cast<AllocaInst>(Base);
    if (!Variable || !Variable->isStaticAlloca())
      return false;
    uint64_t Limit = *Variable->getAllocationSize(Layout);
    int64_t Offset = 0;
    const auto *Known = dyn_cast<ConstantInt>(Size);
    if (GetPointerBaseWithConstantOffset(Pointer, Offset, Layout) != Variable ||
        !Known || Offset < 0 || Offset + Known->getZExtValue() > Limit)
      callHook(B, "own", B.getVoidTy(),
               {generic(Pointer), Variable, Size, B.getInt64(Limit),
                Sites.add(I, {})});
    return true;
  }

  Value *site(const Instruction &I, Type *Ty, Align Alignment, unsigned Flags) {
    return Sites.add(I, {Flags, Layout.getTypeStoreSize(Ty), Alignment,
                         isa<LoadInst>(I) ? "" : patternOf(Ty, Layout)});
  }

  Value *ownSite() { return Sites.add(*B.GetInsertPoint(), {IsOwn}); }

  /// Tells the verifier of a variable that pointers of unknown origin may
  /// reach.
  void declare(AllocaInst &Variable) {
    B.SetInsertPoint(Variable.getNextNode());
    Type *Ty = Variable.getAllocatedType();
    Value *Count = B.CreateZExt(Variable.getArraySize(), B.getInt64Ty());
    callHook(B, "variable", B.getVoidTy(),
             {&Variable,
              B.CreateMul(Count, B.getInt64(Layout.getTypeAllocSize(Ty)))});
    if (!Variable.isArrayAllocation())
      Variable.setAllocatedType(
          StructType::get(Ty, ArrayType::get(B.getInt8Ty(), VariableGap)));
  }

  Value *sizeOf(Type *Ty) { return B.getInt64(Layout.getTypeStoreSize(Ty)); }
  Value *lengthOf(MemIntrinsic &I) {
    return B.CreateZExt(I.getLength(), B.getInt64Ty());
  }
  Value *generic(Value *Pointer) {
    return B.CreateAddrSpaceCast(Pointer, B.getPtrTy());
  }
  /// The pointer that \p Pointer was computed from.
  Value *baseOf(Value *Pointer) {
    return generic(getUnderlyingObject(Pointer, /*MaxLookup=*/0));
  }

  /// The integer that a value of \p Ty travels as; null if it does not fit.
  Type *carrierOf(Type *Ty) {
    uint64_t Bits = Layout.getTypeSizeInBits(Ty);
    return Ty->isAggregateType() || Bits > 64 ? nullptr : B.getIntNTy(Bits);
  }

  Value *temporary(Type *Ty) {
    BasicBlock &Start = B.GetInsertBlock()->getParent()->getEntryBlock();
    return IRBuilder<>(&Start, Start.begin()).CreateAlloca(Ty);
  }

  Value *load(Type *Ty, Value *From, Value *Site) {
    if (Type *Carrier = carrierOf(Ty))
      return B.CreateBitOrPointerCast(
          B.CreateTrunc(callHook(B, "load", B.getInt64Ty(),
                                 {generic(From), baseOf(From), Site}),
                        Carrier),
          Ty);
    Value *Own = temporary(Ty);
    copy(Own, From, sizeOf(Ty), Site, ownSite());
    return B.CreateLoad(Ty, Own);
  }

  void store(Value *Stored, Value *To, Value *Site) {
    if (Type *Carrier = carrierOf(Stored->getType())) {
      Value *Bits = B.CreateZExt(B.CreateBitOrPointerCast(Stored, Carrier),
                                 B.getInt64Ty());
      callHook(B, "store", B.getVoidTy(),
               {generic(To), baseOf(To), Bits, Site});
      return;
    }
    Value *Own = temporary(Stored->getType());
    B.CreateStore(Stored, Own);
    copy(To, Own, sizeOf(Stored->getType()), ownSite(), Site);
  }

  void copy(Value *To, Value *From, Value *Size, Value *Read, Value *Write) {
    callHook(B, "copy", B.getVoidTy(),
             {generic(To), baseOf(To), generic(From), baseOf(From), Size, Read,
              Write});
  }

  const DataLayout &Layout;
  IRBuilder<> B;
  const GlobalVariable *Addresses;
  DenseSet<const Function *> Converging;
  bool CanConvergeAnywhere = false;
};

} // namespace

void instrument(Module &M, json::Object &Description) {
  Instrumenter Pass(M);
  for (Function *F : to_vector(make_pointer_range(M)))
    if (!F->hasFnAttribute(EntryAttribute))
      Pass.run(*F);
  Description["files"] = std::move(Pass.Sites.Files);
  Description["sites"] = std::move(Pass.Sites.Rows);
}

} // namespace cuclid::reference

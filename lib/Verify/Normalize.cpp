#include "Verify/Steps.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace cuclid::reference {

Value *callHook(IRBuilder<> &B, StringRef Name, Type *Result,
                ArrayRef<Value *> Args) {
  SmallVector<Type *> Types;
  for (const Value *Arg : Args)
    Types.push_back(Arg->getType());
  return B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
                          ("cuclid_ref_" + Name).str(),
                          FunctionType::get(Result, Types, /*isVarArg=*/false)),
                      Args);
}

static Value *callSite(IRBuilder<> &B) {
  return callHook(B, "site", B.getInt32Ty(), {});
}

void callLacking(Instruction &Before, const Twine &What) {
  IRBuilder<> B(&Before);
  callHook(B, "lacking", B.getVoidTy(),
           {B.CreateGlobalString(What.str()), callSite(B)});
}

/// Keeps what a caller and its callee must agree on. The rest are promises to
/// an optimiser, which a faulty program would break.
static AttributeList extensionsOf(LLVMContext &Context, AttributeList All,
                                  unsigned Count) {
  auto Keep = [&](AttributeSet Set) {
    AttrBuilder Kept(Context);
    for (Attribute::AttrKind Kind : {Attribute::ZExt, Attribute::SExt})
      if (Set.hasAttribute(Kind))
        Kept.addAttribute(Kind);
    for (StringRef Ours : {AboutAttribute, IdAttribute, MethodAttribute})
      if (Set.hasAttribute(Ours))
        Kept.addAttribute(Set.getAttribute(Ours));
    return AttributeSet::get(Context, Kept);
  };
  SmallVector<AttributeSet> Params;
  for (unsigned Index = 0; Index < Count; ++Index)
    Params.push_back(Keep(All.getParamAttrs(Index)));
  return AttributeList::get(Context, Keep(All.getFnAttrs()),
                            Keep(All.getRetAttrs()), Params);
}

/// A callee copies what it takes by value itself, where the copy is checked.
static void copyParameters(Function &F) {
  IRBuilder<> B(&F.getEntryBlock(), F.getEntryBlock().begin());
  for (Argument &Param : F.args()) {
    if (!Param.hasByValAttr())
      continue;
    AllocaInst *Copy = B.CreateAlloca(Param.getParamByValType());
    Copy->setAlignment(
        std::max(Copy->getAlign(), Param.getParamAlign().valueOrOne()));
    Param.replaceAllUsesWith(Copy);
    B.CreateMemCpy(Copy, Align(), &Param, Align(),
                   *Copy->getAllocationSize(F.getDataLayout()));
  }
}

namespace {

class Normalizer : public InstVisitor<Normalizer> {
public:
  explicit Normalizer(Module &M) : HostLibrary(M.getTargetTriple()) {}

  void run(Function &F) {
    for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
      I->dropPoisonGeneratingAnnotations();
      if (isa<FPMathOperator>(I))
        I->copyFastMathFlags(FastMathFlags());
      // Clang has already folded an overflow of constants to "no value".
      if (any_of(I->operands(), [](const Value *Operand) {
            return isa<PoisonValue>(Operand) &&
                   Operand->getType()->isIntegerTy();
          }))
        callLacking(isa<PHINode>(I) ? *I->getParent()->getFirstNonPHIIt() : *I,
                    "a constant whose value C++ leaves undefined");
      visit(*I);
    }
  }

  // NVIDIA shifts every bit out, where the host takes the count modulo.
  void visitShl(BinaryOperator &I) { clampShift(I); }
  void visitLShr(BinaryOperator &I) { clampShift(I); }
  void visitAShr(BinaryOperator &I) { clampShift(I); }

  // The host would trap.
  void visitUDiv(BinaryOperator &I) { guardDivision(I, false); }
  void visitURem(BinaryOperator &I) { guardDivision(I, false); }
  void visitSDiv(BinaryOperator &I) { guardDivision(I, true); }
  void visitSRem(BinaryOperator &I) { guardDivision(I, true); }

  void visitFPToSIInst(CastInst &I) { saturate(I, Intrinsic::fptosi_sat); }
  void visitFPToUIInst(CastInst &I) { saturate(I, Intrinsic::fptoui_sat); }

  void visitUnreachableInst(UnreachableInst &I) {
    callFault(I, "a thread reaches code that is marked unreachable");
  }

  void visitFenceInst(FenceInst &I) {
    IRBuilder<> B(&I);
    replace(I, callHook(B, "poll", B.getVoidTy(), callSite(B)));
  }

  void visitIntrinsicInst(IntrinsicInst &I) {
    IRBuilder<> B(&I);
    Intrinsic::ID Id = I.getIntrinsicID();
    if (Id == Intrinsic::fmuladd &&
        (I.getType()->isFloatTy() || I.getType()->isDoubleTy()))
      replace(I, callHook(B, I.getType()->isFloatTy() ? "muladdf" : "muladd",
                          I.getType(), to_vector_of<Value *>(I.args())));
    else if (Id == Intrinsic::trap || Id == Intrinsic::debugtrap)
      callFault(I, "the kernel traps");
    else if (Id == Intrinsic::assume || Id == Intrinsic::prefetch)
      I.eraseFromParent();
    else if (I.getCalledFunction()->isTargetIntrinsic())
      refuse(I, "'" + I.getCalledFunction()->getName() + "'");
  }

  void visitCallInst(CallInst &I) {
    I.setAttributes(
        extensionsOf(I.getContext(), I.getAttributes(), I.arg_size()));
    const Function *Callee = I.getCalledFunction();
    if (I.isInlineAsm())
      return refuse(I, "inline assembly");
    if (!Callee || !Callee->isDeclaration() ||
        Callee->getName().starts_with("cuclid_ref_") || isHostMath(I))
      return;
    if (Callee->getName() != "vprintf")
      return refuse(I, "'" + demangle(Callee->getName()) + "'");
    IRBuilder<> B(&I);
    replace(I, callHook(B, "print", I.getType(),
                        {I.getArgOperand(0), I.getArgOperand(1), callSite(B)}));
  }

private:
  static void replace(Instruction &Old, Value *New) {
    if (!Old.use_empty())
      Old.replaceAllUsesWith(New);
    Old.eraseFromParent();
  }

  static void refuse(Instruction &I, const Twine &What) {
    callLacking(I, What);
    replace(I, I.use_empty() ? nullptr : Constant::getNullValue(I.getType()));
  }

  static void callFault(Instruction &Before, StringRef What) {
    IRBuilder<> B(&Before);
    callHook(
        B, "fault", B.getVoidTy(),
        {B.CreateGlobalString(What), B.CreateGlobalString(""), callSite(B)});
  }

  bool isHostMath(const CallInst &I) const {
    LibFunc Known = NotLibFunc;
    const Function &Callee = *I.getCalledFunction();
    // LLVM's list lacks two.
    return (HostLibrary.getLibFunc(Callee, Known) ||
            is_contained({"erfc", "lgamma"}, Callee.getName())) &&
           I.arg_size() && I.getArgOperand(0)->getType()->isFloatingPointTy() &&
           all_of(I.args(), [](const Value *Arg) {
             return !Arg->getType()->isPointerTy() ||
                    isa<AllocaInst>(getUnderlyingObject(Arg));
           });
  }

  static void clampShift(BinaryOperator &I) {
    IRBuilder<> B(&I);
    Type *Ty = I.getType();
    unsigned Width = Ty->getScalarSizeInBits();
    Value *Count = I.getOperand(1);
    if (Width > 32) // The count is a 32-bit operand.
      Count = B.CreateAnd(Count, UINT32_MAX);
    Value *Last = ConstantInt::get(Ty, Width - 1);
    Value *Fits = B.CreateICmpULE(Count, Last);
    if (Fits == B.getTrue() && Count == I.getOperand(1))
      return;
    Value *Shifted = B.CreateBinOp(I.getOpcode(), I.getOperand(0),
                                   B.CreateSelect(Fits, Count, Last));
    replace(I, I.getOpcode() == Instruction::AShr
                   ? Shifted
                   : B.CreateSelect(Fits, Shifted, Constant::getNullValue(Ty)));
  }

  static void guardDivision(BinaryOperator &I, bool IsSigned) {
    Value *Left = I.getOperand(0), *Right = I.getOperand(1);
    if (auto *Known = dyn_cast<ConstantInt>(Right);
        Known && !Known->isZero() && !Known->isMinusOne())
      return;
    IRBuilder<> B(&I);
    Type *Ty = I.getType();
    Value *AllOnes = Constant::getAllOnesValue(Ty);
    Value *ByZero = B.CreateIsNull(Right), *Traps = ByZero;
    if (IsSigned) {
      Value *Least = ConstantInt::get(
          Ty, APInt::getSignedMinValue(Ty->getScalarSizeInBits()));
      Traps = B.CreateOr(ByZero, B.CreateAnd(B.CreateICmpEQ(Left, Least),
                                             B.CreateICmpEQ(Right, AllOnes)));
    }
    Value *Safe = B.CreateSelect(Traps, ConstantInt::get(Ty, 1), Right);
    replace(I, B.CreateSelect(ByZero, resultByZero(B, I),
                              B.CreateBinOp(I.getOpcode(), Left, Safe)));
  }

  /// A remainder is the dividend, and a quotient all ones. NVIDIA divides in 32
  /// bits when the operands fit.
  static Value *resultByZero(IRBuilder<> &B, BinaryOperator &I) {
    Value *Left = I.getOperand(0);
    if (is_contained({Instruction::URem, Instruction::SRem}, I.getOpcode()))
      return Left;
    Value *AllOnes = Constant::getAllOnesValue(I.getType());
    if (I.getType()->getScalarSizeInBits() != 64)
      return AllOnes;
    Value *Narrow = ConstantInt::get(I.getType(), UINT32_MAX);
    return B.CreateSelect(B.CreateICmpULE(Left, Narrow), Narrow, AllOnes);
  }

  /// Narrow results are the low bits of a 32-bit one. NaN gives 0 from float to
  /// 32 bits, and otherwise the top bit.
  static void saturate(CastInst &I, Intrinsic::ID Conversion) {
    IRBuilder<> B(&I);
    Value *Real = I.getOperand(0);
    unsigned Width = std::max(32U, I.getType()->getScalarSizeInBits());
    Type *Wide = I.getType()->getWithNewBitWidth(Width);
    Value *Result = B.CreateIntrinsic(Wide, Conversion, Real);
    if (Width > 32 || Real->getType()->getScalarSizeInBits() > 32)
      Result = B.CreateSelect(B.CreateFCmpUNO(Real, Real),
                              ConstantInt::get(Wide, APInt::getSignMask(Width)),
                              Result);
    replace(I, B.CreateTrunc(Result, I.getType()));
  }

  TargetLibraryInfoImpl HostLibrary;
};

} // namespace

void normalize(Module &M) {
  Normalizer Rewriter(M);
  for (Function *F : to_vector(make_pointer_range(M))) {
    if (F->isIntrinsic())
      continue;
    if (!F->isDeclaration()) {
      copyParameters(*F);
      Rewriter.run(*F);
    }
    F->setCallingConv(CallingConv::C);
    F->setAttributes(
        extensionsOf(M.getContext(), F->getAttributes(), F->arg_size()));
  }
}

} // namespace cuclid::reference

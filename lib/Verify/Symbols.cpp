// The library exports two tables, which its description refers to by index:
// `cuclid_natives` has the host's addresses of its code and data, and the
// verifier fills `cuclid_addresses` with the device's address of each variable.
#include "Support/CodeIds.h"
#include "Verify/Steps.h"
#include "cuclid/reference/protocol.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
namespace protocol = __cuclid_reference;

namespace cuclid::reference {

constexpr unsigned SharedAddressSpace = 3;

static Constant *pointerAt(uint64_t Address, Type *Ty) {
  return ConstantExpr::getIntToPtr(
      ConstantInt::get(Type::getInt64Ty(Ty->getContext()), Address), Ty);
}

static json::Value aboutOf(Attribute About) {
  return cantFail(json::parse(About.getValueAsString()));
}

static bool holdsPointers(const Type *Ty) {
  return Ty->isPointerTy() || any_of(Ty->subtypes(), holdsPointers);
}

/// The code and data that \p Kernel may use.
static SetVector<Constant *> reachedFrom(Function &Kernel,
                                         ArrayRef<Function *> Indirect) {
  SetVector<Constant *> Reached;
  Reached.insert(&Kernel);
  auto AddOperands = [&](User &Of) {
    for (Value *Operand : Of.operands())
      if (isa<Constant>(Operand) && !isa<ConstantData>(Operand))
        Reached.insert(cast<Constant>(Operand));
  };
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    AddOperands(*Reached[Next]);
    if (auto *F = dyn_cast<Function>(Reached[Next]))
      for (Instruction &I : instructions(*F)) {
        AddOperands(I);
        if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isIndirectCall())
          Reached.insert_range(Indirect);
      }
  }
  return Reached;
}

/// `void entry(void **arguments)`.
static Function *makeEntry(Function &Kernel, ArrayRef<bool> IsByAddress) {
  IRBuilder<> B(Kernel.getContext());
  Function *Entry = Function::Create(
      FunctionType::get(B.getVoidTy(), B.getPtrTy(), /*isVarArg=*/false),
      GlobalValue::InternalLinkage, "entry", Kernel.getParent());
  Entry->addFnAttr(EntryAttribute);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Entry));
  SmallVector<Value *> Args;
  for (const Argument &Param : Kernel.args()) {
    Value *Address = B.CreateLoad(
        B.getPtrTy(),
        B.CreateConstGEP1_32(B.getPtrTy(), Entry->getArg(0), Param.getArgNo()));
    Args.push_back(
        IsByAddress[Param.getArgNo()]
            ? Address
            : B.CreateAlignedLoad(Param.getType(), Address, Align()));
  }
  B.CreateCall(&Kernel, Args)
      ->setAttributes(
          Kernel.getAttributes().removeFnAttributes(B.getContext()));
  B.CreateRetVoid();
  return Entry;
}

namespace {

class Binder {
public:
  explicit Binder(Module &M)
      : M(M), Layout(M.getDataLayout()),
        Pointer(PointerType::getUnqual(M.getContext())) {
    for (GlobalVariable &G : M.globals())
      Globals.push_back(&G);
    for (Function &F : M)
      if (!F.isDeclaration() && F.hasAddressTaken())
        Indirect.push_back(&F);
  }

  json::Object run() {
    json::Object Kernels;
    for (Function *F : to_vector(make_pointer_range(M)))
      if (F->hasFnAttribute(AboutAttribute))
        Kernels[F->getName().str()] = kernel(*F);
    json::Array Methods = methods(), Functions, Rows;
    for (Function *F : Indirect)
      Functions.push_back(function(*F));
    auto *TableType = ArrayType::get(Pointer, Globals.size());
    Addresses = table("cuclid_addresses", Constant::getNullValue(TableType));
    for (auto [Index, G] : enumerate(Globals))
      Rows.push_back(global(*G, Index));
    // Only now, since the tables would have counted as users.
    table("cuclid_natives",
          ConstantArray::get(ArrayType::get(Pointer, Natives.size()), Natives));
    return json::Object{{"kernels", std::move(Kernels)},
                        {"functions", std::move(Functions)},
                        {"methods", std::move(Methods)},
                        {"globals", std::move(Rows)}};
  }

private:
  GlobalVariable *table(StringRef Name, Constant *Contents) {
    auto *Table =
        new GlobalVariable(M, Contents->getType(), false,
                           GlobalValue::ExternalLinkage, Contents, Name);
    Table->setVisibility(GlobalValue::ProtectedVisibility);
    return Table;
  }

  size_t addNative(Constant &Address) {
    Natives.push_back(ConstantExpr::getPointerCast(&Address, Pointer));
    return Natives.size() - 1;
  }

  json::Object kernel(Function &F) {
    SetVector<Constant *> Reached = reachedFrom(F, Indirect);
    json::Array Used;
    for (auto [Index, G] : enumerate(Globals))
      if (Reached.contains(G))
        Used.push_back(Index);
    uint64_t FrameBytes = 0;
    bool HasReals = false;
    for (Constant *Each : Reached)
      if (auto *Code = dyn_cast<Function>(Each))
        for (Instruction &I : instructions(*Code)) {
          HasReals |= I.getType()->isFPOrFPVectorTy() && !isa<LoadInst>(I);
          if (auto *Variable = dyn_cast<AllocaInst>(&I))
            FrameBytes += protocol::VariableGap +
                          Variable->getAllocationSize(Layout).value_or(
                              TypeSize::getZero());
        }

    json::Object About =
        *aboutOf(F.getFnAttribute(AboutAttribute)).getAsObject();
    // A pointer parameter that stands for a class is the address of its bytes.
    SmallVector<bool> IsByAddress;
    for (auto [Param, Row] : zip_equal(F.args(), *About.getArray("values"))) {
      const json::Value &Ty =
          (*About.getArray("types"))[*Row.getAsArray()->back().getAsInteger()];
      StringRef Kind = *Ty.getAsObject()->getString("kind");
      IsByAddress.push_back(Param.getType()->isPointerTy() &&
                            Kind != "pointer" && Kind != "opaque");
    }
    About["entry"] = addNative(*makeEntry(F, IsByAddress));
    About["globals"] = std::move(Used);
    About["frameBytes"] = FrameBytes;
    About["hasReals"] = HasReals;
    return About;
  }

  /// Its id, or 0 if it goes by its native address, and that address.
  json::Array function(Function &F) {
    int64_t Id = 0;
    if (Attribute Name = F.getFnAttribute(IdAttribute); Name.isValid()) {
      Id = codeId(Name.getValueAsString());
      F.replaceUsesWithIf(pointerAt(Id, Pointer), [](const Use &U) {
        const auto *Call = dyn_cast<CallInst>(U.getUser());
        return !Call || !Call->isCallee(&U);
      });
    }
    return json::Array{Id, addNative(F)};
  }

  /// The id of each method, and the native that a pointer to it holds instead.
  json::Array methods() {
    json::Array Rows;
    for (Function *F : Indirect)
      if (Attribute Name = F->getFnAttribute(MethodAttribute); Name.isValid())
        Rows.push_back({codeId(Name.getValueAsString()), addNative(*F)});
    for (MDNode *Row : M.getOrInsertNamedMetadata(VirtualMethods)->operands())
      Rows.push_back(
          {codeId(cast<MDString>(Row->getOperand(0))->getString()),
           addNative(*ConstantExpr::getIntToPtr(
               mdconst::extract<Constant>(Row->getOperand(1)), Pointer))});
    return Rows;
  }

  json::Object global(GlobalVariable &G, size_t Index) {
    json::Object Row;
    if (G.hasAttribute(AboutAttribute))
      Row = *aboutOf(G.getAttribute(AboutAttribute)).getAsObject();
    Type *Ty = G.getValueType();
    Row["link"] = G.getName().str();
    Row["size"] =
        Ty->isSized() ? Layout.getTypeAllocSize(Ty).getFixedValue() : 0;
    Row["holdsPointers"] = holdsPointers(Ty);
    Row["isConstant"] = G.isConstant() && G.hasInitializer();

    if (G.getAddressSpace() == SharedAddressSpace) {
      size_t Window = G.isDeclaration() && Ty->isArrayTy() ? 0 : ++Windows;
      Row["window"] = Window;
      G.replaceAllUsesWith(pointerAt(protocol::SharedBase +
                                         Window * protocol::WindowBytes +
                                         protocol::WindowBytes / 2,
                                     G.getType()));
      G.eraseFromParent();
      return Row;
    }
    if (G.hasAttribute(IdAttribute))
      Row["aliases"] = identifyVTable(G);
    if (G.hasAttribute(AboutAttribute))
      loadAddress(G, Index);
    G.removeDeadConstantUsers();
    if (G.hasAttribute(AboutAttribute) && G.use_empty() &&
        (G.isDeclaration() ||
         (!G.isConstant() && G.getInitializer()->isNullValue()))) {
      G.eraseFromParent(); // It may be huge.
      return Row;
    }
    if (G.isDeclaration()) {
      G.setInitializer(Constant::getNullValue(Ty));
      G.setLinkage(GlobalValue::InternalLinkage);
      G.setConstant(false);
    }
    Row["native"] = addNative(G);
    return Row;
  }

  /// Makes the code read the variable's address from `cuclid_addresses`.
  void loadAddress(GlobalVariable &G, size_t Index) {
    convertUsersOfConstantsToInstructions(&G);
    DenseMap<Function *, Value *> Loaded;
    for (Use &U : make_early_inc_range(G.uses())) {
      auto *I = dyn_cast<Instruction>(U.getUser());
      if (!I)
        continue;
      Value *&Address = Loaded[I->getFunction()];
      BasicBlock &Start = I->getFunction()->getEntryBlock();
      if (IRBuilder<> B(&Start, Start.begin()); !Address)
        Address = B.CreateLoad(G.getType(),
                               B.CreateConstGEP1_64(Pointer, Addresses, Index));
      U.set(Address);
    }
  }

  /// Puts ids in place of the pointers into a vtable that objects hold. Returns
  /// each id with the offset that it stands for, so that reads relative to an
  /// id can be led back to the table.
  json::Array identifyVTable(GlobalVariable &Table) {
    json::Array Aliases;
    std::vector<std::pair<WeakVH, int64_t>> Pointers;
    SmallVector<Constant *> Pending = {&Table};
    while (!Pending.empty())
      for (User *U : Pending.pop_back_val()->users())
        if (auto *Derived = dyn_cast<ConstantExpr>(U)) {
          APInt Bytes(64, 0);
          if (Derived->getType()->isPointerTy())
            Derived->stripAndAccumulateConstantOffsets(Layout, Bytes, true);
          if (!Bytes.isZero())
            Pointers.emplace_back(Derived, Bytes.getSExtValue());
          else
            Pending.push_back(Derived);
        }
    for (auto &[Old, Offset] : Pointers) {
      int64_t Id = codeId(vtableName(Table, Offset));
      Aliases.push_back({Id, Offset});
      if (Old)
        Old->replaceAllUsesWith(pointerAt(Id, Old->getType()));
    }
    return Aliases;
  }

  /// An id is named after the class, and the offset of the base that holds it.
  std::string vtableName(GlobalVariable &Table, int64_t Offset) const {
    std::string Name = Table.getAttribute(IdAttribute).getValueAsString().str();
    if (!Table.hasInitializer())
      return Name;
    const StructLayout *Parts =
        Layout.getStructLayout(cast<StructType>(Table.getValueType()));
    uint64_t ToTopAt = Offset - 2 * sizeof(uint64_t);
    unsigned Part = Parts->getElementContainingOffset(ToTopAt);
    const Constant *ToTop =
        Table.getInitializer()->getAggregateElement(Part)->getAggregateElement(
            (ToTopAt - Parts->getElementOffset(Part)) / sizeof(uint64_t));
    if (ToTop->isNullValue())
      return Name;
    return Name + "_" +
           itostr(-cast<ConstantInt>(ToTop->getOperand(0))->getSExtValue());
  }

  Module &M;
  const DataLayout &Layout;
  PointerType *Pointer;
  std::vector<GlobalVariable *> Globals;
  std::vector<Function *> Indirect;
  std::vector<Constant *> Natives;
  GlobalVariable *Addresses = nullptr;
  size_t Windows = 0;
};

} // namespace

json::Object bindSymbols(Module &M) { return Binder(M).run(); }

} // namespace cuclid::reference

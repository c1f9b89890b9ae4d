#include "Verify/Reference.h"
#include "Verify/Steps.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Linker/Linker.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace cuclid {
using namespace reference;

static Expected<std::unique_ptr<Module>> link(ArrayRef<std::string> Bitcodes,
                                              LLVMContext &Context) {
  auto Whole = std::make_unique<Module>("reference", Context);
  for (const std::string &Bitcode : Bitcodes) {
    auto Part =
        parseBitcodeFile(MemoryBufferRef(Bitcode, "reference"), Context);
    if (!Part)
      return Part.takeError();
    // Such as llvm.global_ctors and llvm.used.
    for (GlobalVariable &G : make_early_inc_range((*Part)->globals()))
      if (G.hasAppendingLinkage())
        G.eraseFromParent();
    if (Linker::linkModules(*Whole, std::move(*Part)))
      return createStringError("the files' references do not link");
  }
  return Whole;
}

static Expected<std::unique_ptr<TargetMachine>> hostMachine() {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  Triple Host(sys::getProcessTriple());
  std::string Why;
  const llvm::Target *Backend = TargetRegistry::lookupTarget(Host, Why);
  if (!Backend)
    return createStringError(Why);
  // The time goes into the verifier's checks, so better code would gain little.
  return std::unique_ptr<TargetMachine>(
      Backend->createTargetMachine(Host, "", "", TargetOptions(), Reloc::PIC_,
                                   std::nullopt, CodeGenOptLevel::None));
}

static void runPasses(Module &M, StringRef Pipeline) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Groups;
  ModuleAnalysisManager Modules;
  PassBuilder Builder;
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(Groups);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, Groups, Modules);
  ModulePassManager Passes;
  cantFail(Builder.parsePassPipeline(Passes, Pipeline));
  Passes.run(M, Modules);
}

/// Drops what no kernel and no variable leads to.
static void prune(Module &M) {
  for (GlobalObject &G : M.global_objects()) {
    const auto *F = dyn_cast<Function>(&G);
    bool IsRoot = F ? F->hasFnAttribute(AboutAttribute)
                    : cast<GlobalVariable>(G).hasAttribute(AboutAttribute);
    G.setComdat(nullptr);
    if (G.isDeclaration())
      continue;
    G.setLinkage(GlobalValue::InternalLinkage);
    if (IsRoot) {
      G.setLinkage(GlobalValue::ExternalLinkage);
      G.setVisibility(GlobalValue::HiddenVisibility);
    }
  }
  runPasses(M, "globaldce");
}

/// A function that is never defined, such as a pure virtual one, can still be
/// named by a table.
static void defineMissing(Module &M) {
  for (Function *F : to_vector(make_pointer_range(M)))
    if (F->isDeclaration() && F->hasAddressTaken()) {
      IRBuilder<> B(BasicBlock::Create(M.getContext(), "", F));
      callLacking(*B.CreateUnreachable(), "'" + F->getName() + "'");
    }
}

static void exportText(Module &M, StringRef Name, StringRef Text) {
  Constant *Bytes = ConstantDataArray::getString(M.getContext(), Text);
  M.insertGlobalVariable(new GlobalVariable(
      Bytes->getType(), true, GlobalValue::ExternalLinkage, Bytes, Name));
}

static Expected<std::string> emitObject(Module &M, TargetMachine &Machine) {
  StripDebugInfo(M);
  // The verifier leaves a faulting thread by an exception.
  for (Function &F : M)
    if (!F.isDeclaration())
      F.setUWTableKind(UWTableKind::Sync);
  std::string Faults;
  if (raw_string_ostream OS(Faults); verifyModule(M, &OS))
    return createStringError("the reference is malformed: " + Faults);
  runPasses(M, "function(sroa,simplifycfg)");

  SmallString<0> Object;
  raw_svector_ostream OS(Object);
  legacy::PassManager Passes;
  if (Machine.addPassesToEmitFile(Passes, OS, nullptr,
                                  CodeGenFileType::ObjectFile))
    return createStringError("LLVM cannot write an object for this machine");
  Passes.run(M);
  return Object.str().str();
}

Expected<std::string> compileReference(ArrayRef<std::string> Bitcodes) {
  LLVMContext Context;
  std::unique_ptr<Module> M;
  std::unique_ptr<TargetMachine> Machine;
  if (Error E = joinErrors(link(Bitcodes, Context).moveInto(M),
                           hostMachine().moveInto(Machine)))
    return E;
  M->setTargetTriple(Machine->getTargetTriple());
  M->setDataLayout(Machine->createDataLayout());
  M->setModuleInlineAsm("");

  prune(*M);
  normalize(*M);
  defineMissing(*M);
  inlineCalls(*M);
  prune(*M);
  json::Object Description = bindSymbols(*M);
  instrument(*M, Description);
  exportText(*M, "cuclid_description",
             formatv("{0}", json::Value(std::move(Description))).str());
  return emitObject(*M, *Machine);
}

} // namespace cuclid

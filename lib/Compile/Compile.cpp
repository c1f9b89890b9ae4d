#include "Compile/Compile.h"
#include "Analysis/BarrierShapes.h"
#include "Analysis/CallGraph.h"
#include "Analysis/Doubles.h"
#include "Compile/Editable.h"
#include "Compile/Pipeline.h"
#include "Compile/Traits.h"
#include "Compile/Variables.h"
#include "IR/Verify.h"
#include "Print/Print.h"
#include "Support/Limits.h"
#include "Support/Stage.h"
#include "Transform/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cuclid {
using ir::Expr;
using ir::Function;
using ir::Storage;
using ir::Var;
namespace {

/// The static shared memory that \p Kernel reaches, laid end to end.
unsigned sharedBytes(Function *Kernel) {
  SetVector<const Var *> Shared;
  for (const Function *F : calleesFirst(Kernel))
    walkExprs(F->Body, [&](const Expr *E) {
      if (E->Variable && E->Variable->Kind == Storage::Shared)
        Shared.insert(E->Variable);
    });
  uint64_t Bytes = 0;
  for (const Var *V : Shared)
    Bytes = alignTo(Bytes, std::max(V->Align, V->Ty->align())) + V->Ty->size();
  return Bytes;
}

class ProgramBuilder {
public:
  ProgramBuilder(const ir::Module &Shared, const CompileOptions &Options)
      : Shared(Shared), Options(Options), Variables(Shared) {
    DoubleUse Doubles(Shared);
    auto WithHost = functionsReaching(Shared, [](const Expr *E) {
      return E->Primitive && E->Primitive->is(ir::Builtin::System);
    });
    for (Function *F : kernels(Shared)) {
      Rows[F->LinkName] = Result.Kernels.size();
      Traits.emplace_back(F, Options);
      Result.Kernels.push_back(
          {.LinkName = F->LinkName,
           .Name = F->SourceName,
           .MaxThreads = F->MaxThreads,
           .SharedBytes = sharedBytes(F),
           .NeedsDouble = Doubles.needs(F),
           .SystemAtomicsAt = WithHost.contains(F) ? F->Where.brief() : ""});
    }
    Result.Variables = std::move(Variables.Rows);
  }

  bool add(Target T, Diagnostics &Diags) {
    ir::Module M = Shared.fork();
    if (T == Target::Native)
      for (Function *F : kernels(M))
        F->SpellsFusions = traits(F).NeedsFusions;
    if (T == Target::Native && is_contained(Options.Targets, Target::Portable))
      sharePortableKernels(M);
    if (T == Target::Resumable)
      keepKernelsToResume(M);
    if (M.Functions.empty() && T != Target::Portable)
      return true;
    if (!runPasses(targetPasses(T), M, Diags) ||
        !runPasses(finalPasses(T), M, Diags))
      return false;

    if (T == Target::Portable)
      noteKernelsToResume(M);

    Stage Printing("print");
    Contents Defined(M);
    Names Named(M, Defined);
    std::string Text = heading(T);
    raw_string_ostream OS(Text);
    printOpenCL(M, Defined, Named, OS);
    Result.Text[static_cast<size_t>(T)] =
        Options.Format ? formatOpenCL(Text) : Text;
    if (T == Target::Portable && Options.Editable)
      Result.Edits =
          describeForEditing(M, Defined, Named, Text, Result.Kernels);
    for (Function *F : kernels(M))
      row(F).Entries.push_back({T == Target::Resumable ? Target::Portable : T,
                                T, Named.of(F).str(), arguments(F),
                                sharedBytes(F), traits(F).of(F, T),
                                traits(F).fixable(F)});
    return true;
  }

  Program Result;

private:
  Program::Kernel &row(const Function *F) {
    return Result.Kernels[Rows.at(F->LinkName)];
  }

  KernelTraits &traits(const Function *F) {
    return Traits[Rows.at(F->LinkName)];
  }

  /// Without a sync point, an instruction of NVIDIA's own or a fusion to spell,
  /// a kernel's native text is its portable one.
  void sharePortableKernels(ir::Module &M) {
    auto Differing = functionsReaching(
        M, [](const Expr *E) { return E->isSyncPoint() || asksForPtx(E); });
    erase_if(M.Functions, [&](const Function *F) {
      if (!F->IsKernel || Differing.contains(F))
        return false;
      traits(F).RunsPortableText = true;
      if (F->SpellsFusions)
        return false;
      std::vector<Program::Entry> &Entries = row(F).Entries;
      Entries.push_back(Entries.front());
      Entries.back().For = Target::Native;
      Entries.back().Traits = traits(F).of(F, Target::Native);
      return true;
    });
    removeUnreachable(M);
  }

  void noteKernelsToResume(const ir::Module &Masked) {
    for (const Function *F : kernelsWithIntricateBarriers(Masked))
      ToResume.insert(F->LinkName);
    for (const Function *F : kernels(Masked)) {
      row(F).RowMultiple = F->RowMultiple;
      if (F->RowMultiple > 1)
        ToResume.insert(F->LinkName);
    }
  }

  void keepKernelsToResume(ir::Module &M) const {
    erase_if(M.Functions, [&](const Function *F) {
      return F->IsKernel && !ToResume.contains(F->LinkName);
    });
    removeUnreachable(M);
  }

  std::string heading(Target T) const {
    static constexpr const char *Audience[] = {
        "any OpenCL 1.2 device", "NVIDIA GPUs; build with -D CUCLID_NATIVE",
        "CPUs; build with -D CUCLID_CPU",
        "drivers and blocks that cannot run the masked form"};
    std::string Name = Options.SourceName;
    std::ranges::replace_if(
        Name, [](char C) { return C == '\n' || C == '\r'; }, ' ');
    std::string Text = formatv("// Translated by Cuclid from {0}, for {1}.\n",
                               Name, Audience[static_cast<size_t>(T)]);
    if (T == Target::Native)
      Text += "#define CUCLID_HARDWARE_WARPS\n";
    return Options.FuseMultiplyAdd ? Text
                                   : Text + "#pragma OPENCL FP_CONTRACT OFF\n";
  }

  std::vector<Arg> arguments(const Function *Kernel) {
    std::vector<Arg> Args;
    Args.reserve(Kernel->Params.size());
    for (const Var *Param : Kernel->Params)
      Args.push_back(traits(Kernel).argOf(
          Param,
          Param->Origin ? Variables.indexOf(Param->Origin) : Param->ArgIndex));
    return Args;
  }

  const ir::Module &Shared;
  const CompileOptions &Options;
  VariableTable Variables;
  StringMap<size_t> Rows;
  std::vector<KernelTraits> Traits;
  StringSet<> ToResume;
};

} // namespace

std::optional<Program> compile(ir::Module M, const CompileOptions &Options,
                               Diagnostics &Diags) {
  const DeepStack Room;
  Stage Compiling("compile");
  if (!ir::verify(M, "lower", Diags) || !runPasses(sharedPasses(), M, Diags))
    return std::nullopt;
  ProgramBuilder Build(M, Options);
  for (Target T : {Target::Portable, Target::Native, Target::Cpu})
    if (is_contained(Options.Targets, T) && !Build.add(T, Diags))
      return std::nullopt;
  if (!Build.add(Target::Resumable, Diags))
    return std::nullopt;
  return std::move(Build.Result);
}

} // namespace cuclid

// cuclid-opt shows the IR between passes, for tests and for debugging.
//
//   cuclid-opt k.cu                          the IR as it leaves the lowering
//   cuclid-opt k.cu --through=recursion      after the pipeline up to a pass
//   cuclid-opt k.ir --passes=shifts --opencl after some passes, spelt as OpenCL
//
// Several IR files are linked.
#include "Compile/Pipeline.h"
#include "Driver/Toolkit.h"
#include "Frontend/Parse.h"
#include "IR/Text.h"
#include "IR/Verify.h"
#include "Lower/Lower.h"
#include "Print/Print.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace cuclid;

namespace {

cl::OptionCategory Category("cuclid-opt options");
cl::list<std::string> Inputs(cl::Positional, cl::OneOrMore,
                             cl::desc("<.cu or IR files>"), cl::cat(Category));
cl::list<std::string> Nvcc("Xnvcc", cl::desc("An nvcc option"),
                           cl::cat(Category));
cl::list<std::string> Named("passes", cl::CommaSeparated,
                            cl::desc("Run these passes"), cl::cat(Category));
cl::opt<std::string> Through("through",
                             cl::desc("Run the pipeline as far as this pass"),
                             cl::cat(Category));
cl::opt<Target>
    ForTarget("target", cl::desc("Whose pipeline"), cl::cat(Category),
              cl::values(clEnumValN(Target::Portable, "portable", ""),
                         clEnumValN(Target::Native, "native", ""),
                         clEnumValN(Target::Cpu, "cpu", "")));
cl::opt<bool> AsOpenCL("opencl", cl::desc("Spell the result as OpenCL C"),
                       cl::cat(Category));

ExitOnError Check("cuclid-opt: ");

void load(const std::string &Path, const char *Argv0, ir::Module &M,
          Diagnostics &Diags) {
  if (!Path.ends_with(".cu")) {
    Check(ir::readText(
        Check(errorOrToExpected(MemoryBuffer::getFileOrSTDIN(Path)))
            ->getBuffer(),
        M));
    return;
  }
  Options Opts = Check(parseOptions(std::vector(Nvcc.begin(), Nvcc.end())));
  parse({Path, Opts, Check(Toolkit::find(Argv0)).includeDir()}, Diags,
        [&](const ParsedUnit &Unit) { M = lower(Unit, Diags).Module; });
}

std::vector<Pass> choosePasses() {
  std::vector<Pass> All, Chosen;
  for (ArrayRef<Pass> Stage :
       {sharedPasses(), targetPasses(ForTarget), finalPasses(ForTarget)})
    append_range(All, Stage);
  auto Find = [&](StringRef Name) {
    auto Found = find_if(All, [&](const Pass &P) { return P.Name == Name; });
    if (Found == All.end())
      Check(createStringError("there is no pass '" + Name + "'"));
    return Found;
  };
  if (!Through.empty())
    Chosen = {All.begin(), Find(Through) + 1};
  for (const std::string &Name : Named)
    Chosen.push_back(*Find(Name));
  return Chosen;
}

} // namespace

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(Argc, Argv);
  ir::Module M;
  Diagnostics Diags;
  for (const std::string &Path : Inputs)
    load(Path, Argv[0], M, Diags);
  bool Ok = !Diags.hasErrors() && ir::verify(M, "lower", Diags) &&
            runPasses(choosePasses(), M, Diags);
  Diags.print(errs(), true);
  if (AsOpenCL) {
    Contents Defined(M);
    printOpenCL(M, Defined, Names(M, Defined), outs());
  } else {
    ir::writeText(M, outs());
  }
  return Ok ? 0 : 1;
}

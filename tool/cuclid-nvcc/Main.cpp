// Takes nvcc's place in a build.
#include "Driver/Build.h"
#include "Driver/Failure.h"
#include "Driver/Process.h"
#include "Port/Recording.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace cuclid;

/// What CUDA 13's nvcc lists. Any architecture is accepted.
constexpr unsigned Architectures[] = {75, 80,  86,  87,  88,  89,
                                      90, 100, 103, 110, 120, 121};

/// Build systems match the first line, and read the version from the second.
static void printVersion(const Options &Opts) {
  Strings Macros = Opts.macros(Options::Language::Cuda);
  auto Part = [&](StringRef Name) {
    for (StringRef Macro : Macros)
      if (Macro.consume_front(("__CUDACC_VER_" + Name + "__=").str()))
        return Macro;
    return StringRef("0");
  };
  outs() << formatv("nvcc: NVIDIA (R) Cuda compiler driver, as imitated by "
                    "Cuclid " CUCLID_VERSION " (not an NVIDIA product)\n"
                    "Cuda compilation tools, release {0}.{1}, V{0}.{1}.{2}\n",
                    Part("MAJOR"), Part("MINOR"), Part("BUILD"));
}

/// Answers the options that only ask a question. Returns false for the rest.
static bool answer(const Options &Opts) {
  using enum Options::Phase;
  switch (Opts.Last) {
  case Help:
    outs() << "usage: cuclid-nvcc [options] FILE...\n\n"
              "Compiles and links as nvcc does, into programs that run on any "
              "OpenCL device.\n\n";
    printOptions(outs());
    return true;
  case Version:
    printVersion(Opts);
    return true;
  case ListArchitectures:
  case ListCodes:
    for (unsigned Number : Architectures)
      outs() << (Opts.Last == ListCodes ? "sm_" : "compute_") << Number << '\n';
    return true;
  default:
    return false;
  }
}

/// The command line, with what nvcc's environment variables add to it.
static Strings withEnvironment(ArrayRef<std::string> Args) {
  Strings All;
  auto AddWords = [&](StringRef Variable) {
    BumpPtrAllocator Memory;
    StringSaver Saver(Memory);
    SmallVector<const char *> Words;
    cl::TokenizeGNUCommandLine(sys::Process::GetEnv(Variable).value_or(""),
                               Saver, Words);
    append_range(All, Words);
  };
  if (auto Compiler = sys::Process::GetEnv("NVCC_CCBIN"))
    append_values(All, "-ccbin", *Compiler);
  AddWords("NVCC_PREPEND_FLAGS");
  append_range(All, Args);
  AddWords("NVCC_APPEND_FLAGS");
  return All;
}

/// Build systems find the toolkit from these lines. CMake knows the link
/// command by its containing the text of LIBRARIES.
static void describeToolkit(const Toolkit &Kit) {
  errs() << "#$ TOP=" << Kit.Root << '\n'
         << "#$ INCLUDES=" << Command("-I" + Kit.includeDir()).text() << '\n'
         << "#$ LIBRARIES=" << Command("-L" + Kit.libraryDir()).text() << '\n';
}

static Error nvcc(const char *Argv0, ArrayRef<std::string> Args) {
  Expected<Toolkit> Kit = Toolkit::find(Argv0);
  if (!Kit)
    return Kit.takeError();
  const Strings All = withEnvironment(Args);
  if (Error E = noteBuildStep("nvcc", All))
    return E;
  Expected<Options> Opts = parseOptions(All);
  // CMake asks with a command line that is wrong on purpose.
  if (Opts ? Opts->Verbose || Opts->DryRun : is_contained(Args, "-v"))
    describeToolkit(*Kit);
  if (!Opts)
    return Opts.takeError();
  if (answer(*Opts))
    return Error::success();
  if (Error E = build(*Kit, *Opts).takeError())
    return E;
  if (Opts->Last != Options::Phase::Run || Opts->DryRun)
    return Error::success();
  std::string Program = linkOutput(*Opts);
  return Command(Program).add(Opts->RunArguments).replaceProcess(Program);
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  setBugReportMsg(BugReportMessage);
  return conclude("cuclid-nvcc", nvcc(Argv[0], Strings(Argv + 1, Argv + Argc)));
}

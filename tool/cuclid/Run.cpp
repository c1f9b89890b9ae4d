#include "Commands.h"
#include "Driver/Failure.h"
#include "Driver/Process.h"
#include "Driver/ProgramCache.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

constexpr StringLiteral Help =
    R"(usage: cuclid run FILE... [nvcc options] [-- ARGUMENTS]

Builds one program from .cu, .cpp and .c files, and runs it with the ARGUMENTS.
Stdout and the exit code are the program's alone. If nothing has changed since
the last run, nothing is compiled.

`cuclid-nvcc --help` lists the nvcc options.

environment:
  CUCLID_DEVICE   a device's index or part of its name; see `cuclid devices`
  CUCLID_TARGET   portable, native or cpu: the form of the kernels to run
  CUCLID_LOG=1    print the device and each launch on stderr
)";

static Error run(const Toolkit &Kit, ArrayRef<std::string> Args) {
  ArrayRef<std::string> BuildArgs =
      Args.take_until([](StringRef Arg) { return Arg == "--"; });
  Expected<Options> Opts = parseOptions(BuildArgs);
  if (!Opts)
    return Opts.takeError();
  if (Opts->Last != Options::Phase::Link || !Opts->Output.empty() ||
      Opts->Shared || Opts->RelocatableLink || Opts->DryRun)
    return failure("`cuclid run` only builds a whole program and runs it",
                   "for -o, -c, -E, -shared and the like, use cuclid-nvcc");
  // Intel's CPU driver brings a newer C++ library, and does not load into a
  // process that already has the system's.
  if (Opts->Runtime == "static")
    append_values(Opts->LinkFlags, "-lcuclid_static", "-l:libOpenCL.so.1",
                  "-l:libstdc++.a");
  Expected<std::string> Program = buildCached(Kit, BuildArgs, *Opts);
  if (!Program)
    return Program.takeError();

  // Programs look for their data beside argv[0].
  SmallString<128> Name(Opts->Inputs[0].Path);
  sys::path::replace_extension(Name, "");
  return Command(*Program)
      .add(Args.drop_front(std::min(BuildArgs.size() + 1, Args.size())))
      .replaceProcess(Name);
}

const Subcommand RunCommand = {"run", "build a CUDA program and run it", Help,
                               run};

} // namespace cuclid

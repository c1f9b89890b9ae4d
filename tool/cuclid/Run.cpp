#include "Commands.h"
#include "Program.h"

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
  CUCLID_VECTORS  always or never: whether a CPU runs threads in vectors
  CUCLID_LOG=1    print the device and each launch on stderr
)";

static Error run(const Toolkit &Kit, ArrayRef<std::string> Args) {
  Expected<BuiltProgram> Program = buildProgram(Kit, "run", ProgramLine(Args));
  return Program ? Program->Call.replaceProcess(Program->Name)
                 : Program.takeError();
}

const Subcommand RunCommand = {"run", "build a CUDA program and run it", Help,
                               run};

} // namespace cuclid

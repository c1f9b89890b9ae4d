#include "Commands.h"
#include "Driver/Export.h"
#include "Driver/Failure.h"
#include "Flags.h"

using namespace llvm;

namespace cuclid {

constexpr StringLiteral Help =
    R"(usage: cuclid translate FILE.cu... [nvcc options] -o DIR [options]

Writes the kernels as OpenCL C to DIR/FILE.cl, and the host code as plain C++ to
DIR/FILE.cpp. Kernels that have a faster form for NVIDIA GPUs or for CPUs also
go to DIR/FILE.native.cl and DIR/FILE.cpu.cl. Prints how to compile the result.

options:
  --target T   write only this form: portable, native or cpu; may be repeated
  --remarks    say which form each kernel got, and why
  --force      replace files in DIR that were edited, or are not from Cuclid

`cuclid-nvcc --help` lists the nvcc options.
)";

static Error translate(const Toolkit &Kit, ArrayRef<std::string> Args) {
  TranslateSettings Settings{.ForPeople = true};
  bool Force = false;
  Strings NvccArgs;
  if (Error E = parseFlags(
          Args, {{"--remarks", &Settings.Remarks}, {"--force", &Force}},
          &NvccArgs))
    return E;

  Expected<Options> Opts = parseOptions(NvccArgs);
  if (!Opts)
    return Opts.takeError();
  if (Opts->Output.empty() && !Opts->Inputs.empty())
    return failure("no output folder", "name one with -o DIR");
  Settings.OutputDir = Opts->Output;
  Settings.Targets = Opts->Targets;
  auto Commands = exportTranslations(Kit, *Opts, Settings, Force);
  if (!Commands)
    return Commands.takeError();

  outs() << "Compile with:\n";
  for (const Command &C : *Commands)
    outs() << "  " << C.text() << '\n';
  outs() << "Link with:\n  " << Command("-L" + Kit.libraryDir()).text()
         << " -lcudart_static\n";
  return Error::success();
}

const Subcommand TranslateCommand = {
    "translate", "write a CUDA file as OpenCL C and plain C++", Help,
    translate};

} // namespace cuclid

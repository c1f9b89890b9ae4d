#include "Program.h"
#include "Driver/Failure.h"
#include "Driver/ProgramCache.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

ProgramLine::ProgramLine(ArrayRef<std::string> Args)
    : ForBuild(Args.begin(), find(Args, "--")),
      ForProgram(Args.drop_front(std::min(ForBuild.size() + 1, Args.size()))) {}

Expected<BuiltProgram> buildProgram(const Toolkit &Kit, StringRef User,
                                    const ProgramLine &Line) {
  Expected<Options> Opts = parseOptions(Line.ForBuild);
  if (!Opts)
    return Opts.takeError();
  if (Opts->Last != Options::Phase::Link || !Opts->Output.empty() ||
      Opts->Shared || Opts->RelocatableLink || Opts->DryRun)
    return failure("`cuclid " + User +
                       "` only builds a whole program and runs it",
                   "for -o, -c, -E, -shared and the like, use cuclid-nvcc");
  // Intel's CPU driver brings a newer C++ library, and does not load into a
  // process that already has the system's.
  if (Opts->Runtime == "static")
    Opts->LinkFlags.push_back("-static-libstdc++");
  Expected<std::string> Program = buildCached(Kit, Line.ForBuild, *Opts);
  if (!Program)
    return Program.takeError();

  // Programs look for their data beside argv[0].
  SmallString<128> Name(Opts->Inputs[0].Path);
  sys::path::replace_extension(Name, "");
  return BuiltProgram{Command(*Program).add(Line.ForProgram), Name.str().str()};
}

} // namespace cuclid

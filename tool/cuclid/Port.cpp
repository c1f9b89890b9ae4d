#include "Port/Port.h"
#include "Commands.h"
#include "Driver/Failure.h"
#include "Flags.h"
#include "Port/Recording.h"
#include "Project/Report.h"
#include "llvm/Support/WithColor.h"
#include <csignal>

using namespace llvm;

namespace cuclid {

constexpr StringLiteral Help =
    R"(usage: cuclid port -p BUILD -o DIR [options]
       cuclid port -o DIR [options] -- BUILD COMMAND

Turns a CUDA project into a tree of C++ and OpenCL C that builds with CMake, and
without CUDA or Cuclid. Porting again brings the tree up to date, and keeps what
was edited in it. Exits with 1 unless every file was ported.

options:
  -p BUILD      the project's compile_commands.json, or its folder; may be
                repeated, to put several configurations into one tree
  -- COMMAND    instead of -p: run this build, such as `make`, and record it
  -o DIR        the tree
  -j N          port N files at once; the default is one for each core
  --check       leave the tree alone, and exit with 1 unless it is current
  --keep FILE   where FILE's edits cannot be merged, keep it as it is; may be
                repeated
)";

static Error printCheck(const PortResult &Result, StringRef Folder) {
  for (StringRef Line : Result.Differences)
    outs() << Line << '\n';
  if (!Result.Differences.empty())
    return failure("'" + Folder + "' is not current",
                   "run the same command without --check");
  if (!Result.HasFailures)
    outs() << "'" << Folder << "' is current.\n";
  return Error::success();
}

static void printSummary(const PortResult &Result, StringRef Folder) {
  for (StringRef Warning : Result.Warnings)
    WithColor::warning(errs(), "cuclid") << Warning << '\n';
  for (StringRef Path : Result.Changes.Merged)
    outs() << "Merged the edits in " << Path << '\n';
  const size_t Failed = Result.Totals.count(Outcome::Failed);
  const size_t Done = Result.Totals.count(Outcome::Ported) +
                      Result.Totals.count(Outcome::Unchanged);
  outs() << formatv(
      "Ported {0} of {1}, with {2}. Translated {3}, wrote {4} and "
      "removed {5}.\nThe report is {6}\n",
      Done, counted(Done + Failed, "file"),
      counted(Result.Totals.kernels(), "kernel"), Result.Redone,
      Result.Changes.Written, Result.Changes.Removed,
      joinPath(Folder, ReportPage));
}

static Error portProject(const Toolkit &Kit, ArrayRef<std::string> Args) {
  const ArrayRef<std::string> Own =
      Args.take_until([](StringRef Arg) { return Arg == "--"; });
  const ArrayRef<std::string> BuildCommand =
      Args.drop_front(std::min(Own.size() + 1, Args.size()));
  PortSettings Settings;
  Strings Builds;
  if (Error E = parseFlags(Own, {{"-p", &Builds},
                                 {"-o", &Settings.Folder},
                                 {"-j", &Settings.Jobs},
                                 {"--check", &Settings.OnlyChecks},
                                 {"--keep", &Settings.Kept}}))
    return E;
  if (Settings.Folder.empty())
    return failure("no output folder", "name one with -o DIR");
  if (Builds.empty() == BuildCommand.empty())
    return failure(
        Builds.empty() ? "no project"
                       : "-p and a build command do not go together",
        "name its build folder with -p BUILD, or its build with -- make");

  // A limit on file sizes is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  RecordedBuild Build{.Succeeded = true};
  if (Error E = Builds.empty() ? recordBuild(Kit, BuildCommand).moveInto(Build)
                               : readProject(Builds).moveInto(Build.Whole))
    return E;
  Expected<PortResult> Result = port(Kit, std::move(Build.Whole), Settings);
  if (!Result)
    return Result.takeError();
  if (!Settings.OnlyChecks)
    printSummary(*Result, Settings.Folder);
  else if (Error E = printCheck(*Result, Settings.Folder))
    return E;
  if (Result->HasFailures)
    return failure("some files were not ported");
  if (!Build.Succeeded)
    return failure(
        "the build failed, so the tree may lack some of its targets");
  return Error::success();
}

const Subcommand PortCommand = {
    "port", "turn a CUDA project into a tree that builds without CUDA", Help,
    portProject};

} // namespace cuclid

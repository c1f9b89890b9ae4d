#include "Port/Check.h"
#include "Commands.h"
#include "Driver/Failure.h"
#include "Flags.h"
#include "Project/Sarif.h"
#include "Project/Tally.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace cuclid {

constexpr StringLiteral Help =
    R"(usage: cuclid check -p BUILD [options]

Says how much of a project will port, and what holds up the rest. It changes
nothing, and exits with 1 unless every file will port.

options:
  -p BUILD       the project's compile_commands.json, or its folder; may be
                 repeated
  -j N           check N files at once; the default is one for each core
  --remarks      also say which form each kernel gets, and why
  --sarif FILE   also write the diagnostics as SARIF; '-' is stdout
)";

namespace {

/// Prints each diagnostic once, however many files include its header.
class Findings {
public:
  explicit Findings(bool WithRemarks) : WithRemarks(WithRemarks) {}

  void add(const FileFacts &Facts) {
    Totals.add(Facts);
    Diagnostics New;
    forEachWithNotes(
        Facts.Messages, [&](const Diagnostic &D, ArrayRef<Diagnostic> Notes) {
          const std::string Key =
              formatv("{0}:{1}:{2}: {3}", absolutePath(D.Where.File),
                      D.Where.Line, D.Where.Column, D.Message);
          if ((D.Level == Severity::Remark && !WithRemarks) ||
              !Seen.insert(Key).second)
            return;
          New.add(D);
          for (const Diagnostic &Note : Notes)
            New.add(Note);
        });
    New.print(errs(), WithRemarks);
    append_range(All, New.all());
  }

  Tally Totals;
  std::vector<Diagnostic> All;

private:
  const bool WithRemarks;
  StringSet<> Seen;
};

} // namespace

static void printSummary(const Tally &Totals, raw_ostream &OS) {
  constexpr size_t MaxBlockers = 10;
  const size_t Plain = Totals.count(Outcome::Unchanged);
  const size_t Ported = Totals.count(Outcome::Ported) + Plain;
  OS << formatv("{0} of {1} will port, with {2}.", Ported,
                counted(Ported + Totals.count(Outcome::Failed), "file"),
                counted(Totals.kernels(), "kernel"));
  if (Plain)
    OS << formatv(" Plain C or C++ makes up {0} of them.", Plain);
  OS << '\n';
  const std::vector<Blocker> Blockers = Totals.blockers();
  if (!Blockers.empty())
    OS << "\nFiles  Blocker\n";
  for (const Blocker &B : ArrayRef(Blockers).take_front(MaxBlockers))
    OS << formatv("{0,5}  {1}\n", B.Sources.size(), B.Cause);
  if (Blockers.size() > MaxBlockers)
    OS << formatv("       and {0} more\n", Blockers.size() - MaxBlockers);
}

static Error check(const Toolkit &Kit, ArrayRef<std::string> Args) {
  Strings Builds;
  std::string Sarif;
  unsigned Jobs = 0;
  bool WithRemarks = false;
  if (Error E = parseFlags(Args, {{"-p", &Builds},
                                  {"-j", &Jobs},
                                  {"--remarks", &WithRemarks},
                                  {"--sarif", &Sarif}}))
    return E;
  if (Builds.empty())
    return failure("no compilation database", "name its folder with -p BUILD");
  std::vector<SourceUnit> Units;
  for (const std::string &Build : Builds) {
    auto More = readDatabase(Build);
    if (!More)
      return More.takeError();
    append_range(Units, *More);
    if (sys::fs::equivalent(Sarif, databasePath(Build)) ||
        any_of(*More, [&](const SourceUnit &U) {
          return sys::fs::equivalent(Sarif, U.Source);
        }))
      return failure("the output would replace the input '" + Sarif + "'",
                     "choose another name for it");
  }

  if (!is_contained(map_range(Units, std::mem_fn(&SourceUnit::Kind)),
                    Options::Language::Cuda))
    WithColor::warning(errs(), "cuclid")
        << "the compilation database has no CUDA file\n  hint: Bear knows "
           "nvcc by that name alone; give the build "
        << joinPath(Kit.Root, "bin/nvcc") << '\n';

  Findings Found(WithRemarks);
  if (Error E = checkUnits(Kit, Units, Jobs,
                           [&](const FileFacts &Facts) { Found.add(Facts); }))
    return E;
  printSummary(Found.Totals, Sarif == "-" ? errs() : outs());
  if (!Sarif.empty())
    if (Error E = streamFile(Sarif, [&](raw_ostream &OS) {
          printSarif(Found.All, OS);
          return Error::success();
        }))
      return E;
  return Found.Totals.count(Outcome::Failed) ? reportedFailure()
                                             : Error::success();
}

const Subcommand CheckCommand = {"check", "say how much of a project will port",
                                 Help, check};

} // namespace cuclid

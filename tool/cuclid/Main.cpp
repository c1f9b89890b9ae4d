#include "Commands.h"
#include "Driver/Failure.h"
#include "Port/Recording.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace llvm;
using namespace cuclid;

static const Subcommand *const Commands[] = {
    &RunCommand,   &VerifyCommand, &TranslateCommand, &PortCommand,
    &CheckCommand, &IdeCommand,    &LspCommand,       &DevicesCommand};

static void printUsage(raw_ostream &OS) {
  OS << "Cuclid translates CUDA programs to OpenCL and runs them.\n\n"
        "usage: cuclid COMMAND [ARGUMENTS]\n\n";
  for (const Subcommand *C : Commands)
    OS << formatv("  {0,-11} {1}\n", C->Name, C->Summary);
  OS << "\n`cuclid COMMAND --help` explains a command, and `cuclid --version` "
        "prints the\nversion. To build a whole project, give it cuclid-nvcc in "
        "place of nvcc.\n";
}

static bool isHelp(StringRef Arg) { return Arg == "--help" || Arg == "-h"; }

static Error unknownCommand(StringRef Name) {
  const Subcommand *Nearest =
      *min_element(Commands, [&](const Subcommand *A, const Subcommand *B) {
        return Name.edit_distance(A->Name) < Name.edit_distance(B->Name);
      });
  std::string Hint = "`cuclid --help` lists the commands";
  if (Name.ends_with(".cu"))
    Hint = formatv("did you mean `cuclid run {0}`?", Name);
  else if (Name.edit_distance(Nearest->Name) <= 2)
    Hint = formatv("did you mean '{0}'?", Nearest->Name);
  return failure("unknown command '" + Name + "'", Hint);
}

static Error dispatch(const char *Argv0, ArrayRef<std::string> Args) {
  if (isStandIn(Argv0)) {
    Expected<Toolkit> Kit = Toolkit::find(Argv0);
    return Kit ? standIn(*Kit, Argv0, Args) : Kit.takeError();
  }
  if (Args.empty()) {
    printUsage(errs());
    return reportedFailure();
  }
  StringRef Name = Args.consume_front();
  if (isHelp(Name) || Name == "help") {
    printUsage(outs());
    return Error::success();
  }
  if (Name == "--version") {
    outs() << "cuclid " CUCLID_VERSION "\n";
    return Error::success();
  }
  const auto *Found =
      find_if(Commands, [&](const Subcommand *C) { return C->Name == Name; });
  if (Found == std::end(Commands))
    return unknownCommand(Name);
  if (std::any_of(Args.begin(), find(Args, "--"), isHelp)) {
    outs() << (*Found)->Help;
    return Error::success();
  }
  Expected<Toolkit> Kit = Toolkit::find(Argv0);
  return Kit ? (*Found)->Run(*Kit, Args) : Kit.takeError();
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  setBugReportMsg(BugReportMessage);
  return conclude("cuclid", dispatch(Argv[0], Strings(Argv + 1, Argv + Argc)));
}

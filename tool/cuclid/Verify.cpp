#include "Commands.h"
#include "Driver/Failure.h"
#include "Flags.h"
#include "Program.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace cuclid {

constexpr StringLiteral Help =
    R"(usage: cuclid verify FILE... [nvcc options] [options] [-- ARGUMENTS]

Builds and runs a program, and compares each launch on the OpenCL device with a
run of the original CUDA on the host. Also finds the program's own faults, such
as overruns and races. Stdout is the program's; the findings go to stderr.

Exits 0 if all agrees, 1 for a difference or a fault, and 2 if it could not
check.

options:
  --kernels DIR
      check the OpenCL in DIR, as `translate` or `port` wrote it and you changed it
)"
#define VERIFY_OPTION(Option, Variable, Value, Help)                           \
  "  " Option " " Value "\n      " Help "\n"
#include "cuclid/verify_options.def"
#undef VERIFY_OPTION
    R"(
To verify a project's own tests, build it with `cuclid-nvcc --verify`. Its
programs then take these options from the environment: CUCLID_VERIFY_STRICT=1,
CUCLID_VERIFY_LAUNCHES=N and so on. CUCLID_DEVICE and CUCLID_TARGET choose what
is checked.
)";

constexpr int CouldNotCheck = 2;

/// Moves the verifier's options from the command line to the environment.
static Error takeOptions(ProgramLine &Line) {
  struct Option {
    StringRef Name;
    const char *Variable;
    bool TakesValue;
    bool IsSet = false;
    std::string Value;
  } Options[] = {
#define VERIFY_OPTION(Name, Variable, Value, Help)                             \
  {Name, Variable, sizeof(Value) > 1},
#include "cuclid/verify_options.def"
#undef VERIFY_OPTION
  };
  std::vector<Flag> Flags;
  for (Option &Each : Options)
    Flags.push_back(Each.TakesValue ? Flag{Each.Name, &Each.Value}
                                    : Flag{Each.Name, &Each.IsSet});
  Strings Rest = {"--verify"};
  if (Error E = parseFlags(Line.ForBuild, Flags, &Rest))
    return E;
  Line.ForBuild = std::move(Rest);
  for (const Option &Each : Options)
    if (Each.IsSet || !Each.Value.empty())
      setenv(Each.Variable, Each.IsSet ? "1" : Each.Value.c_str(), 1);
  return Error::success();
}

static Expected<int> verdict(const Toolkit &Kit, ArrayRef<std::string> Args) {
  ProgramLine Line(Args);
  if (Error E = takeOptions(Line))
    return E;
  Expected<BuiltProgram> Program = buildProgram(Kit, "verify", Line);
  if (!Program)
    return Program.takeError();

  // The program's exit code is its own, so the verdict comes in a file.
  SmallString<128> Path;
  if (std::error_code Code = sys::fs::createTemporaryFile("cuclid", "", Path))
    return failure("cannot make a temporary file: " + Code.message());
  FileRemover Remover(Path);
  setenv("CUCLID_VERIFY_VERDICT", Path.c_str(), 1);
  Expected<int> Status = Program->Call.exitCode(Program->Name);
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return joinErrors(Status.takeError(), Text.takeError());
  int Verdict = CouldNotCheck;
  bool IsKnown = to_integer(*Text, Verdict);
  if (!Status)
    conclude("cuclid", Status.takeError());
  else if (!IsKnown)
    return failure("nothing was verified: the program has no kernels, or ended "
                   "without calling exit()");
  else if (*Status != Verdict)
    WithColor::note(errs(), "cuclid")
        << "the program itself exits with " << *Status << '\n';
  return Verdict;
}

static Error verify(const Toolkit &Kit, ArrayRef<std::string> Args) {
  Expected<int> Verdict = verdict(Kit, Args);
  std::exit(conclude("cuclid", Verdict.takeError()) ? CouldNotCheck : *Verdict);
}

const Subcommand VerifyCommand = {
    "verify", "check a program's launches against the original CUDA", Help,
    verify};

} // namespace cuclid

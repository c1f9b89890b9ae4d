#include "Driver/Job.h"
#include "Driver/Failure.h"
#include "Frontend/Parse.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

static Error checkInput(const Options &Opts, const std::string &Path) {
  if (std::error_code Code = sys::fs::access(Path, sys::fs::AccessMode::Exist))
    return failure("cannot read '" + Path + "': " + Code.message(),
                   "check the name, and the folder that you are in");
  if (sys::fs::is_directory(Path))
    return failure("'" + Path + "' is a folder", "name the files in it");
  for (StringRef Output : {Opts.Output, Opts.DependencyFile})
    if (sys::fs::is_regular_file(Path) && sys::fs::equivalent(Path, Output))
      return failure("the output would replace the input '" + Path + "'",
                     "choose another name for it");
  return Error::success();
}

Error checkInputs(const Options &Opts) {
  if (Opts.Inputs.empty())
    return failure("no input files",
                   "name a .cu file; --help lists the options");
  Error Failures = Error::success();
  for (const Options::Input &Input : Opts.Inputs)
    Failures = joinErrors(std::move(Failures), checkInput(Opts, Input.Path));
  return Failures;
}

Expected<std::string> findHostCompiler(const Options &Opts) {
  std::string Name = Opts.HostCompiler;
  if (Name.empty() || sys::fs::is_directory(Name))
    Name = joinPath(Name, "g++");
  return findProgram(Name, "install g++, or name a C++ compiler with -ccbin");
}

Error addCompilerFolders(Options &Opts) {
  if (Opts.HostCompiler.empty())
    return Error::success();
  std::string Compiler, Report;
  if (Error E = findHostCompiler(Opts).moveInto(Compiler))
    return E;
  if (Error E =
          Command(Compiler)
              .add({"-E", "-v", "-x", "c++", "/dev/null", "-o", "/dev/null"})
              .messages()
              .moveInto(Report))
    return E;
  StringRef List =
      StringRef(Report).split("#include <...> search starts here:\n").second;
  for (StringRef Line : split(List, '\n')) {
    if (!Line.consume_front(" "))
      break;
    Opts.Preprocessor.push_back(("-idirafter" + Line).str());
  }
  return Error::success();
}

Strings compileFlags(const Toolkit &Kit, const Options &Opts,
                     Options::Language Kind) {
  Strings Flags = {"-isystem", Kit.includeDir()};
  append_range(Flags, Opts.hostFlags(Kind));
  append_values(Flags, "-isystem", ccclDir(Kit.includeDir(), Opts.Standard));
  return Flags;
}

Strings flagValues(ArrayRef<std::string> Flags, StringRef Prefix) {
  Strings Values;
  for (StringRef Flag : Flags)
    if (Flag.consume_front(Prefix))
      Values.push_back(Flag.str());
  return Values;
}

static Expected<std::string> makeScratch(const Options &Opts) {
  SmallString<128> Parent, Scratch;
  if (Opts.Keep) {
    Parent = Opts.KeepDir.empty() ? "." : Opts.KeepDir;
    if (Error E = makeFolder(Parent))
      return E;
  } else {
    sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Parent);
  }
  std::error_code Code = sys::fs::make_absolute(Parent);
  if (!Code)
    Code = sys::fs::createUniqueDirectory(joinPath(Parent, "cuclid"), Scratch);
  if (Code)
    return failure("cannot make a folder in '" + Parent +
                       "': " + Code.message(),
                   "set TMPDIR to a folder that you can write to");
  return Scratch.str().str();
}

Error Job::perform(const Toolkit &Kit, Options Opts,
                   function_ref<Error(Job &)> Steps) {
  std::string Compiler, Scratch;
  if (Error E = checkInputs(Opts))
    return E;
  if (Error E = findHostCompiler(Opts).moveInto(Compiler))
    return E;
  if (Error E = makeScratch(Opts).moveInto(Scratch))
    return E;
  Kit.takePrecedence(Opts);
  Job J(Kit, std::move(Opts), Compiler, Scratch);
  Error Result = Steps(J);
  if (!J.Opts.Keep)
    if (std::error_code Code = sys::fs::remove_directories(Scratch))
      return joinErrors(std::move(Result), createFileError(Scratch, Code));
  return Result;
}

std::string Job::newPath(const Twine &Name) {
  return joinPath(Scratch, Twine(++Paths) + "-" + Name);
}

bool Job::isScratch(StringRef Path) const { return Path.starts_with(Scratch); }

void Job::announce(const Twine &Step) const {
  if (Opts.Verbose || Opts.DryRun)
    errs() << "#$ " << Step << '\n';
}

Error Job::run(const Command &C) const {
  announce(C.text());
  return Opts.DryRun ? Error::success() : C.run();
}

} // namespace cuclid

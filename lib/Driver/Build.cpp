#include "Driver/Build.h"
#include "Driver/Failure.h"
#include "Driver/Link.h"
#include "Driver/MakeRule.h"
#include "Driver/Sources.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

using Phase = Options::Phase;

static std::string outputOr(const Options &Opts, const Twine &Default) {
  return Opts.Output.empty() ? joinPath(Opts.OutputDir, Default) : Opts.Output;
}

std::string linkOutput(const Options &Opts) {
  return outputOr(Opts, Opts.Last == Phase::DeviceLink ? "a_dlink.o"
                        : Opts.Last == Phase::Library  ? "a.a"
                                                       : "a.out");
}

static std::string objectName(const Options::Input &Source) {
  return (sys::path::stem(Source.Path) + ".o").str();
}

static std::string ruleFor(const Options &Opts, StringRef Target,
                           const Strings &Files) {
  return writeMakeRule(Opts.DependencyTarget.empty() ? escapeForMake(Target)
                                                     : Opts.DependencyTarget,
                       Files, Opts.PhonyDependencies);
}

/// For -MD and -MMD.
static Error writeRuleBeside(const Options &Opts, StringRef Target,
                             const Strings &Files) {
  if (!Opts.WriteDependencies || Opts.DryRun)
    return Error::success();
  SmallString<128> Path(Opts.DependencyFile);
  if (Path.empty()) {
    Path = Target;
    sys::path::replace_extension(Path, "d");
  }
  return writeFile(Path, ruleFor(Opts, Target, Files));
}

/// For -E, -M and -MM.
static Error preprocessAll(Job &J) {
  const Options &Opts = J.Opts;
  bool WantsRule = Opts.Last == Phase::Dependencies;
  std::string Text;
  for (const Options::Input &Source : Opts.Inputs) {
    if (Source.Kind == Options::Language::Linker)
      continue;
    Expected<Preprocessed> Result = preprocessSource(J, Source);
    if (!Result)
      return Result.takeError();
    std::string Object = joinPath(Opts.OutputDir, objectName(Source));
    Text += WantsRule ? ruleFor(Opts, Object, Result->Read) : Result->Text;
    if (Error E = writeRuleBeside(Opts, Object, Result->Read))
      return E;
  }
  StringRef Output = WantsRule && !Opts.DependencyFile.empty()
                         ? Opts.DependencyFile
                         : Opts.Output;
  return Opts.DryRun ? Error::success()
                     : writeFile(Output.empty() ? "-" : Output, Text);
}

/// For -cuda.
static Error writeHostCode(Job &J) {
  for (const Options::Input &Source : J.Opts.Inputs) {
    if (Source.Kind != Options::Language::Cuda)
      return failure("-cuda takes CUDA sources, and '" + Source.Path +
                     "' is not one");
    const std::string Output =
        outputOr(J.Opts, sys::path::filename(Source.Path) + ".cpp.ii");
    if (Error E = compileSource(J, Source, Output).takeError())
      return E;
  }
  return Error::success();
}

namespace {

/// Compiles the inputs, then links or archives them.
class Builder {
public:
  Builder(Job &J, Strings &Read) : J(J), Opts(J.Opts), Read(Read) {}

  Error run() {
    // An error in one file does not hide those of the next.
    Error Failures = Error::success();
    for (const Options::Input &Input : Opts.Inputs)
      Failures = joinErrors(std::move(Failures), addObject(Input));
    if (Failures || Opts.Last == Phase::Compile)
      return Failures;

    std::string Output = linkOutput(Opts);
    if (Error E = writeRuleBeside(Opts, Output, Read))
      return E;
    append_range(Read, findLibraries(Opts));
    if (Opts.Last == Phase::DeviceLink)
      return linkDevice(J, Objects, Output);
    if (Opts.Last == Phase::Library)
      return makeArchive(J, Objects, Output);
    return linkHost(J, Objects, Output);
  }

private:
  Error addObject(const Options::Input &Input) {
    if (Input.Kind == Options::Language::Linker) {
      Objects.push_back(Input.Path);
      Read.push_back(Input.Path);
      return Error::success();
    }
    bool IsResult = Opts.Last == Phase::Compile;
    Objects.push_back(IsResult ? outputOr(Opts, objectName(Input))
                               : J.newPath(objectName(Input)));
    Expected<Strings> Files = compileSource(J, Input, Objects.back());
    if (!Files)
      return Files.takeError();
    append_range(Read, *Files);
    if (IsResult && Opts.AbortOnMissing && !Opts.DryRun)
      if (Error E = addMissingToObject(J, Objects.back()))
        return E;
    return IsResult ? writeRuleBeside(Opts, Objects.back(), *Files)
                    : Error::success();
  }

  Job &J;
  const Options &Opts;
  Strings &Read;
  Strings Objects;
};

} // namespace

Expected<Strings> build(const Toolkit &Kit, const Options &Opts) {

  if (Opts.Last == Phase::Compile && !Opts.Output.empty() &&
      count_if(Opts.Inputs, [](const Options::Input &Input) {
        return Input.Kind != Options::Language::Linker;
      }) > 1)
    return failure("-o names one object, but there are several sources",
                   "compile them one at a time, or use -odir");

  Strings Read;
  if (Error E = Job::perform(Kit, Opts, [&](Job &J) {
        if (Opts.HostCodeOnly)
          return writeHostCode(J);
        if (Opts.Last == Phase::Preprocess || Opts.Last == Phase::Dependencies)
          return preprocessAll(J);
        return Builder(J, Read).run();
      }))
    return E;
  return Read;
}

} // namespace cuclid

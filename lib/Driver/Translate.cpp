#include "Driver/Translate.h"
#include "Driver/Failure.h"
#include "Driver/Job.h"
#include "IR/Text.h"
#include "Verify/Reference.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

static std::optional<Program> compileFor(const TranslateSettings &Settings,
                                         ir::Module M, StringRef SourceName,
                                         bool FuseMultiplyAdd,
                                         Diagnostics &Diags) {
  return compile(std::move(M),
                 {.SourceName = SourceName.str(),
                  .Targets = Settings.Targets,
                  .Format = Settings.ForPeople,
                  .FuseMultiplyAdd = FuseMultiplyAdd},
                 Diags);
}

static HostOptions hostOptions(const TranslateSettings &Settings,
                               StringRef Stem, bool FastMath, unsigned Arch) {
  return {.Stem = Stem.str(),
          .OutputDir = Settings.OutputDir,
          .KernelFiles = Settings.ForPeople,
          .FastMath = FastMath,
          .Arch = Arch};
}

static RelocatableUnit makeRelocatable(const ir::Module &M, StringRef Path,
                                       const Options &Opts) {
  RelocatableUnit Unit{.Source = Path.str(),
                       .Arch = Opts.cudaArch(),
                       .FastMath = Opts.FastMath,
                       .FuseMultiplyAdd = Opts.FuseMultiplyAdd};
  raw_string_ostream OS(Unit.Text);
  ir::writeText(M, OS);
  return Unit;
}

Translation translateFile(const ParseRequest &Request,
                          const TranslateSettings &Settings,
                          Diagnostics &Diags) {
  const Options &Opts = Request.Opts;
  const StringRef Path = Request.Path;
  Translation Result;
  // Each stage runs even after an error, so that one run shows them all.
  Result.Read = parse(Request, Diags, [&](const ParsedUnit &Unit) {
    LoweredUnit Lowered = lower(Unit, Diags);
    Result.Kernels = describeKernels(Unit, Lowered);
    std::optional<Program> Code;
    if (Opts.Relocatable)
      Result.Device = makeRelocatable(Lowered.Module, Path, Opts);
    else
      Code = compileFor(Settings, std::move(Lowered.Module),
                        sys::path::filename(Path), Opts.FuseMultiplyAdd, Diags);
    if (Code)
      addTranslations(Result.Kernels, *Code, Diags);
    Result.Host = rewriteHost(Unit, Lowered, Code ? &*Code : nullptr,
                              hostOptions(Settings, sys::path::stem(Path),
                                          Opts.FastMath, Opts.cudaArch()),
                              Diags)
                      .value_or(HostCode());
    if (Opts.Verify && !Diags.hasErrors())
      if (Error E = emitReference(Unit).moveInto(Result.Reference))
        Diags.report({}, Diag::NoReference, Path, toString(std::move(E)));
  });
  append_range(Result.Read, Result.Host.FilesRead);
  if (Result.Device && !Result.Host.Files.empty())
    Result.Host.Files[0].Text += requireDeviceLink(*Result.Device);
  return Result;
}

Expected<Translation> translateFile(const std::string &Path, const Toolkit &Kit,
                                    Options Opts,
                                    const TranslateSettings &Settings) {
  if (Error E = addCompilerFolders(Opts))
    return E;
  Diagnostics Diags;
  Translation Result =
      translateFile({Path, Opts, Kit.includeDir()}, Settings, Diags);
  Diags.print(errs(), Settings.Remarks);
  if (Diags.hasErrors() || Result.Host.Files.empty())
    return reportedFailure();
  return Result;
}

Expected<HostCode> linkDeviceCode(ArrayRef<RelocatableUnit> Units,
                                  const TranslateSettings &Settings,
                                  Diagnostics &Diags,
                                  MutableArrayRef<KernelFacts> Kernels) {
  ir::Module M;
  // One text is built one way, so the strictest file decides.
  bool FastMath = true, FuseMultiplyAdd = true;
  unsigned Arch = Units.front().Arch;
  for (const RelocatableUnit &Unit : Units) {
    if (Error E = ir::readText(Unit.Text, M))
      return failure("cannot link the device code of '" + Unit.Source +
                     "': " + toString(std::move(E)));
    Arch = std::min(Arch, Unit.Arch);
    FastMath &= Unit.FastMath;
    FuseMultiplyAdd &= Unit.FuseMultiplyAdd;
  }

  std::optional<Program> Code = compileFor(
      Settings, std::move(M), "the device link", FuseMultiplyAdd, Diags);
  if (!Code)
    return reportedFailure();
  addTranslations(Kernels, *Code, Diags);
  HostCode Host = writeDeviceLink(
      *Code, hostOptions(Settings, DeviceLinkStem, FastMath, Arch));
  Host.Files[0].Text += provideDeviceLink(Units);
  return Host;
}

Expected<HostCode> linkDeviceCode(ArrayRef<RelocatableUnit> Units,
                                  const TranslateSettings &Settings) {
  Diagnostics Diags;
  Expected<HostCode> Host = linkDeviceCode(Units, Settings, Diags, {});
  Diags.print(errs(), Settings.Remarks);
  return Host;
}

} // namespace cuclid

#include "Driver/Translate.h"
#include "Driver/Failure.h"
#include "Driver/Job.h"
#include "IR/Text.h"
#include "Verify/Reference.h"
#include "cuclid/text/Includes.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

static bool isEditable(const TranslateSettings &Settings) {
  return Settings.ForPeople || !Settings.KernelsFrom.empty();
}

/// Gives \p Code the texts of the files with this stem. Only the portable one
/// must exist.
static bool adoptKernels(Program &Code, StringRef Stem, Diagnostics &Diags) {
  for (auto [Index, Text] : enumerate(Code.Text)) {
    const auto For = static_cast<Target>(Index);
    const std::string Path = kernelFileName(Stem, For);
    Strings Read;
    Text = text::readWithHeaders(Path, Read).value_or("");
    if (!Text.empty())
      continue;
    if (For == Target::Portable) {
      Diags.report({}, Diag::CannotRead, Path, "there is no such file");
      return false;
    }
    for (Program::Kernel &Row : Code.Kernels)
      erase_if(Row.Entries,
               [&](const Program::Entry &E) { return E.Text == For; });
  }
  return true;
}

static std::optional<Program> compileFor(const TranslateSettings &Settings,
                                         ir::Module M, StringRef SourceName,
                                         bool FuseMultiplyAdd, bool FastMath,
                                         Diagnostics &Diags) {
  std::optional<Program> Code = compile(std::move(M),
                                        {.SourceName = SourceName.str(),
                                         .Targets = Settings.Targets,
                                         .Format = Settings.ForPeople,
                                         .Editable = isEditable(Settings),
                                         .FuseMultiplyAdd = FuseMultiplyAdd,
                                         .FastMath = FastMath},
                                        Diags);
  if (Code && !Code->Kernels.empty() && !Settings.KernelsFrom.empty() &&
      !adoptKernels(*Code, Settings.KernelsFrom, Diags))
    return std::nullopt;
  return Code;
}

static HostOptions hostOptions(const TranslateSettings &Settings,
                               StringRef Stem, bool FastMath, unsigned Arch) {
  return {.Stem = Settings.InTree ? "" : Stem.str(),
          .OutputDir = Settings.OutputDir,
          .KernelFiles = Settings.ForPeople,
          .Editable = isEditable(Settings),
          .InTree = Settings.InTree,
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
                        sys::path::filename(Path), Opts.FuseMultiplyAdd,
                        Opts.FastMath, Diags);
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
  if (Result.Device)
    Result.Device->Id = Request.Id;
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

  std::optional<Program> Code =
      compileFor(Settings, std::move(M), "the device link", FuseMultiplyAdd,
                 FastMath, Diags);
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

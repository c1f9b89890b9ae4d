#include "Port/Unit.h"
#include "Driver/Job.h"
#include "Host/Branches.h"
#include "Port/Carried.h"
#include "Port/KernelParts.h"
#include "Port/Paths.h"
#include "Project/PlainSources.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <set>

using namespace llvm;

namespace cuclid {

static const TranslateSettings ForTree = {.ForPeople = true, .InTree = true};

static std::string encode(const FileFacts &Facts) {
  return formatv("{0}", toJSON(Facts));
}

FileFacts PortedUnit::facts() const {
  return cantFail(json::parse<FileFacts>(Facts));
}

PortedUnit failedUnit(StringRef Source, StringRef Why) {
  return {.HasFailed = true, .Facts = encode(failedFacts(Source, Why))};
}

/// `__FILE__` in device code must not name this machine's folders.
static Strings prefixMaps(const Layout &Places, const Toolkit &Kit) {
  Strings Flags = {"-fmacro-prefix-map=" + Kit.Root + "=" +
                   RuntimeInTree.str()};
  for (const auto &[Folder, InTree] : reverse(Places.mounts()))
    Flags.push_back("-fmacro-prefix-map=" + Folder +
                    "/=" + (InTree.empty() ? "" : InTree + "/"));
  return Flags;
}

std::string describeUnit(const SourceUnit &Unit, const Layout &Places) {
  const Options &Opts = Unit.Opts;
  Strings Parts = {Unit.Source,
                   Unit.Problem,
                   utostr(to_underlying(Unit.Kind)),
                   Unit.ByNvcc ? Opts.HostCompiler : Unit.Arguments.front(),
                   utostr(Opts.FastMath),
                   utostr(Opts.FuseMultiplyAdd)};
  append_range(Parts, Opts.hostFlags(Unit.Kind));
  append_range(Parts, Opts.macros(Unit.Kind));
  append_range(Parts, Opts.PreIncludes);
  for (const auto &[Folder, InTree] : Places.mounts())
    append_values(Parts, Folder, InTree);
  for (StringRef Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    Parts.push_back(sys::Process::GetEnv(Name).value_or(""));
  return join(Parts, StringRef("\0", 1));
}

/// Sets a file apart from the others of its device link, on any machine.
static std::string linkId(const SourceUnit &Unit, const Layout &Places) {
  std::string Key = *Places.place(Unit.Source);
  for (StringRef Macro : flagValues(Unit.Opts.Preprocessor, "-D"))
    Key += " " + Macro.take_until([](char C) { return C == '/'; }).str();
  return digest(Key).substr(0, 16);
}

static void takeKernels(HostCode &Host, PortedUnit &Into) {
  Into.Table = std::move(Host.Files.front().Text);
  for (HostCode::File &File : drop_begin(Host.Files))
    if (File.Path == kernelFileName("", Target::Portable))
      splitKernelText(File.Text, Host.Origins, Into);
    else
      Into.Variants.push_back(std::move(File));
}

/// Adds the paths at which a new file would change what \p Read includes.
static void addAlternatives(const Readings &Read, ArrayRef<std::string> Folders,
                            std::set<std::string> &Paths) {
  auto Add = [&](StringRef Name, const Reading &From) {
    Paths.insert(normalPath(sys::path::parent_path(From.Path), Name));
    for (const std::string &Folder : Folders)
      Paths.insert(normalPath(Folder, Name));
  };
  for (const Reading &File : Read.Files) {
    for (const Reading::Include &Each : File.Includes)
      Add(Each.Name, File);
    if (!File.IsSystem)
      for (const std::string &Name : Read.Sought)
        Add(Name, File);
  }
}

static void reportMissingHeaders(const Readings &Read, Diagnostics &Diags) {
  for (const Reading &File : Read.Files)
    for (const Reading::Include &Each : File.Includes)
      if (Each.Path.empty() && !Diags.hasErrors()) {
        const std::string Text =
            expectedToOptional(readFile(File.Path)).value_or("");
        const unsigned Line =
            StringRef(Text).take_front(Each.At.Begin).count('\n');
        Diags.report({File.Path, Line + 1, 1}, Diag::ClangError,
                     "'" + Each.Name + "' file not found",
                     "if the build generates it, run the build first");
      }
}

namespace {

class UnitPorter {
public:
  UnitPorter(const SourceUnit &Given, const Layout &Places, const Toolkit &Kit)
      : Unit(Given), Places(Places), Kit(Kit) {
    Kit.takePrecedence(Unit.Opts);
    // NVIDIA's headers are not ours to carry.
    erase_if(Unit.Opts.Preprocessor, [](StringRef Flag) {
      return isNvidiaInclude(splitSearchFlag(Flag).second);
    });
    Folders = searchFolders(Unit.Opts);
    if (!Unit.ByNvcc &&
        sys::path::filename(Unit.Arguments.front()).starts_with("mpi"))
      Unit.Opts.HostCompiler = Unit.Arguments.front();
  }

  PortedUnit run() {
    const sys::TimePoint<> Start = std::chrono::system_clock::now();
    if (Error E = addCompilerFolders(Unit.Opts))
      return failedUnit(Unit.Source, toString(std::move(E)));
    const bool IsCuda = Unit.Kind == Options::Language::Cuda;
    IsCuda ? translate() : scan();
    FileFacts Facts = gatherFacts(Unit.Source, Diags, std::move(Kernels));
    if (Facts.Result == Outcome::Failed)
      return {.HasFailed = true, .Facts = encode(Facts)};
    Facts.Result = IsCuda ? Outcome::Ported : Outcome::Unchanged;
    Result.Facts = encode(Facts);

    for (const Reading &File : Result.Read.Files)
      FilesRead.push_back(File.Path);
    keepWhatIsCarried(Result, Places, Folders, Kit);
    for (Reading &File : Result.Read.Files)
      File.Digest = digestFile(File.Path);
    std::set<std::string> Paths(FilesRead.begin(), FilesRead.end());
    addAlternatives(Result.Read, Folders, Paths);
    for (const std::string &Path : Paths)
      Result.Inputs.push_back({Path, digestFile(Path)});
    if (changedSince(Start, FilesRead))
      return failedUnit(Unit.Source, "it changed while it was being ported");
    return std::move(Result);
  }

private:
  void translate() {
    append_range(Unit.Opts.HostFlags, prefixMaps(Places, Kit));
    Translation T = translateFile({.Path = Unit.Source,
                                   .Opts = Unit.Opts,
                                   .IncludeDir = Kit.includeDir(),
                                   .Id = linkId(Unit, Places)},
                                  ForTree, Diags);
    Kernels = std::move(T.Kernels);
    if (Diags.hasErrors())
      return;
    for (FileRead &File : T.Read)
      FilesRead.push_back(std::move(File.Path));
    Result.Read = std::move(T.Host.Read);
    erase_if(Result.Read.Forced, [&](const Reading::Include &Header) {
      return !is_contained(Unit.Opts.PreIncludes, Header.Name);
    });
    Result.Prologue = std::move(T.Host.Prologue);
    Result.Device = T.Device.value_or(RelocatableUnit());
    takeKernels(T.Host, Result);
  }

  void scan() {
    checkPlainSource(
        Unit, Kit, Diags,
        [&](const clang::Preprocessor &PP, const Transcript &Read) {
          Result.Read = readingsOf(PP, Read, /*Edits=*/nullptr);
          warnOfUnportedBranches(PP.getSourceManager(), Read, Diags);
        });
    reportMissingHeaders(Result.Read, Diags);
    if (Result.Read.Files.empty() && !Diags.hasErrors())
      Diags.report({Unit.Source, 0, 0}, Diag::NotTranslated,
                   "Clang cannot read it with its options", "");
  }

  SourceUnit Unit;
  const Layout &Places;
  const Toolkit &Kit;
  Strings Folders, FilesRead;
  Diagnostics Diags;
  std::vector<KernelFacts> Kernels;
  PortedUnit Result;
};

} // namespace

PortedUnit portUnit(const SourceUnit &Unit, const Layout &Places,
                    const Toolkit &Kit) {
  return Unit.Problem.empty() ? UnitPorter(Unit, Places, Kit).run()
                              : failedUnit(Unit.Source, Unit.Problem);
}

PortedUnit portDeviceLink(StringRef Name, ArrayRef<PortedUnit> Units) {
  std::vector<RelocatableUnit> Code;
  std::vector<KernelFacts> Kernels;
  StringSet<> Carried;
  for (const PortedUnit &Unit : Units) {
    Code.push_back(Unit.Device);
    append_range(Kernels, Unit.facts().Kernels);
    for (const Reading &File : Unit.Read.Files)
      if (!isInCarriedLibrary(Unit, File.Path))
        Carried.insert(File.Path);
  }
  Diagnostics Diags;
  Expected<HostCode> Host = linkDeviceCode(Code, ForTree, Diags, Kernels);
  if (std::string Why = toString(Host.takeError()); !Why.empty())
    return failedUnit(Name, Why);
  PortedUnit Result{.HasFailed = Diags.hasErrors(),
                    .Facts =
                        encode(gatherFacts(Name, Diags, std::move(Kernels)))};
  if (Result.HasFailed)
    return Result;
  Result.Prologue = std::move(Host->Prologue);
  takeKernels(*Host, Result);
  for (KernelPart &Part : Result.Parts)
    if (!Carried.contains(Part.Origin))
      Part.Origin.clear();
  return Result;
}

} // namespace cuclid

// Follows the files of a recorded build from step to step.
#include "Driver/Failure.h"
#include "Port/LinkLine.h"
#include "Port/Paths.h"
#include "Port/Recording.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;

namespace cuclid {
namespace {

using Phase = Options::Phase;

/// What a command does, whichever program it runs.
struct Action {
  Phase Last = Phase::Link;
  bool IsShared = false;
  /// Its output is one more object.
  bool IsPartial = false;
  /// As with nvcc, the order of its archives does not matter.
  bool Rescans = false;
  Strings Inputs;
  std::string Output;
  Strings LinkWords;
};

/// A file that a link or `ar` has made.
struct Product {
  BuildTarget Target;
  bool Rescans = false;
};

} // namespace

static Action nvccAction(const BuildStep &Step) {
  std::optional<Options> Opts = expectedToOptional(
      parseOptions(ArrayRef(Step.Words).drop_front(), Step.Directory));
  Action Made{.Last = Phase::Compile, .Rescans = true};
  // The units will say what is wrong with it.
  if (!Opts) {
    copy_if(Step.Words, std::back_inserter(Made.Inputs),
            [](StringRef Word) { return Word.ends_with(".cu"); });
    return Made;
  }
  Made.Last = Opts->Last == Phase::Run ? Phase::Link : Opts->Last;
  Made.IsShared = Opts->Shared || is_contained(Opts->HostFlags, "-shared");
  Made.IsPartial = Opts->RelocatableLink;
  Made.Output = Opts->Output;
  for (const Options::Input &Input : Opts->Inputs)
    Made.Inputs.push_back(Input.Path);
  append_range(Made.LinkWords, concat<std::string>(Made.Inputs, Opts->HostFlags,
                                                   Opts->LinkFlags));
  if (Opts->AbortOnMissing)
    Made.LinkWords.push_back("-l" + MissingLibrary.str());
  return Made;
}

static Action gnuAction(const BuildStep &Step) {
  static const Regex TakesValue(
      "^-([oILlDUxTzu]|M[FTQ]|i(nclude|macros|system|quote|dirafter)|X.*)$");
  Action Made;
  for (ArrayRef Rest = ArrayRef(Step.Words).drop_front(); !Rest.empty();) {
    const std::string &Word = Rest.consume_front();
    const bool HasValue = TakesValue.match(Word) && !Rest.empty();
    if (Word.starts_with("-o")) {
      Made.Output = HasValue ? Rest.consume_front() : Word.substr(2);
      continue;
    }
    Made.LinkWords.push_back(Word);
    if (HasValue)
      Made.LinkWords.push_back(Rest.consume_front());
    else if (!Word.starts_with('-'))
      Made.Inputs.push_back(Word);
  }
  Made.IsShared = is_contained(Step.Words, "-shared");
  Made.IsPartial = is_contained(Step.Words, "-r");
  if (is_contained(Step.Words, "-c"))
    Made.Last = Phase::Compile;
  for (StringRef Flag : {"-E", "-M", "-MM", "-S", "-fsyntax-only"})
    if (is_contained(Step.Words, Flag))
      Made.Last = Phase::Preprocess;
  return Made;
}

static Action archiverAction(const BuildStep &Step) {
  const auto Files = ArrayRef(Step.Words).drop_until([](StringRef Word) {
    return Word.ends_with(".a");
  });
  if (Files.size() < 2 ||
      Step.Words[1].find_first_of("rq") == std::string::npos)
    return {.Last = Phase::Help};
  return {.Last = Phase::Library,
          .Inputs = Files.drop_front(),
          .Output = Files.front()};
}

static Action actionOf(const BuildStep &Step) {
  const StringRef Program = StringRef(Step.Words.front()).rtrim("-0123456789");
  return Program.ends_with("nvcc") ? nvccAction(Step)
         : Program.ends_with("ar") ? archiverAction(Step)
                                   : gnuAction(Step);
}

namespace {

class Follower {
public:
  void follow(const BuildStep &Step) {
    const Action Done = actionOf(Step);
    if (Done.Inputs.empty() ||
        !is_contained(
            {Phase::Compile, Phase::Link, Phase::Library, Phase::DeviceLink},
            Done.Last))
      return;
    auto Resolve = [&](StringRef Name) {
      return realFile(resolvePath(Step.Directory, Name));
    };
    const std::string Output =
        Resolve(Done.Output.empty() ? "a.out" : Done.Output);
    if (Done.Last == Phase::DeviceLink) {
      Objects[Output] = {};
      return;
    }
    std::vector<size_t> Units;
    for (const std::string &Input : Done.Inputs)
      if (Input.ends_with(".o") || Input.ends_with(".obj"))
        append_range(Units, unitsIn(Resolve(Input)));
      else if (std::optional<size_t> Unit = compile(Step, Input))
        Units.push_back(*Unit);
    // A build also tries the compiler out.
    if (Done.Last == Phase::Compile || Units.empty())
      return;
    if (Done.IsPartial)
      Objects[Output] = std::move(Units);
    else
      produce(Output, Done, Units, Step.Directory);
  }

  Expected<Project> finish(StringRef Folder) {
    constexpr StringLiteral Hint =
        "the build must find nvcc and the other compilers on the PATH, or "
        "through a variable such as CUDA_HOME; try `make NVCC=nvcc`, or record "
        "it with bear and use -p";
    if (Build.Units.empty())
      return failure("the build compiled nothing that Cuclid could see", Hint);
    for (const std::string &Object : Strangers)
      if (sys::fs::exists(Object))
        return failure("the build links '" + Object +
                           "', but Cuclid did not see it compiled",
                       Hint);
    for (auto &[Path, Made] : Products) {
      Made.Target.Name = newTargetName(Build, Made.Target.OutputName);
      Build.Targets.push_back(Made.Target);
    }
    for (auto [Target, Entry] : zip(Build.Targets, Products))
      linkOwnLibraries(Target, Entry.second.Rescans);

    Strings Homes = {Folder.str()};
    for (const SourceUnit &Unit : Whole.Units)
      Homes.push_back(sys::path::parent_path(Unit.Source).str());
    Whole.Root = commonFolder(Homes);
    // A parallel build's order differs from run to run.
    sort(Build.Units, [&](size_t A, size_t B) {
      return std::tie(Whole.Units[A].Source, Whole.Units[A].Arguments) <
             std::tie(Whole.Units[B].Source, Whole.Units[B].Arguments);
    });
    Whole.Configurations.push_back(std::move(Build));
    return std::move(Whole);
  }

private:
  std::optional<size_t> compile(const BuildStep &Step, StringRef Source) {
    if (!libraryName(Source).empty())
      return std::nullopt;
    std::optional<SourceUnit> Unit =
        readCommand(Step.Directory, Step.Words, Source);
    if (!Unit || !sys::fs::is_regular_file(Unit->Source))
      return std::nullopt;
    auto [Known, IsNew] = UnitsByCommand.try_emplace({Step, Unit->Source});
    if (IsNew)
      Known->second = Whole.add(*Unit, Build);
    if (!Unit->Object.empty())
      Objects[realFile(Unit->Object)] = {Known->second};
    return Known->second;
  }

  std::vector<size_t> unitsIn(const std::string &Object) {
    if (auto Found = Objects.find(Object); Found != Objects.end())
      return Found->second;
    // The build may have moved it.
    for (const auto &[Path, Units] : Objects)
      if (sys::path::filename(Path) == sys::path::filename(Object) &&
          !sys::fs::exists(Path))
        return Units;
    Strangers.push_back(Object);
    return {};
  }

  void produce(const std::string &Path, const Action &Done,
               ArrayRef<size_t> Units, StringRef Directory) {
    Product &Made = Products[Path];
    BuildTarget &Target = Made.Target;
    Target.Kind = Done.Last == Phase::Library ? BuildTarget::StaticLibrary
                  : Done.IsShared             ? BuildTarget::SharedLibrary
                                              : BuildTarget::Executable;
    Target.OutputName = libraryName(Path).empty() ? sys::path::filename(Path)
                                                  : libraryName(Path);
    // `ar` adds to what is there.
    if (Target.Kind != BuildTarget::StaticLibrary) {
      Target.Units.clear();
      Target.Links = readLinkLine(Done.LinkWords, Directory);
      Made.Rescans = Done.Rescans;
    }
    for (size_t Unit : Units)
      if (!is_contained(Target.Units, Unit))
        Target.Units.push_back(Unit);
  }

  /// The target that a link means by a path, or by an -l flag.
  const BuildTarget *ownLibrary(StringRef Word,
                                ArrayRef<BuildTarget::Link> All) const {
    const BuildTarget *Found = nullptr;
    for (const auto &[Path, Made] : Products) {
      const BuildTarget &Library = Made.Target;
      const std::string Folder = sys::path::parent_path(Path).str();
      const bool IsSought = Word == "-l" + Library.OutputName &&
                            any_of(All, [&](const auto &Link) {
                              return Link.Text == "-L" + Folder;
                            });
      const bool IsNamed = sys::path::parent_path(Word) == Folder &&
                           libraryName(Word) == Library.OutputName &&
                           Word.ends_with(".a") == Path.ends_with(".a");
      // A shared library comes after an archive of its name, and is preferred.
      if (Library.Kind != BuildTarget::Executable && (IsSought || IsNamed))
        Found = &Library;
    }
    return Found;
  }

  void linkOwnLibraries(BuildTarget &Target, bool Rescans) const {
    const std::vector<BuildTarget::Link> AsGiven = Target.Links;
    std::vector<BuildTarget::Link> Archives;
    for (BuildTarget::Link &Link : Target.Links)
      if (const BuildTarget *Library = ownLibrary(Link.Text, AsGiven)) {
        Link = {Library->Name, /*IsTarget=*/true};
        if (Library->Kind == BuildTarget::StaticLibrary)
          Archives.push_back(Link);
      }
    if (Rescans && Archives.size() > 1)
      append_range(Target.Links, Archives);
  }

  Project Whole;
  Configuration Build;
  std::map<std::pair<BuildStep, std::string>, size_t> UnitsByCommand;
  std::map<std::string, std::vector<size_t>> Objects;
  std::map<std::string, Product> Products;
  /// Objects that were linked, but not compiled.
  Strings Strangers;
};

} // namespace

Expected<Project> projectOf(ArrayRef<BuildStep> Steps, StringRef Folder) {
  Follower Files;
  for (const BuildStep &Step : Steps)
    Files.follow(Step);
  return Files.finish(Folder);
}

} // namespace cuclid

#include "Port/BuildFiles.h"
#include "Driver/Failure.h"
#include "Port/Carried.h"
#include "Port/LinkLine.h"
#include "Port/TreeFlags.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuclid {

/// CMake or the runtime has some names for itself.
static std::string nameInTree(StringRef Target) {
  static const Regex Taken(
      "^(all|clean|help|install|edit_cache|rebuild_cache|cuclid(-embed|_"
      "missing)|"
      "cudadevrt|cuda|"
      "(cudart|cublas(Lt)?|cufft|curand)(_static|-[a-z]+)?)$");
  return Taken.match(Target) ? Target.str() + "_" : Target.str();
}

/// A keyword and its arguments, within a command.
static std::string clause(StringRef Keyword, ArrayRef<std::string> Arguments) {
  constexpr size_t Width = 100;
  if (Arguments.empty())
    return "";
  const std::string Line = join(Arguments, " ");
  return "\n  " + Keyword.str() +
         (Keyword.size() + Line.size() + 4 <= Width
              ? " " + Line
              : "\n    " + join(Arguments, "\n    "));
}

namespace {

/// The files that are compiled alike, as CMake's arguments.
struct Group {
  /// A line for each unit.
  Strings Sources;
  Strings Headers, CudaHeaders;

  void add(const UnitFiles &Files, bool IsCuda) {
    Sources.push_back(join(map_range(Files.Sources, cmakeArgument), " "));
    append_range(IsCuda ? CudaHeaders : Headers,
                 map_range(Files.Headers, cmakeArgument));
  }
};

class BuildWriter {
public:
  explicit BuildWriter(const BuildInputs &From)
      : Flags(From.Places), From(From) {}

  std::string portedFile();
  std::string listsFile();

  TreeFlags Flags;
  /// CUDA's, which some target that has been described links.
  std::set<std::string> AllLibraries;

private:
  bool isIncomplete(const BuildTarget &Target) const {
    const UnitFiles *Link = From.OfDeviceLink(Target);
    return (Link && Link->Sources.empty()) ||
           any_of(Target.Units, [&](size_t Unit) {
             return From.OfUnit(Unit).Sources.empty();
           });
  }

  std::string describe(const BuildTarget &Target, const Configuration &Build);
  std::string define(const BuildTarget &Target, const Configuration &Build);
  std::string addTest(const BuildTest &Test, StringRef Target,
                      const Configuration &Build);
  std::string
      forAllTargets(std::string (BuildWriter::*Write)(const BuildTarget &,
                                                      const Configuration &));

  const BuildInputs &From;
  bool HasTests = false;
};

} // namespace

std::string BuildWriter::describe(const BuildTarget &Target,
                                  const Configuration &) {
  MapVector<CompileSettings, Group, std::map<CompileSettings, unsigned>> Groups;
  std::set<std::string> Libraries;
  Strings Missing;
  for (size_t Index : Target.Units) {
    const SourceUnit &Unit = From.Whole.Units[Index];
    const UnitFiles &Files = From.OfUnit(Index);
    Libraries.insert(Files.CudaLibraries.begin(), Files.CudaLibraries.end());
    if (Unit.Opts.AbortOnMissing)
      Libraries.insert(MissingLibrary.str());
    if (Files.Sources.empty())
      Missing.push_back(cmakeArgument(*From.Places.place(Unit.Source)));
    else
      Groups[Flags.compileSettings(Unit, Files)].add(
          Files, Unit.Kind == Options::Language::Cuda);
  }
  if (const UnitFiles *Link = From.OfDeviceLink(Target)) {
    if (!Link->Sources.empty())
      Groups[{}].add(*Link, /*IsCuda=*/true);
    else if (Missing.empty())
      Missing.push_back(cmakeArgument("its device link"));
  }
  for (const BuildTarget::Link &Link : Target.Links)
    if (!Link.IsTarget)
      Flags.linkArgument(Link.Text, Libraries);
  AllLibraries.insert(Libraries.begin(), Libraries.end());

  const std::string Opening = "cuclid_ported(" + nameInTree(Target.Name);
  std::string Text;
  for (const auto &[Settings, Files] : Groups)
    Text += Opening + "\n  SOURCES\n    " + join(Files.Sources, "\n    ") +
            clause("HEADERS", Files.Headers) +
            clause("CUDA_HEADERS", Files.CudaHeaders) +
            clause("INCLUDES", Settings.Includes) +
            clause("SYSTEM_INCLUDES", Settings.SystemIncludes) +
            clause("OPTIONS", Settings.Options) + "\n)\n";
  if (!Libraries.empty())
    Text += Opening + " LIBRARIES " + join(Libraries, " ") + ")\n";
  if (!Missing.empty())
    Text += Opening + clause("MISSING", Missing) + "\n)\n";
  return Text;
}

std::string BuildWriter::addTest(const BuildTest &Test, StringRef Target,
                                 const Configuration &Build) {
  bool IsCarried = true;
  auto Moved = [&](const Strings &Words) {
    std::string Text;
    for (StringRef Word : Words) {
      std::optional<std::string> Argument;
      if (Word == Build.BuildFolder && !Word.empty())
        Argument = "${CMAKE_CURRENT_BINARY_DIR}";
      else if (!Word.contains("$<") &&
               (Build.BuildFolder.empty() || !Word.contains(Build.BuildFolder)))
        Argument = Flags.moved(Word);
      IsCarried &= Argument.has_value();
      Text += " " + Argument.value_or("");
    }
    return Text;
  };
  const std::string Name = cmakeArgument(Test.Name);
  std::string Text = formatv("add_test(NAME {0} COMMAND {1}{2})\n", Name,
                             Target, Moved(Test.Arguments));
  if (!Test.Properties.empty())
    Text += formatv("set_tests_properties({0} PROPERTIES{1})\n", Name,
                    Moved(Test.Properties));
  if (!IsCarried)
    Flags.Warnings.insert("the tree's build leaves out the test '" + Test.Name +
                          "', which names a file that it does not have");
  HasTests |= IsCarried;
  return IsCarried ? Text : "";
}

std::string BuildWriter::define(const BuildTarget &Target,
                                const Configuration &Build) {
  static constexpr const char *Kinds[] = {"", " STATIC", " SHARED", " MODULE",
                                          " STATIC"};
  const std::string Name = nameInTree(Target.Name);
  const bool IsAside =
      Target.Kind == BuildTarget::Objects ||
      any_of(Build.linkedBy(Target, /*Static=*/false),
             [&](const BuildTarget *Each) { return isIncomplete(*Each); });
  std::string Text = formatv(
      "{0}({1}{2}{3})\ncuclid_add_ported({1})\n",
      Target.Kind == BuildTarget::Executable ? "add_executable" : "add_library",
      Name, Kinds[Target.Kind], IsAside ? " EXCLUDE_FROM_ALL" : "");
  // All the targets are built in one folder.
  if (Target.OutputName != Name && !Target.OutputName.empty() &&
      none_of(Build.Targets, [&](const BuildTarget &Other) {
        return &Other != &Target && Other.Kind == Target.Kind &&
               Other.OutputName == Target.OutputName;
      }))
    Text += formatv("set_target_properties({0} PROPERTIES OUTPUT_NAME {1})\n",
                    Name, cmakeArgument(Target.OutputName));

  Strings Links;
  std::set<std::string> Libraries;
  for (const BuildTarget::Link &Link : Target.Links)
    if (Link.IsTarget && Build.find(Link.Text))
      Links.push_back(nameInTree(Link.Text));
    else if (auto Argument = Link.IsTarget
                                 ? std::nullopt
                                 : Flags.linkArgument(Link.Text, Libraries))
      Links.push_back(std::move(*Argument));
  for (size_t Unit : Target.Units)
    for (const std::string &Flag : From.Whole.Units[Unit].Opts.HostFlags)
      if (affectsLink(Flag))
        Links.push_back(cmakeArgument(Flag));
  StringSet<> Seen;
  erase_if(Links, [&](StringRef Word) {
    return affectsLink(Word) && !Seen.insert(Word).second;
  });
  if (!Links.empty())
    Text += formatv("target_link_libraries({0} PRIVATE {1})\n", Name,
                    join(Links, " "));
  for (const BuildTest &Test : Target.Tests)
    Text += addTest(Test, Name, Build);
  return Text;
}

/// Is each target, the self-test aside, in just one configuration?
static bool areDisjoint(ArrayRef<Configuration> Builds) {
  StringSet<> Names;
  return all_of(Builds, [&](const Configuration &Build) {
    return all_of(Build.Targets, [&](const BuildTarget &Target) {
      return Names.insert(Target.Name).second || Target.Name == SelfTestTarget;
    });
  });
}

std::string BuildWriter::forAllTargets(std::string (BuildWriter::*Write)(
    const BuildTarget &, const Configuration &)) {
  const ArrayRef<Configuration> Builds = From.Whole.Configurations;
  SetVector<StringRef> Names;
  for (const Configuration &Build : Builds)
    for (const BuildTarget &Target : Build.Targets)
      if (Target.Name != SelfTestTarget)
        Names.insert(Target.Name);
  Names.insert(SelfTestTarget);
  const bool IsChoice = !areDisjoint(Builds);

  std::string Text;
  for (StringRef Name : Names) {
    Strings Versions;
    std::string Chain;
    for (const Configuration &Build : Builds)
      if (const BuildTarget *Target = Build.find(Name)) {
        const StringRef Own =
            Versions.emplace_back((this->*Write)(*Target, Build));
        Chain += formatv("{0}(CUCLID_CONFIGURATION STREQUAL \"{1}\")\n  {2}\n",
                         Chain.empty() ? "if" : "elseif", Build.Name,
                         join(split(Own.rtrim('\n'), '\n'), "\n  "));
      }
    Text += "\n" + (!IsChoice || (Versions.size() == Builds.size() &&
                                  all_equal(Versions))
                        ? Versions.front()
                        : Chain + "endif()\n");
  }
  return Text;
}

std::string BuildWriter::portedFile() {
  std::string Text = "# The ported sources of each target, and how they are "
                     "compiled. A build that\n"
                     "# includes this file can give them to its own targets "
                     "with cuclid_add_ported.\n"
                     "include_guard(GLOBAL)\n"
                     "include(${CMAKE_CURRENT_LIST_DIR}/cuclid/Cuclid.cmake)\n";
  const ArrayRef<Configuration> Builds = From.Whole.Configurations;
  if (!areDisjoint(Builds))
    Text += "cuclid_configurations(" +
            join(map_range(Builds, std::mem_fn(&Configuration::Name)), " ") +
            ")\n";
  return Text + forAllTargets(&BuildWriter::describe);
}

std::string BuildWriter::listsFile() {
  const bool HasC = any_of(From.Whole.Units, [](const SourceUnit &Unit) {
    return Unit.Kind == Options::Language::C;
  });
  const std::string Targets = forAllTargets(&BuildWriter::define);
  return formatv("# Ported from CUDA by Cuclid. It builds with a C++17 "
                 "compiler, CMake and "
                 "OpenCL.\n"
                 "cmake_minimum_required(VERSION 3.25)\n"
                 "project({0} LANGUAGES {1})\n\n"
                 "set(CMAKE_EXPORT_COMPILE_COMMANDS ON)\n"
                 "include(Ported.cmake)\n{2}{3}",
                 cmakeArgument(From.Whole.Name), HasC ? "C CXX" : "CXX",
                 HasTests ? "enable_testing()\n" : "", Targets);
}

Expected<BuildNeeds> addBuildFiles(Tree &Into, const BuildInputs &From) {
  for (const SourceUnit &Unit : From.Whole.Units)
    if (const std::string Place = *From.Places.place(Unit.Source);
        Place.find_first_of(";\\\"\n") != std::string::npos ||
        StringRef(Place).contains("$<"))
      return failure("CMake cannot build a file named '" + Place + "'",
                     "rename it");
  BuildWriter Writer(From);
  std::map<std::string, std::string> Files = {
      {"Ported.cmake", Writer.portedFile()},
      {"CMakeLists.txt", Writer.listsFile()}};
  Files.merge(Writer.Flags.Headers);
  for (const auto &[Place, Text] : Files)
    if (Error E = Into.add(Place, Text, {Place}))
      return E;
  for (const auto &[Place, Path] : Writer.Flags.Named)
    if (Error E = carryFile(Into, Path, Place))
      return E;
  return BuildNeeds{
      std::move(Writer.AllLibraries),
      {Writer.Flags.Warnings.begin(), Writer.Flags.Warnings.end()}};
}

} // namespace cuclid

#include "Port/CMakeModel.h"
#include "Driver/Failure.h"
#include "Driver/Process.h"
#include "Port/CMakeTests.h"
#include "Port/LinkLine.h"
#include "Port/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include <map>

using namespace llvm;

namespace cuclid {
namespace {

/// A part of a reply. What CMake leaves out reads as empty.
class Node {
public:
  Node(const json::Value *Value = nullptr) : Value(Value) {}

  Node operator[](StringRef Key) const {
    const json::Object *Fields = Value ? Value->getAsObject() : nullptr;
    return Fields ? Fields->get(Key) : nullptr;
  }
  std::vector<Node> items() const {
    std::vector<Node> All;
    if (const json::Array *Items = Value ? Value->getAsArray() : nullptr)
      for (const json::Value &Item : *Items)
        All.emplace_back(&Item);
    return All;
  }
  StringRef text() const {
    return Value ? Value->getAsString().value_or("") : "";
  }

private:
  const json::Value *Value;
};

class Replies {
public:
  explicit Replies(std::string Folder) : Folder(std::move(Folder)) {}

  Expected<Node> codeModel();
  Expected<Node> read(StringRef Name);

private:
  std::string api(const Twine &Name) const {
    return joinPath(Folder, ".cmake/api/v1/" + Name);
  }
  Expected<std::string> findCodeModel();
  Error configure() const;

  const std::string Folder;
  std::deque<json::Value> Files;
};

} // namespace

Expected<Node> Replies::read(StringRef Name) {
  const std::string Path = api("reply/" + Name);
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  Expected<json::Value> Parsed = json::parse(*Text);
  if (!Parsed)
    return failure("CMake's '" + Path +
                       "' is malformed: " + toString(Parsed.takeError()),
                   "run CMake again");
  return Node(&Files.emplace_back(std::move(*Parsed)));
}

/// Empty if CMake has not answered yet.
Expected<std::string> Replies::findCodeModel() {
  auto Names = listFolder(api("reply"));
  for (StringRef Name : reverse(Names)) {
    if (!Name.starts_with("index-"))
      continue;
    Expected<Node> Index = read(Name);
    if (!Index)
      return Index.takeError();
    for (Node Object : (*Index)["objects"].items())
      if (StringRef File = Object["jsonFile"].text();
          File.starts_with("codemodel-v2"))
        return File.str();
    break;
  }
  return "";
}

Error Replies::configure() const {
  constexpr StringLiteral Hint =
      "mend the build folder; or, to do without its targets, copy "
      "compile_commands.json elsewhere and give that to -p";
  std::string Cache, Program, Messages;
  if (Error E = readFile(joinPath(Folder, "CMakeCache.txt")).moveInto(Cache))
    return E;
  const StringRef Named =
      StringRef(Cache)
          .split("\nCMAKE_COMMAND:INTERNAL=")
          .second.take_until([](char C) { return C < ' ' && C >= 0; });
  if (Error E =
          findProgram(Named.empty() ? "cmake" : Named, Hint).moveInto(Program))
    return E;
  int Status = 0;
  if (Error E =
          Command(Program).add({Folder}).output(Status).moveInto(Messages))
    return E;
  if (Status)
    return failure("CMake cannot list the targets of '" + Folder + "':\n" +
                       StringRef(Messages).rtrim(),
                   Hint);
  return Error::success();
}

Expected<Node> Replies::codeModel() {
  // From now on, CMake answers each time that it runs.
  const std::string Query = api("query/client-cuclid/codemodel-v2");
  if (Error E = makeFolder(sys::path::parent_path(Query)))
    return E;
  if (!sys::fs::exists(Query))
    if (Error E = writeFile(Query, ""))
      return E;
  std::string Name;
  if (Error E = findCodeModel().moveInto(Name))
    return E;
  if (Name.empty()) {
    if (Error E = configure())
      return E;
    if (Error E = findCodeModel().moveInto(Name))
      return E;
  }
  return read(Name);
}

static std::optional<BuildTarget::Form> formOf(Node Target) {
  return StringSwitch<std::optional<BuildTarget::Form>>(Target["type"].text())
      .Case("EXECUTABLE", BuildTarget::Executable)
      .Case("STATIC_LIBRARY", BuildTarget::StaticLibrary)
      .Case("SHARED_LIBRARY", BuildTarget::SharedLibrary)
      .Case("MODULE_LIBRARY", BuildTarget::Module)
      .Case("OBJECT_LIBRARY", BuildTarget::Objects)
      .Default(std::nullopt);
}

namespace {

/// Makes the targets of one of CMake's configurations.
class TargetReader {
public:
  TargetReader(Project &Whole, Configuration &Build, StringRef Sources,
               StringRef Folder, std::vector<Node> Targets)
      : Whole(Whole), Build(Build), Sources(Sources), Folder(Folder),
        Targets(std::move(Targets)) {}

  /// \p Subfolder is where a target keeps the objects of this configuration.
  void read(ArrayRef<SourceUnit> Units, StringRef Subfolder) {
    erase_if(Targets, [](Node Target) { return !formOf(Target); });
    for (Node Target : Targets)
      start(Target, Units, Subfolder);
    for (auto [Target, Made] : zip(Targets, Build.Targets)) {
      addObjects(Target, Made);
      addLinks(Target, Made);
    }
    for (const BuildTest &Test : readCMakeTests(Folder))
      if (auto Own = Programs.find(realFile(Test.Program));
          Own != Programs.end())
        Build.Targets[Own->second].Tests.push_back(Test);
    erase_if(Build.Targets,
             [](const BuildTarget &Made) { return Made.Units.empty(); });
  }

private:
  void start(Node Target, ArrayRef<SourceUnit> Units, StringRef Subfolder) {
    BuildTarget &Made = Build.Targets.emplace_back();
    Made.Name = Made.OutputName = Target["name"].text();
    Made.Kind = *formOf(Target);
    if (StringRef File = Target["nameOnDisk"].text(); !File.empty())
      Made.OutputName =
          Made.Kind == BuildTarget::Executable ? File : libraryName(File);
    if (Made.Kind != BuildTarget::Objects)
      for (Node File : Target["artifacts"].items())
        Libraries[libraryKey(resolvePath(Folder, File["path"].text()))] =
            Made.Name;
    if (Made.Kind == BuildTarget::Executable)
      for (Node File : Target["artifacts"].items())
        Programs[realFile(resolvePath(Folder, File["path"].text()))] =
            Build.Targets.size() - 1;
    NamesById[Target["id"].text()] = Made.Name;

    const std::string Objects =
        "/CMakeFiles/" + Made.Name + ".dir/" + Subfolder.str();
    for (const SourceUnit &Unit : Units)
      if (StringRef(Unit.Object).contains(Objects))
        UnitsByObject[realFile(Unit.Object)] =
            Made.Units.emplace_back(Whole.add(Unit, Build));
  }

  /// The same for each version of a shared library's name.
  static std::string libraryKey(StringRef Path) {
    return joinPath(realFolder(sys::path::parent_path(Path)),
                    libraryName(Path) + (Path.ends_with(".a") ? ".a" : ""));
  }

  void addObjects(Node Target, BuildTarget &Made) const {
    for (Node Source : Target["sources"].items())
      if (auto Found = UnitsByObject.find(
              realFile(resolvePath(Sources, Source["path"].text())));
          Found != UnitsByObject.end())
        Made.Units.push_back(Found->second);
  }

  void addLinks(Node Target, BuildTarget &Made) const {
    BumpPtrAllocator Memory;
    StringSaver Saver(Memory);
    SmallVector<const char *> Words;
    for (Node Part : Target["link"]["commandFragments"].items())
      cl::TokenizeGNUCommandLine(Part["fragment"].text(), Saver, Words);
    // Make runs a link in the target's folder, and Ninja in the top one.
    const bool IsNinja = sys::fs::exists(joinPath(Folder, "build.ninja"));
    Made.Links = readLinkLine(
        Strings(Words.begin(), Words.end()),
        resolvePath(Folder, IsNinja ? "" : Target["paths"]["build"].text()));
    for (BuildTarget::Link &Link : Made.Links)
      if (Link.Text.starts_with('/'))
        if (auto Own = Libraries.find(libraryKey(Link.Text));
            Own != Libraries.end())
          Link = {Own->second, /*IsTarget=*/true};

    // An archive has no link command, but its users need what it needs.
    if (Made.Kind == BuildTarget::StaticLibrary)
      for (Node Needed : Target["dependencies"].items())
        if (const BuildTarget *Other =
                Build.find(NamesById.lookup(Needed["id"].text()));
            Other && (Other->Kind == BuildTarget::StaticLibrary ||
                      Other->Kind == BuildTarget::SharedLibrary))
          Made.Links.push_back({Other->Name, /*IsTarget=*/true});
  }

  Project &Whole;
  Configuration &Build;
  const StringRef Sources, Folder;
  std::vector<Node> Targets;
  StringMap<std::string> Libraries, NamesById;
  StringMap<size_t> UnitsByObject, Programs;
};

} // namespace

Expected<std::string> readCMakeModel(const std::string &Folder,
                                     ArrayRef<SourceUnit> Units,
                                     Project &Whole) {
  Replies Files(Folder);
  Node Model;
  if (Error E = Files.codeModel().moveInto(Model))
    return E;
  const std::string Sources = realFolder(Model["paths"]["source"].text());
  const std::vector<Node> Kinds = Model["configurations"].items();
  for (Node Kind : Kinds) {
    std::vector<Node> Targets;
    for (Node Entry : Kind["targets"].items())
      if (Error E = Files.read(Entry["jsonFile"].text())
                        .moveInto(Targets.emplace_back()))
        return E;
    sort(Targets,
         [](Node A, Node B) { return A["name"].text() < B["name"].text(); });
    for (Node Top : Kind["projects"].items())
      if (Whole.Name.empty())
        Whole.Name = Top["name"].text();

    const StringRef Name = Kind["name"].text();
    Configuration Build{
        .Name = (Kinds.size() > 1 ? Name : sys::path::filename(Folder)).str(),
        .BuildFolder = isWithin(Sources, Folder) ? "" : Folder};
    TargetReader(Whole, Build, Sources, Folder, std::move(Targets))
        .read(Units, Kinds.size() > 1 ? Name.str() + "/" : "");
    // The database may have entries that are not CMake's.
    if (Kinds.size() == 1)
      for (const SourceUnit &Unit : Units)
        if (!StringRef(Unit.Object).contains("/CMakeFiles/"))
          Whole.add(Unit, Build);
    Whole.Configurations.push_back(std::move(Build));
  }
  return Sources;
}

} // namespace cuclid

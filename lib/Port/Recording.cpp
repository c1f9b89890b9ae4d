#include "Port/Recording.h"
#include "Driver/Failure.h"
#include "Driver/Process.h"
#include "Port/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;

namespace cuclid {

/// Names the file of notes, while a build is recorded.
constexpr const char *NotesVariable = "CUCLID_BUILD_NOTES";
/// The PATH without the stand-ins.
constexpr const char *PathVariable = "CUCLID_BUILD_PATH";

/// What Makefiles call the toolkit's folder.
constexpr StringLiteral ToolkitVariables[] = {
    "CUDA_DIR",  "CUDA_HOME",         "CUDA_PATH",
    "CUDA_ROOT", "CUDA_INSTALL_PATH", "CUDA_TOOLKIT_PATH"};

static bool isRecordedProgram(StringRef Name) {
  static const Regex Names(
      "^([a-z0-9_]+-linux-gnu-)?((gcc-|llvm-)?ar|g?cc|"
      "(g|c|clang|mpic)\\+\\+|clang|mpicc|mpicxx)(-[0-9]+)?$");
  return Names.match(Name);
}

static std::string variable(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

/// A step is its number of words, its folder and its words, each with a null.
static std::string encode(const BuildStep &Step) {
  std::string Text = utostr(Step.Words.size()) + '\0' + Step.Directory + '\0';
  for (const std::string &Word : Step.Words)
    Text += Word + '\0';
  return Text;
}

static void decode(StringRef Text, std::vector<BuildStep> &Steps) {
  const SmallVector<StringRef> Fields(split(Text, '\0'));
  size_t Count = 0;
  for (ArrayRef Rest = Fields;
       !Rest.empty() && to_integer(Rest.front(), Count) && Count &&
       Count + 2 < Rest.size();
       Rest = Rest.drop_front(Count + 2))
    Steps.push_back({Rest[1].str(), {&Rest[2], &Rest[2 + Count]}});
}

Error noteBuildStep(StringRef Program, ArrayRef<std::string> Args) {
  const std::string Notes = variable(NotesVariable);
  if (Notes.empty())
    return Error::success();
  unsetenv(NotesVariable);
  setenv("PATH", variable(PathVariable).c_str(), /*replace=*/1);
  if (Program == "nvcc")
    setenv("XDG_CACHE_HOME", sys::path::parent_path(Notes).str().c_str(),
           /*replace=*/1);
  BuildStep Step{absolutePath("."), {Program.str()}};
  append_range(Step.Words, Args);
  // One write, so that the steps of a parallel build do not mix.
  std::error_code Code;
  raw_fd_ostream OS(Notes, Code, sys::fs::OF_Append);
  if (!Code) {
    OS.SetUnbuffered();
    OS << encode(Step);
    Code = OS.error();
    OS.clear_error();
  }
  return Code ? createFileError(Notes, Code) : Error::success();
}

bool isStandIn(StringRef Argv0) {
  return !variable(PathVariable).empty() &&
         isRecordedProgram(sys::path::filename(Argv0));
}

Error standIn(const Toolkit &Kit, StringRef Argv0, ArrayRef<std::string> Args) {
  const StringRef Name = sys::path::filename(Argv0);
  setenv("PATH", variable(PathVariable).c_str(), /*replace=*/1);
  if (Error E = noteBuildStep(Name, Args))
    return E;
  std::string Real;
  if (Error E = findProgram(Name, "install it").moveInto(Real))
    return E;
  Command Step(Real);
  // NVIDIA's libraries cannot serve what cuclid-nvcc has compiled.
  if (any_of(Args, [](StringRef Arg) { return Arg.starts_with("-lcu"); }))
    Step.add({"-L" + Kit.libraryDir()});
  return Step.add(Args).replaceProcess(Real);
}

static Error makeStandIns(const Toolkit &Kit, StringRef Folder) {
  if (std::error_code Code = sys::fs::remove_directories(Folder))
    return createFileError(Folder, Code);
  if (Error E = makeFolder(Folder))
    return E;
  std::set<std::string> Names;
  const std::string Path = variable("PATH");
  for (StringRef Programs : split(Path, ':'))
    for (const std::string &Name : listFolder(Programs))
      if (isRecordedProgram(Name) && Names.insert(Name).second)
        if (std::error_code Code =
                sys::fs::create_link(Kit.Executable, joinPath(Folder, Name)))
          return createFileError(Folder, Code);
  return Error::success();
}

/// The folder that the command builds in.
static std::string buildFolderOf(ArrayRef<std::string> Words) {
  std::string Folder = absolutePath(".");
  while (!Words.empty()) {
    StringRef Word = Words.consume_front();
    if (is_contained({"-C", "--directory"}, Word) && !Words.empty())
      Folder = resolvePath(Folder, Words.consume_front());
    else if (Word.consume_front("--directory=") || Word.consume_front("-C"))
      Folder = resolvePath(Folder, Word);
  }
  return realFolder(Folder);
}

namespace {

class Recorder {
public:
  Recorder(const Toolkit &Kit, ArrayRef<std::string> Words)
      : Kit(Kit), Words(Words), Folder(buildFolderOf(Words)),
        Cache(joinPath(Folder, PortCacheName)) {}

  Expected<RecordedBuild> record() {
    if (!sys::fs::is_directory(Folder))
      return failure("there is no folder '" + Folder + "' to build in");
    // The build will have ours.
    if (Words.front() != "nvcc")
      if (Error E =
              findProgram(Words.front(), "name the build command after --")
                  .takeError())
        return E;
    if (Error E = makeStandIns(Kit, joinPath(Cache, "bin")))
      return E;
    bool Succeeded = false;
    if (recall())
      if (Error E = run(/*Afresh=*/false).moveInto(Succeeded))
        return E;
    if (!Succeeded)
      if (Error E = run(/*Afresh=*/true).moveInto(Succeeded))
        return E;
    Expected<Project> Whole = projectOf(Steps, Folder);
    if (!Whole)
      return Whole.takeError();
    Whole->CacheFolder = Cache;
    if (Succeeded)
      if (Error E = remember(*Whole))
        return E;
    return RecordedBuild{std::move(*Whole), Succeeded};
  }

private:
  /// Changes if the steps of a fresh build might: with the command, a Makefile,
  /// a source that is gone, or a product that another build has made.
  std::string stamp(const Project &Whole) const {
    static const Regex Makefile(
        R"(^(GNU)?[Mm]akefile|\.(mk|mak|make|config)$)");
    std::set<std::string> Folders = {Folder}, Files;
    for (const BuildStep &Step : Steps) {
      Folders.insert(Step.Directory);
      for (auto [Option, Value] : zip(Step.Words, drop_begin(Step.Words)))
        if (Option == "-o" || Value.ends_with(".a"))
          Files.insert(resolvePath(Step.Directory, Value));
    }
    for (const std::string &Each : Folders)
      for (const std::string &Name : listFolder(Each))
        if (Makefile.match(Name))
          Files.insert(joinPath(Each, Name));
    std::string Text = join(Words, StringRef("\0", 1));
    for (const SourceUnit &Unit : Whole.Units)
      Text += Unit.Source + Unit.Problem;
    for (const std::string &File : Files)
      Text += File + versionOfFile(File);
    return digest(Text);
  }

  bool recall() {
    const std::string Text =
        expectedToOptional(readFile(joinPath(Cache, "steps"))).value_or("");
    auto [Stamp, Rest] = StringRef(Text).split('\n');
    decode(Rest, Steps);
    std::optional<Project> Whole = expectedToOptional(projectOf(Steps, Folder));
    return Whole && Stamp == stamp(*Whole);
  }

  Error remember(const Project &Whole) const {
    std::string Text = stamp(Whole) + '\n';
    std::set<BuildStep> Seen;
    for (const BuildStep &Step : Steps)
      if (Seen.insert(Step).second)
        Text += encode(Step);
    return writeFile(joinPath(Cache, "steps"), Text);
  }

  Command buildCommand(const std::string &Env, StringRef Notes,
                       bool Afresh) const {
    const std::string Path =
        join_items(':', joinPath(Kit.Root, "bin"),
                   sys::path::parent_path(Kit.Executable), variable("PATH"));
    // Past an error, the other files still get recorded.
    std::string Flags = Afresh ? "-k -B" : "-k";
    Strings Settings = {"PATH=" + joinPath(Cache, "bin") + ":" + Path,
                        PathVariable + ("=" + Path),
                        (NotesVariable + ("=" + Notes)).str(),
                        "CCACHE_DISABLE=1", "NVCC=nvcc"};
    // A host compiler may count on CUDA being installed with the system.
    for (const auto &[Name, Folder] :
         {std::pair("C_INCLUDE_PATH", Kit.includeDir()),
          {"CPLUS_INCLUDE_PATH", Kit.includeDir()},
          {"LIBRARY_PATH", Kit.libraryDir()}})
      Settings.push_back(
          Name +
          ("=" + StringRef(Folder + ":" + variable(Name)).rtrim(':').str()));
    for (StringRef Name : ToolkitVariables) {
      Settings.push_back((Name + "=" + Kit.Root).str());
      Flags += " " + join(split(Settings.back(), ' '), "\\ ");
    }
    Settings.push_back("MAKEFLAGS=" + Flags);
    return Command(Env).add(Settings).add(Words);
  }

  Expected<bool> run(bool Afresh) {
    const std::string Notes = joinPath(Cache, "notes");
    std::string Env, Text;
    if (Error E = findProgram("env", "install coreutils").moveInto(Env))
      return E;
    if (Error E = writeFile(Notes, ""))
      return E;
    const bool Succeeded = !errorToBool(buildCommand(Env, Notes, Afresh).run());
    if (Error E = readFile(Notes).moveInto(Text))
      return E;
    if (Afresh)
      Steps.clear();
    decode(Text, Steps);
    return Succeeded;
  }

  const Toolkit &Kit;
  const ArrayRef<std::string> Words;
  const std::string Folder, Cache;
  std::vector<BuildStep> Steps;
};

} // namespace

Expected<RecordedBuild> recordBuild(const Toolkit &Kit,
                                    ArrayRef<std::string> BuildCommand) {
  return Recorder(Kit, BuildCommand).record();
}

} // namespace cuclid

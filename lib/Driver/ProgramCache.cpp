#include "Driver/ProgramCache.h"
#include "Driver/Build.h"
#include "Driver/Failure.h"
#include "Driver/Job.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <set>

using namespace llvm;

namespace cuclid {

constexpr uint64_t MaxCacheBytes = 512 << 20;

/// The variables that change what a compiler or linker does.
constexpr StringLiteral Variables[] = {
    "CPATH",       "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH",
    "LD_RUN_PATH", "COMPILER_PATH",  "GCC_EXEC_PREFIX",    "SOURCE_DATE_EPOCH"};

constexpr StringLiteral HeaderExtensions[] = {".h", ".hh", ".hpp", ".hxx",
                                              ".cuh"};

static Expected<std::string> openCache() {
  constexpr StringLiteral Hint =
      "set XDG_CACHE_HOME to a folder that you can write to";
  SmallString<128> Folder;
  if (!sys::path::cache_directory(Folder))
    return failure("there is no folder for the cache", Hint);
  sys::path::append(Folder, "cuclid", "programs");
  std::error_code Code = sys::fs::create_directories(
      Folder, /*IgnoreExisting=*/true, sys::fs::owner_all);
  if (!Code)
    Code = sys::fs::access(Folder, sys::fs::AccessMode::Write);
  if (Code)
    return failure("cannot use the cache '" + Folder + "': " + Code.message(),
                   Hint);
  return Folder.str().str();
}

/// LLVM's pruner looks only at files that are named like this.
static std::string entryPath(StringRef Cache, const Twine &Name) {
  return joinPath(Cache, "llvmcache-" + Name);
}

static std::string digestAll(ArrayRef<std::string> Parts) {
  return digest(join(Parts, StringRef("\0", 1)));
}

/// Stands for everything about a build but the files that it reads.
static std::string commandKey(const Toolkit &Kit, StringRef Compiler,
                              ArrayRef<std::string> Args, const Options &Opts) {
  Strings Parts(Args.begin(), Args.end());
  for (const std::string &File : Opts.OptionsFiles)
    Parts.push_back(digestFile(File));
  SmallString<128> Here;
  if (!sys::fs::current_path(Here))
    Parts.emplace_back(Here);
  for (StringRef Name : Variables)
    Parts.push_back(sys::Process::GetEnv(Name).value_or(""));
  for (StringRef Program : {StringRef(Kit.Executable), Compiler})
    append_values(Parts, Program.str(), versionOfFile(Program));
  return digestAll(Parts);
}

/// Stands for the contents of \p Files, and for the absence of new files that
/// would be found in their place or by `__has_include`.
static std::string filesKey(const Strings &Files, const Options &Opts) {
  Strings Parts;
  StringSet<> Names;
  std::set<std::string> Folders;
  for (const std::string &File : Files) {
    append_values(Parts, File, digestFile(File));
    Names.insert(sys::path::begin(File), sys::path::end(File));
    Folders.emplace(sys::path::parent_path(File));
  }
  for (const Strings &Searched : {flagValues(Opts.Preprocessor, "-I"),
                                  flagValues(Opts.Preprocessor, "-isystem"),
                                  flagValues(Opts.LinkFlags, "-L")})
    Folders.insert(Searched.begin(), Searched.end());
  for (const std::string &Folder : Folders)
    for (const std::string &Name : listFolder(Folder))
      if (Names.contains(Name) ||
          is_contained(HeaderExtensions, sys::path::extension(Name)))
        Parts.push_back(joinPath(Folder, Name));
  return digestAll(Parts);
}

Expected<std::string> buildCached(const Toolkit &Kit,
                                  ArrayRef<std::string> Args, Options Opts) {
  std::string Cache, Compiler;
  if (Error E = checkInputs(Opts))
    return E;
  if (Error E = findHostCompiler(Opts).moveInto(Compiler))
    return E;
  if (Error E = openCache().moveInto(Cache))
    return E;
  std::string Key = commandKey(Kit, Compiler, Args, Opts);
  std::string List = entryPath(Cache, Key + ".read");
  auto ProgramFor = [&](const Strings &Files) {
    return entryPath(Cache, digest(Key + filesKey(Files, Opts)));
  };

  if (auto Last = MemoryBuffer::getFile(List)) {
    Strings Files;
    for (StringRef File : split((*Last)->getBuffer(), '\0'))
      Files.push_back(File.str());
    if (std::string Program = ProgramFor(Files); sys::fs::can_execute(Program))
      return Program;
  }

  pruneCache(Cache, {.Interval = std::chrono::seconds(0),
                     .MaxSizePercentageOfAvailableSpace = 0,
                     .MaxSizeBytes = MaxCacheBytes});
  Opts.Output =
      entryPath(Cache, Key + "." + Twine(sys::Process::getProcessId()) + "." +
                           Twine(sys::Process::GetRandomNumber()));
  Opts.WriteDependencies = Opts.SystemDependencies = true;
  Opts.DependencyFile = "/dev/null";
  sys::TimePoint<> Start = std::chrono::system_clock::now();
  Strings Files;
  if (Error E = build(Kit, Opts).moveInto(Files))
    return E;

  std::string Program = ProgramFor(Files);
  // What was edited during the build may not be what the program was made from.
  if (changedSince(Start, Files))
    return Opts.Output;
  if (std::error_code Code = sys::fs::rename(Opts.Output, Program))
    return createFileError(Program, Code);
  if (Error E = writeFile(List, join(Files, StringRef("\0", 1))))
    return E;
  return Program;
}

} // namespace cuclid

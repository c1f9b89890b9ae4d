#include "Ide/Clangd.h"
#include "Driver/Failure.h"
#include "Driver/Job.h"
#include "Frontend/Invocation.h"
#include "Ide/Includes.h"
#include "Project/Database.h"
#include "Project/Facts.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace cuclid {
namespace {

class Rewording {
public:
  explicit Rewording(const Toolkit &Kit) : Kit(Kit) {}

  /// \p File is the unit's source, or a header of a CUDA unit.
  json::Value entryFor(const std::string &File, const SourceUnit &Unit) {
    return json::Object{
        {"directory", asUTF8(Unit.Directory)},
        {"file", asUTF8(File)},
        {"arguments", json::Array(map_range(commandFor(File, Unit), asUTF8))}};
  }

private:
  Strings commandFor(const std::string &File, const SourceUnit &Unit) {
    Options Opts = Unit.Opts;
    Kit.takePrecedence(Opts);
    if (Unit.Kind == Options::Language::Cuda) {
      append_range(Opts.Preprocessor, foldersOf(Opts.HostCompiler));
      return stockClangCommand({File, Opts, Kit.includeDir()});
    }
    if (!Unit.ByNvcc) {
      Strings Words = Unit.Arguments;
      Words.insert(Words.begin() + 1, {"-isystem", Kit.includeDir(), "-isystem",
                                       ccclDir(Kit.includeDir())});
      return Words;
    }
    Strings Words = {Unit.Kind == Options::Language::C ? "gcc" : "g++"};
    append_range(Words, compileFlags(Kit, Opts, Unit.Kind));
    append_values(Words, "-c", Unit.Source);
    return Words;
  }

  /// Headers such as <omp.h> and <mpi.h> come with the host compiler. The
  /// machine that edits need not have it.
  const Strings &foldersOf(StringRef HostCompiler) {
    auto [Entry, IsNew] = Folders.try_emplace(HostCompiler);
    if (IsNew) {
      Options Probe{.HostCompiler =
                        HostCompiler.empty() ? "g++" : HostCompiler.str()};
      if (!errorToBool(addCompilerFolders(Probe)))
        Entry->second = Probe.Preprocessor;
    }
    return Entry->second;
  }

  const Toolkit &Kit;
  StringMap<Strings> Folders;
};

} // namespace

Expected<size_t> writeClangdDatabase(const Toolkit &Kit,
                                     ArrayRef<std::string> Builds,
                                     StringRef Folder) {
  const std::string Output = joinPath(Folder, "compile_commands.json");
  Rewording Reword(Kit);
  json::Array Entries;
  for (const std::string &Build : Builds) {
    if (sys::fs::equivalent(databasePath(Build), Output))
      return failure("the output would replace the input '" + Output + "'",
                     "name another folder with -o");
    auto Units = readDatabase(Build);
    if (!Units)
      return Units.takeError();
    for (const SourceUnit &Unit : *Units) {
      if (!Unit.Problem.empty())
        WithColor::warning(errs(), Unit.Source) << Unit.Problem << '\n';
      // A source that is yet to be generated has a good command.
      if (Unit.isUnderstood())
        Entries.push_back(Reword.entryFor(Unit.Source, Unit));
    }
    // clangd would guess a header's command from its name, and may guess C++.
    for (const auto &[Header, Unit] : cudaHeaders(*Units))
      Entries.push_back(Reword.entryFor(Header, *Unit));
  }
  const size_t Count = Entries.size();
  if (Error E = makeFolder(Folder))
    return E;
  if (Error E = writeFile(
          Output, formatv("{0:2}\n", json::Value(std::move(Entries))).str()))
    return E;
  return Count;
}

} // namespace cuclid

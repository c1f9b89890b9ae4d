#include "Project/Database.h"
#include "Driver/Failure.h"
#include "Project/Compilers.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace tooling = clang::tooling;

namespace cuclid {

/// Makes the path in each of \p Flags absolute, and joins it to its option.
static Strings resolveFlags(StringRef Directory, ArrayRef<std::string> Flags) {
  static constexpr StringRef TakeFolders[] = {
      "-I", "-L", "-isystem", "-iquote", "-idirafter", "--sysroot="};
  Strings Resolved;
  while (!Flags.empty()) {
    StringRef Flag = Flags.consume_front();
    const StringRef *Option = find_if(
        TakeFolders, [&](StringRef Name) { return Flag.consume_front(Name); });
    if (Option == std::end(TakeFolders)) {
      Resolved.push_back(Flag.str());
      continue;
    }
    if (Flag.empty() && !Flags.empty())
      Flag = Flags.consume_front();
    Resolved.push_back(Option->str() + resolvePath(Directory, Flag));
  }
  return Resolved;
}

/// A compiler looks for such a header in its working folder, and then along the
/// include path.
static void resolveForcedHeader(StringRef Directory, std::string &Header) {
  if (std::string Path = resolvePath(Directory, Header); sys::fs::exists(Path))
    Header = Path;
}

static void resolvePaths(SourceUnit &Unit) {
  Options &Opts = Unit.Opts;
  for (Strings *Flags : {&Opts.Preprocessor, &Opts.HostFlags, &Opts.LinkFlags})
    *Flags = resolveFlags(Unit.Directory, *Flags);
  for (std::string &Header : Opts.PreIncludes)
    resolveForcedHeader(Unit.Directory, Header);
  for (size_t I = 1; I < Opts.HostFlags.size(); ++I)
    if (is_contained({"-include", "-imacros"}, Opts.HostFlags[I - 1]))
      resolveForcedHeader(Unit.Directory, Opts.HostFlags[I]);
  if (sys::path::has_parent_path(Opts.HostCompiler))
    Opts.HostCompiler = resolvePath(Unit.Directory, Opts.HostCompiler);
  if (Opts.Last == Options::Phase::Compile)
    Unit.Object = resolvePath(
        Unit.Directory,
        joinPath(Opts.OutputDir, Opts.Output.empty()
                                     ? sys::path::stem(Unit.Source) + ".o"
                                     : Twine(Opts.Output)));
}

static std::string whyUnreadable(StringRef Source) {
  std::error_code Code = sys::fs::access(Source, sys::fs::AccessMode::Exist);
  if (!Code)
    return "";
  return toString(failure("cannot read this source: " + Code.message(),
                          "if the build generates it, run the build first; if "
                          "it is gone, make the compilation database again"));
}

std::optional<SourceUnit> readCommand(StringRef Directory,
                                      ArrayRef<std::string> Arguments,
                                      StringRef Source) {
  SourceUnit Unit{.Directory = Directory.str(),
                  .Source = resolvePath(Directory, Source)};
  // nvcc's own intermediate files, which a tracer sees it compile.
  if (sys::path::filename(Source).starts_with("tmpxft_") ||
      !findCompiler(Arguments, Unit))
    return std::nullopt;
  if (Error E = readCompilerOptions(Unit)) {
    Unit.Problem = toString(std::move(E));
    return Unit;
  }
  if (Unit.Kind == Options::Language::Linker ||
      is_contained({Options::Phase::Preprocess, Options::Phase::Dependencies},
                   Unit.Opts.Last))
    return std::nullopt;
  Unit.Opts.Inputs = {{Unit.Source, Unit.Kind}};
  resolvePaths(Unit);
  Unit.Problem = whyUnreadable(Unit.Source);
  return Unit;
}

std::string databasePath(StringRef Build) {
  return sys::fs::is_directory(Build) ? joinPath(Build, "compile_commands.json")
                                      : Build.str();
}

/// Clang reads the text as YAML, which takes a file that was cut short for a
/// shorter list, and does not say where a fault is.
static Error checkSyntax(StringRef Text) {
  return json::parse(json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text))
      .takeError();
}

static Expected<std::vector<tooling::CompileCommand>>
loadCommands(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return failure("cannot read the compilation database '" + Path +
                       "': " + File.getError().message(),
                   "CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, "
                   "and `bear -- make` records one");
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  std::string Why = toString(checkSyntax(Text));
  if (Why.empty())
    if (auto Database = tooling::JSONCompilationDatabase::loadFromBuffer(
            Text, Why, tooling::JSONCommandLineSyntax::Gnu))
      return Database->getAllCompileCommands();
  return failure("the compilation database '" + Path + "' is malformed: " + Why,
                 "have the build tool write it again");
}

Expected<std::vector<SourceUnit>> readDatabase(StringRef Build) {
  const std::string Path = databasePath(Build);
  auto Commands = loadCommands(Path);
  if (!Commands)
    return Commands.takeError();
  const std::string Home = absolutePath(sys::path::parent_path(Path));
  std::vector<SourceUnit> Units;
  for (const tooling::CompileCommand &C : *Commands)
    if (std::optional<SourceUnit> Unit = readCommand(
            resolvePath(Home, C.Directory), C.CommandLine, C.Filename))
      Units.push_back(std::move(*Unit));
  if (Units.empty())
    return failure("the compilation database '" + Path +
                       "' compiles no CUDA, C or C++ file",
                   "if it was recorded, clean the build and record it again");

  auto Key = [](const SourceUnit &U) {
    return std::tie(U.Source, U.Object, U.Directory, U.Arguments);
  };
  std::ranges::sort(Units, {}, Key);
  Units.erase(std::ranges::unique(Units, {}, Key).begin(), Units.end());
  return Units;
}

} // namespace cuclid

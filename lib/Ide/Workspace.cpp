#include "Ide/Workspace.h"
#include "Ide/Includes.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

static std::string nearestDatabase(StringRef Path) {
  while (!(Path = sys::path::parent_path(Path)).empty())
    for (StringRef Name :
         {"compile_commands.json", "build/compile_commands.json"})
      if (std::string Found = joinPath(Path, Name); sys::fs::exists(Found))
        return Found;
  return "";
}

const Workspace::Database &Workspace::databaseFor(StringRef Path) {
  const std::string File =
      Build.empty() ? nearestDatabase(Path) : databasePath(Build);
  Database &Known = Loaded[File];
  sys::fs::file_status Status;
  if (File.empty() || (!sys::fs::status(File, Status) &&
                       Status.getLastModificationTime() == Known.Written &&
                       Status.getSize() == Known.Size))
    return Known;
  Known = {Status.getLastModificationTime(), Status.getSize()};
  Known.Problem = toString(readDatabase(File).moveInto(Known.Units));
  Known.Headers = cudaHeaders(Known.Units);
  return Known;
}

/// An editor may reach the file through other links than the build does.
static const SourceUnit *unitOf(ArrayRef<SourceUnit> Units, StringRef Path) {
  const SourceUnit *Found = find_if(Units, [&](const SourceUnit &U) {
    return U.Source == Path ||
           (sys::path::filename(U.Source) == sys::path::filename(Path) &&
            sys::fs::equivalent(U.Source, Path));
  });
  return Found == Units.end() ? nullptr : Found;
}

/// The CUDA unit that shares the most of its path with \p Path.
static SourceUnit nearestUnit(ArrayRef<SourceUnit> Units, StringRef Path) {
  auto Shared = [&](const SourceUnit &U) {
    return U.Kind == Options::Language::Cuda && U.isUnderstood()
               ? std::ranges::mismatch(Path, U.Source).in1 - Path.begin()
               : 0;
  };
  const SourceUnit *Best = std::ranges::max_element(Units, {}, Shared);
  return Best != Units.end() && Shared(*Best) ? *Best : SourceUnit();
}

std::optional<SourceUnit> Workspace::Database::unitFor(StringRef Path) const {
  const SourceUnit *Own = unitOf(Units, Path);
  if (auto Header = Headers.find(Path.str()); Header != Headers.end())
    return *Header->second;
  if (Own ? Own->Kind != Options::Language::Cuda
          : !is_contained({".cu", ".cuh"}, sys::path::extension(Path)))
    return std::nullopt;
  SourceUnit Unit = Own ? *Own : nearestUnit(Units, Path);
  Unit.Source = Path;
  return Unit;
}

Workspace::Lookup Workspace::find(StringRef Path, StringRef Includer) {
  const Database &Known = databaseFor(Path);
  Lookup Found{Known.unitFor(Includer.empty() || unitOf(Known.Units, Path)
                                 ? Path
                                 : Includer),
               Known.Problem};
  if (Found.Unit && !Found.Unit->isUnderstood()) {
    Found.Unit->Opts = cantFail(parseOptions({}));
    if (!Found.Unit->Problem.empty())
      Found.Problem = "cannot use this file's command: " + Found.Unit->Problem;
  }
  return Found;
}

} // namespace cuclid

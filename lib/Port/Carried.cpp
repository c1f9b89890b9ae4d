#include "Port/Carried.h"
#include "Host/Conditionals.h"
#include "Port/Paths.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
namespace fs = sys::fs;

namespace cuclid {

/// These come with CUDA, so a machine without it cannot be expected to have
/// them.
constexpr StringLiteral CudaCoreLibraries[] = {"thrust", "cub", "cuda", "nv"};

/// The library that an included header's name starts with.
static constexpr std::pair<StringLiteral, StringLiteral> LibraryHeaders[] = {
    {"cuda.h", "cuda"},     {"cublasLt.h", "cublasLt"},
    {"cublas.h", "cublas"}, {"cublas_v2.h", "cublas"},
    {"cufft.h", "cufft"},   {"cufftXt.h", "cufft"},
    {"curand.h", "curand"}};

constexpr uint64_t MaxExtraBytes = 1 << 20;

bool isInCarriedLibrary(const PortedUnit &Unit, StringRef Path) {
  return any_of(Unit.CarriedLibraries,
                [&](StringRef Library) { return isWithin(Path, Library); });
}

/// The top folder, or the file, that each directive found along a search path.
static std::set<std::string> packagesOf(const Readings &Read) {
  std::set<std::string> Packages;
  for (const Reading &File : Read.Files)
    for (const Reading::Include &Each : File.Includes)
      if (StringRef Folder = Each.Path; Folder.consume_back("/" + Each.Name))
        Packages.insert(
            joinPath(Folder, StringRef(Each.Name).split('/').first));
  return Packages;
}

void keepWhatIsCarried(PortedUnit &Unit, const Layout &Places,
                       ArrayRef<std::string> Folders, const Toolkit &Kit) {
  StringMap<std::string> Real;
  auto MakeReal = [&](std::string &Path) {
    auto [Known, IsNew] = Real.try_emplace(sys::path::parent_path(Path));
    if (IsNew)
      Known->second = realFolder(Known->first());
    Path = joinPath(Known->second, sys::path::filename(Path));
  };
  const std::string Ours = realFolder(Kit.includeDir());
  StringSet<> Own;
  for (Reading &File : Unit.Read.Files) {
    MakeReal(File.Path);
    for (Reading::Include &Each : File.Includes)
      MakeReal(Each.Path);
    const bool IsSought =
        any_of(Folders, [&](StringRef F) { return isWithin(File.Path, F); });
    if (!isWithin(File.Path, Ours) &&
        (Places.place(File.Path) ||
         (!isInstalled(File.Path) && (!File.IsSystem || IsSought))))
      Own.insert(File.Path);
  }
  for (Reading::Include &Each : Unit.Read.Forced)
    MakeReal(Each.Path);

  // A package comes before the packages within it.
  for (const std::string &Package : packagesOf(Unit.Read)) {
    const bool IsCore =
        is_contained(CudaCoreLibraries, sys::path::filename(Package));
    if (!isInCarriedLibrary(Unit, Package) && !Places.place(Package) &&
        any_of(Unit.Read.Files, [&](const Reading &File) {
          return isWithin(File.Path, Package) && !Own.contains(File.Path) &&
                 (!File.Edits.empty() || (IsCore && !isWithin(Package, Ours)));
        }))
      Unit.CarriedLibraries.push_back(Package);
  }

  auto IsCarried = [&](StringRef Path) {
    return Own.contains(Path) || isInCarriedLibrary(Unit, Path);
  };
  erase_if(Unit.Read.Files,
           [&](const Reading &File) { return !IsCarried(File.Path); });
  for (Reading &File : Unit.Read.Files) {
    if (!Own.contains(File.Path))
      File.Includes.clear();
    for (Reading::Include &Each : File.Includes) {
      Each.IsCarried = IsCarried(Each.Path);
      for (auto [Header, Library] : LibraryHeaders)
        if (Each.Path == joinPath(Ours, Header))
          Unit.CudaLibraries.push_back(Library.str());
    }
  }
  for (KernelPart &Part : Unit.Parts)
    if (!Own.contains(Part.Origin))
      Part.Origin.clear();
}

static bool isExecutable(StringRef Path) {
  const ErrorOr<fs::perms> Mode = fs::getPermissions(Path);
  return Mode && (*Mode & fs::owner_exe);
}

Error carryFile(Tree &Into, StringRef Path, const std::string &Place,
                StringRef Role) {
  if (Into.has(Place))
    return Error::success();
  Expected<std::string> Text = readFile(Path);
  return Text ? Into.add(Place, *Text, {Place, Role.str()}, isExecutable(Path))
              : Text.takeError();
}

Error carryRuntime(Tree &Into, const Toolkit &Kit, bool UsesCurand) {
  const std::string Folder = Kit.runtimeSourceDir();
  for (const std::string &Name : listFiles(
           Folder, [](StringRef Part) { return !Part.ends_with("/verify"); })) {
    StringRef Top = Name;
    const bool IsForTree = Top.consume_front("tree/");
    if (!Top.ends_with(".cu") && (UsesCurand || Top != "rand/joe_kuo.inc"))
      if (Error E =
              carryFile(Into, joinPath(Folder, Name),
                        joinPath(IsForTree ? "cuclid" : RuntimeInTree, Top)))
        return E;
  }
  return Error::success();
}

/// The licence of a folder of headers, and its name beside that folder.
static std::pair<std::string, std::string> licenceOf(StringRef Library,
                                                     const Toolkit &Kit) {
  const StringRef Name = sys::path::filename(Library);
  const std::string Ours = ccclDir(Kit.includeDir());
  if (fs::equivalent(joinPath(Ours, Name), Library))
    return {joinPath(Ours, "LICENSE"), "LICENSE"};
  return {normalPath(Library,
                     ("../../share/doc/lib" + Name + "-dev/copyright").str()),
          (Name + ".LICENSE").str()};
}

Error carryLibrary(Tree &Into, const Layout &Places, StringRef Path,
                   const Toolkit &Kit) {
  const std::string Place = *Places.place(Path);
  for (const std::string &Name : listFiles(
           Path, [](StringRef Folder) { return !Folder.ends_with("/cmake"); }))
    if (Error E = carryFile(Into, joinPath(Path, Name), joinPath(Place, Name)))
      return E;
  const auto [Licence, Name] = licenceOf(Path, Kit);
  return fs::exists(Licence)
             ? carryFile(Into, Licence, joinPath(Places.libraryFolder(), Name))
             : Error::success();
}

static bool isOfTheBuild(StringRef Name) {
  static const Regex Names(
      R"(^((GNU)?[Mm]akefile.*|CMake.*\.(txt|json)|meson.*|compile_commands\.json|)"
      R"(a\.out|.*\.(cmake|mk|ninja|in|o|obj|d|log|conflict))$)");
  return Names.match(Name);
}

static bool isSource(StringRef Name) {
  static const Regex Names(R"(\.(c|cc|cpp|cxx|h|hh|hpp|hxx|inl|inc|cu|cuh)$)");
  return Names.match(Name);
}

static bool isProjectFolder(StringRef Folder) {
  return any_of(
      std::array{"CMakeLists.txt", "Makefile", "makefile", "GNUmakefile",
                 "meson.build", "SConstruct", ".git"},
      [&](StringRef Name) { return fs::exists(joinPath(Folder, Name)); });
}

/// Another build, or another tree.
static bool isMadeFolder(StringRef Folder) {
  return Folder.ends_with("/CMakeFiles") ||
         any_of(std::array{"CMakeCache.txt", "meson-private", ".cuclid"},
                [&](StringRef Name) {
                  return fs::exists(joinPath(Folder, Name));
                });
}

/// The files that may be the project's. Where its root is only a guess, they
/// are those in the folders that the build reads.
static std::set<std::string> candidates(const Project &Whole,
                                        const std::set<std::string> &Read) {
  auto Enters = [&](StringRef Folder) {
    return !isMadeFolder(Folder) &&
           none_of(Whole.Configurations, [&](const Configuration &Build) {
             return isWithin(Folder, Build.BuildFolder);
           });
  };
  const bool IsWhole = isProjectFolder(Whole.Root);
  std::set<std::string> Folders = {Whole.Root}, Files;
  if (!IsWhole) {
    Folders.clear();
    for (StringRef Path : Read)
      if (StringRef Folder = sys::path::parent_path(Path);
          isWithin(Folder, Whole.Root) &&
          (Folder == Whole.Root || Enters(Folder)))
        Folders.insert(Folder.str());
  }
  for (const std::string &Folder : Folders)
    for (const std::string &Name : listFiles(
             Folder, [&](StringRef Sub) { return IsWhole && Enters(Sub); }))
      if (IsWhole || isSource(Name))
        Files.insert(joinPath(Folder, Name));
  return Files;
}

Expected<LeftBehind> carryExtras(Tree &Into, const Project &Whole,
                                 const std::set<std::string> &Read) {
  LeftBehind Left;
  for (const std::string &Path : candidates(Whole, Read)) {
    const std::string Place = relativePath(Path, Whole.Root);
    file_magic Magic;
    uint64_t Size = 0;
    if (Read.contains(Path) || Into.has(Place) || isWithin(Place, "cuclid") ||
        isOfTheBuild(sys::path::filename(Path)) ||
        !isWithin(realFolder(Path), Whole.Root) || fs::file_size(Path, Size))
      continue;
    if (Size > MaxExtraBytes) {
      if (!identify_magic(Path, Magic) && Magic == file_magic::unknown)
        Left.Large.push_back(Place);
      continue;
    }
    const auto Text = expectedToOptional(readFile(Path));
    if (!Text || StringRef(*Text).starts_with("\177ELF") ||
        StringRef(*Text).starts_with("!<arch>") ||
        StringRef(*Text).contains(Whole.Root + "/"))
      continue;
    if (Path.ends_with(".cu") ||
        (isSource(Path) &&
         any_of(branchesOf(*Text), std::mem_fn(&Branch::HasCuda))))
      Left.Cuda.push_back(Place);
    else if (Error E = Into.add(Place, *Text, {Place, ExtraRole.str()},
                                isExecutable(Path)))
      return E;
  }
  return Left;
}

} // namespace cuclid

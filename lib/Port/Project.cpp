#include "Port/Project.h"
#include "Port/CMakeModel.h"
#include "Port/Paths.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

const BuildTarget *Configuration::find(StringRef Target) const {
  auto Found = std::ranges::find(Targets, Target, &BuildTarget::Name);
  return Found == Targets.end() ? nullptr : &*Found;
}

std::vector<const BuildTarget *>
Configuration::linkedBy(const BuildTarget &From, bool Static) const {
  std::vector<const BuildTarget *> Found = {&From};
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (const BuildTarget::Link &Link : Found[Next]->Links)
      if (const BuildTarget *Linked = Link.IsTarget ? find(Link.Text) : nullptr;
          Linked && !is_contained(Found, Linked) &&
          (!Static || Linked->Kind == BuildTarget::StaticLibrary))
        Found.push_back(Linked);
  return Found;
}

size_t Project::add(SourceUnit Unit, Configuration &To) {
  Unit.Source = realFile(Unit.Source);
  Unit.Directory = realFolder(Unit.Directory);
  for (Strings *Flags : {&Unit.Opts.Preprocessor, &Unit.Opts.HostFlags})
    for (std::string &Flag : *Flags)
      if (auto [Option, Folder] = splitSearchFlag(Flag); !Folder.empty())
        Flag = Option.str() + realFolder(Folder);
  Units.push_back(std::move(Unit));
  return To.Units.emplace_back(Units.size() - 1);
}

Strings searchFolders(const Options &Opts) {
  Strings Folders;
  for (StringRef Flag :
       concat<const std::string>(Opts.Preprocessor, Opts.HostFlags))
    if (StringRef Folder = splitSearchFlag(Flag).second; !Folder.empty())
      Folders.push_back(Folder.str());
  return Folders;
}

/// A database says neither where its project starts, nor whether its own
/// \p Folder is a part of it. Sets the build folder, and returns the root.
static std::string guessFolders(const Project &Whole, Configuration &Build,
                                const std::string &Folder) {
  const size_t Inside = count_if(Build.Units, [&](size_t Unit) {
    return isWithin(Whole.Units[Unit].Source, Folder);
  });
  Strings Homes;
  if (2 * Inside > Build.Units.size())
    Homes.push_back(Folder);
  else
    Build.BuildFolder = Folder;
  for (size_t Unit : Build.Units)
    if (StringRef Source = Whole.Units[Unit].Source;
        !isWithin(Source, Build.BuildFolder))
      Homes.push_back(sys::path::parent_path(Source).str());

  // Headers may stand beside a folder of sources, and the build run above it.
  std::string Sources = commonFolder(Homes);
  if (!is_contained({"src", "source"}, sys::path::filename(Sources)))
    return Sources;
  for (size_t Unit : Build.Units) {
    Strings Used = searchFolders(Whole.Units[Unit].Opts);
    Used.push_back(Whole.Units[Unit].Directory);
    for (const std::string &Each : Used)
      if (isWithin(Each, sys::path::parent_path(Sources)) &&
          !isWithin(Each, Build.BuildFolder))
        Homes.push_back(Each);
  }
  return commonFolder(Homes);
}

static void nameConfigurations(Project &Whole) {
  StringMap<unsigned> Uses;
  for (Configuration &Build : Whole.Configurations) {
    Build.Name = newTargetName({}, Build.Name);
    if (unsigned Count = ++Uses[Build.Name]; Count > 1)
      Build.Name += "-" + utostr(Count);
  }
}

Expected<Project> readProject(ArrayRef<std::string> Builds) {
  Project Whole;
  Strings Roots;
  for (const std::string &Given : Builds) {
    auto Units = readDatabase(Given);
    if (!Units)
      return Units.takeError();
    const std::string Folder =
        realFolder(sys::path::parent_path(absolutePath(databasePath(Given))));
    if (Whole.CacheFolder.empty())
      Whole.CacheFolder = joinPath(Folder, PortCacheName);
    if (sys::fs::exists(joinPath(Folder, "CMakeCache.txt"))) {
      if (Error E = readCMakeModel(Folder, *Units, Whole)
                        .moveInto(Roots.emplace_back()))
        return E;
      continue;
    }
    Configuration Build{.Name = sys::path::filename(Folder).str()};
    for (SourceUnit &Unit : *Units)
      Whole.add(std::move(Unit), Build);
    Roots.push_back(guessFolders(Whole, Build, Folder));
    Whole.Configurations.push_back(std::move(Build));
  }
  Whole.Root = commonFolder(Roots);
  nameConfigurations(Whole);
  return Whole;
}

std::string newTargetName(const Configuration &Build, StringRef Wish) {
  std::string Legal = Wish.str();
  std::ranges::replace_if(
      Legal,
      [](char C) { return !isAlnum(C) && !StringRef(".+-").contains(C); }, '_');
  std::string Name = Legal;
  for (unsigned Count = 2; Build.find(Name); ++Count)
    Name = Legal + "_" + utostr(Count);
  return Name;
}

std::vector<size_t> deviceLinkOf(const Project &Whole,
                                 const Configuration &Build,
                                 const BuildTarget &Target) {
  auto Uses = [&](const BuildTarget &User) {
    return User.Kind != BuildTarget::StaticLibrary &&
           is_contained(Build.linkedBy(User, /*Static=*/true), &Target);
  };
  if (Target.Kind == BuildTarget::Objects ||
      (Target.Kind == BuildTarget::StaticLibrary &&
       any_of(Build.Targets, Uses)))
    return {};
  SetVector<size_t, std::vector<size_t>> Units;
  for (const BuildTarget *Linked : Build.linkedBy(Target, /*Static=*/true))
    for (size_t Unit : Linked->Units)
      if (Whole.Units[Unit].Kind == Options::Language::Cuda &&
          Whole.Units[Unit].Opts.Relocatable)
        Units.insert(Unit);
  return Units.takeVector();
}

} // namespace cuclid

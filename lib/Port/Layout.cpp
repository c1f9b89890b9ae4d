#include "Port/Layout.h"
#include "Port/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

Layout::Layout(const Project &Whole, const Toolkit &Kit) : Root(Whole.Root) {
  auto Free = [&](std::string Name) {
    while (sys::fs::exists(joinPath(Whole.Root, Name)))
      Name += '_';
    return Name;
  };
  External = Free("external");
  mount(Whole.Root, "");
  for (auto [Index, Build] : enumerate(Whole.Configurations))
    if (!Build.BuildFolder.empty() && !isWithin(Whole.Root, Build.BuildFolder))
      mount(BuildFolders.emplace_back(Build.BuildFolder),
            Free(Index ? "generated." + Build.Name : "generated"));
  mount(realFolder(joinPath(Kit.runtimeSourceDir(), "tree")), "cuclid");
}

void Layout::mount(StringRef Folder, StringRef InTree) {
  if (!is_contained(map_range(Mounts, std::mem_fn(&Mount::Folder)), Folder))
    Mounts.insert(find_if(Mounts,
                          [&](const Mount &Other) {
                            return Other.Folder.size() < Folder.size();
                          }),
                  {Folder.str(), InTree.str()});
}

void Layout::admit(StringRef Header, ArrayRef<std::string> Folders) {
  if (place(Header))
    return;
  StringRef Home;
  for (StringRef Folder : Folders)
    if (isWithin(Header, Folder) && Folder.size() > Home.size())
      Home = Folder;
  if (Home.empty())
    Home = sys::path::parent_path(Header);
  // Of "zlib/include", the first name says more.
  const StringRef Named = sys::path::filename(Home) == "include"
                              ? sys::path::parent_path(Home)
                              : Home;
  const std::string Wish =
      joinPath(External, newTargetName({}, sys::path::filename(Named)));
  std::string InTree = Wish;
  for (unsigned Count = 2;
       InTree == libraryFolder() ||
       is_contained(map_range(Mounts, std::mem_fn(&Mount::InTree)), InTree);
       ++Count)
    InTree = Wish + "." + utostr(Count);
  mount(Home, InTree);
}

void Layout::admitLibrary(StringRef Path) {
  mount(Path, joinPath(libraryFolder(), sys::path::filename(Path)));
}

std::optional<std::string> Layout::place(StringRef Path) const {
  for (const auto &[Folder, InTree] : Mounts)
    if (isWithin(Path, Folder))
      return normalPath(InTree, Path.drop_front(Folder.size()).ltrim('/'));
  return std::nullopt;
}

bool Layout::isGone(StringRef Place) const {
  return !isWithin(Place, External) && none_of(Mounts, [&](const Mount &Each) {
    return (Each.InTree.empty() || isWithin(Place, Each.InTree)) &&
           sys::fs::exists(Each.Folder + "/" +
                           Place.substr(Each.InTree.size()));
  });
}

std::string Layout::relocated(StringRef Path, StringRef Text) const {
  std::string Result = Text.str();
  if (none_of(BuildFolders,
              [&](StringRef Folder) { return isWithin(Path, Folder); }))
    return Result;
  for (const auto &[Folder, InTree] : Mounts) {
    if (Folder != Root && !is_contained(BuildFolders, Folder))
      continue;
    const std::string Below = InTree.empty() ? "" : "/" + InTree;
    for (size_t At = 0; (At = Result.find(Folder, At)) != std::string::npos;
         ++At) {
      const char Before = At ? Result[At - 1] : ' ',
                 After = Result[At + Folder.size()];
      if (!StringRef("/\" \n").contains(After))
        continue;
      if (Before == '"')
        Result.replace(At - 1, Folder.size() + 1, "CUCLID_TREE \"" + Below);
      else if (Before == ' ')
        Result.replace(At, Folder.size(), "." + Below);
    }
  }
  return Result;
}

} // namespace cuclid

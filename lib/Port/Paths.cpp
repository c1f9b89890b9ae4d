#include "Port/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <filesystem>

using namespace llvm;

namespace cuclid {

bool isWithin(StringRef Path, StringRef Folder) {
  return !Folder.empty() && Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string commonFolder(ArrayRef<std::string> Folders) {
  StringRef Common = Folders.front();
  for (StringRef Folder : Folders)
    while (!isWithin(Folder, Common))
      Common = sys::path::parent_path(Common);
  return Common.str();
}

std::string relativePath(StringRef Path, StringRef Folder) {
  return std::filesystem::path(Path.str()).lexically_relative(Folder.str());
}

std::string normalPath(StringRef Folder, StringRef Name) {
  SmallString<256> Path(joinPath(Folder, Name));
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return std::string(Path);
}

std::string realFolder(StringRef Path) {
  if (SmallString<256> Real; !sys::fs::real_path(Path, Real))
    return std::string(Real);
  return sys::path::has_parent_path(Path) ? realFile(Path) : Path.str();
}

std::string realFile(StringRef Path) {
  return normalPath(realFolder(sys::path::parent_path(Path)),
                    sys::path::filename(Path));
}

bool isInstalled(StringRef Path) {
  return any_of(std::array{"/usr/include", "/usr/lib", "/usr/lib64",
                           "/usr/local/include", "/usr/local/lib", "/lib",
                           "/lib64", "/usr/share"},
                [&](StringRef Folder) { return isWithin(Path, Folder); });
}

Strings listFiles(StringRef Folder, function_ref<bool(StringRef)> Enters) {
  Strings Files;
  for (const std::string &Name : listFolder(Folder)) {
    const std::string Path = joinPath(Folder, Name);
    if (Name.starts_with('.'))
      continue;
    if (sys::fs::is_regular_file(Path))
      Files.push_back(Name);
    else if (sys::fs::is_directory(Path) && !sys::fs::is_symlink_file(Path) &&
             (!Enters || Enters(Path)))
      for (const std::string &Below : listFiles(Path, Enters))
        Files.push_back(joinPath(Name, Below));
  }
  return Files;
}

std::pair<StringRef, StringRef> splitSearchFlag(StringRef Flag) {
  for (StringRef Option : {"-I", "-isystem", "-iquote", "-idirafter"})
    if (Flag.starts_with(Option))
      return {Option, Flag.drop_front(Option.size())};
  return {Flag, ""};
}

} // namespace cuclid

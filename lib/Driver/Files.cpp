#include "Driver/Files.h"
#include "Driver/Failure.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cuclid {

std::string joinPath(StringRef Folder, const Twine &Name) {
  if (sys::path::is_absolute(Name))
    return Name.str();
  SmallString<256> Path(Folder);
  sys::path::append(Path, Name);
  return Path.str().str();
}

Expected<std::string> readFile(const Twine &Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return failure("cannot read '" + Path + "': " + File.getError().message());
  return (*File)->getBuffer().str();
}

Error writeFile(StringRef Path, StringRef Text) {
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Text;
    OS.flush();
    return Error::success();
  });
}

Error makeFolder(StringRef Path) {
  if (std::error_code Code = sys::fs::create_directories(
          Path, /*IgnoreExisting=*/true, sys::fs::all_all))
    return failure("cannot make the folder '" + Path + "': " + Code.message());
  if (!sys::fs::is_directory(Path))
    return failure("'" + Path + "' is not a folder");
  return Error::success();
}

Strings listFolder(StringRef Folder) {
  Strings Names;
  std::error_code Code;
  for (sys::fs::directory_iterator Entry(Folder.empty() ? "." : Folder, Code),
       End;
       !Code && Entry != End; Entry.increment(Code))
    Names.push_back(sys::path::filename(Entry->path()).str());
  sort(Names);
  return Names;
}

std::string digest(StringRef Bytes) {
  XXH128_hash_t Hash = xxh3_128bits({Bytes.bytes_begin(), Bytes.size()});
  return formatv("{0:x-16}{1:x-16}", Hash.high64, Hash.low64);
}

std::string digestFile(const Twine &Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  return File ? digest((*File)->getBuffer()) : "";
}

} // namespace cuclid

#include "Driver/Files.h"
#include "Driver/Failure.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cuclid {

constexpr StringLiteral DraftMark = ".temp-stream-";

std::string joinPath(StringRef Folder, const Twine &Name) {
  if (sys::path::is_absolute(Name))
    return Name.str();
  SmallString<256> Path(Folder);
  sys::path::append(Path, Name);
  return Path.str().str();
}

std::string resolvePath(StringRef Folder, StringRef Name) {
  const std::string Joined = joinPath(Folder, Name);
  SmallString<256> Path;
  for (StringRef Part :
       make_range(sys::path::begin(Joined), sys::path::end(Joined))) {
    if (SmallString<256> Real; Part == ".." && sys::fs::is_symlink_file(Path) &&
                               !sys::fs::real_path(Path, Real))
      Path = Real;
    sys::path::append(Path, Part);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  }
  return std::string(Path);
}

std::string absolutePath(StringRef Name) {
  SmallString<256> Here;
  return sys::fs::current_path(Here) ? Name.str() : resolvePath(Here, Name);
}

Expected<std::string> readFile(const Twine &Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return failure("cannot read '" + Path + "': " + File.getError().message());
  return (*File)->getBuffer().str();
}

static Error cannotWrite(StringRef Path, std::error_code Code) {
  return Code ? failure("cannot write '" + Path + "': " + Code.message())
              : Error::success();
}

/// A stream whose error nobody has cleared ends the program.
static Error writeThrough(raw_fd_ostream &OS, StringRef Path,
                          function_ref<Error(raw_ostream &)> Write) {
  Error Result = Write(OS);
  OS.flush();
  Result = joinErrors(std::move(Result), cannotWrite(Path, OS.error()));
  OS.clear_error();
  return Result;
}

Error streamFile(StringRef Path, function_ref<Error(raw_ostream &)> Write) {
  if (Path == "-")
    return writeThrough(outs(), Path, Write);
  // A device or a pipe is written to, and never replaced.
  if (bool IsOther = false; !sys::fs::is_other(Path, IsOther) && IsOther) {
    std::error_code Code;
    raw_fd_ostream OS(Path, Code);
    return Code ? cannotWrite(Path, Code) : writeThrough(OS, Path, Write);
  }
  auto Draft = sys::fs::TempFile::create(Path + DraftMark + "%%%%%%");
  if (!Draft)
    return cannotWrite(Path, errorToErrorCode(Draft.takeError()));
  raw_fd_ostream OS(Draft->FD, /*shouldClose=*/false);
  if (Error E = writeThrough(OS, Path, Write))
    return joinErrors(std::move(E), Draft->discard());
  return cannotWrite(Path, errorToErrorCode(Draft->keep(Path)));
}

Error writeFile(StringRef Path, StringRef Text) {
  return streamFile(Path, [&](raw_ostream &OS) {
    OS << Text;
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

std::string versionOfFile(const Twine &Path) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return "";
  return formatv("{0} {1}", Status.getSize(),
                 Status.getLastModificationTime().time_since_epoch().count());
}

bool changedSince(sys::TimePoint<> Start, const Strings &Files) {
  return any_of(Files, [&](StringRef File) {
    sys::fs::file_status Status;
    return sys::fs::status(File, Status) ||
           (Status.getLastModificationTime() >= Start &&
            Status.getLastModificationTime() <=
                std::chrono::system_clock::now());
  });
}

void removeDrafts(StringRef Path) {
  const StringRef Folder = sys::path::parent_path(Path);
  for (const std::string &Name : listFolder(Folder))
    if (Name.starts_with((sys::path::filename(Path) + DraftMark).str()))
      std::ignore = sys::fs::remove(joinPath(Folder, Name));
}

} // namespace cuclid

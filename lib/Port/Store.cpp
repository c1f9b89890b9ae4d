#include "Port/Store.h"
#include "Driver/Failure.h"
#include "Port/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

using namespace llvm;
namespace fs = sys::fs;

namespace cuclid {

FolderLock::~FolderLock() {
  if (Descriptor >= 0)
    close(Descriptor);
}

Error FolderLock::acquire(StringRef Folder) {
  if (Error E = makeFolder(Folder))
    return E;
  Descriptor = open(Folder.str().c_str(), O_RDONLY | O_CLOEXEC);
  if (Descriptor < 0 || flock(Descriptor, LOCK_EX))
    return createFileError(Folder, errnoAsErrorCode());
  return Error::success();
}

/// In the journal, stands for no file.
static const std::string NoFile(32, '0');

static std::string orNoFile(StringRef Digest) {
  return Digest.empty() ? NoFile : Digest.str();
}

bool Store::hasUnfinishedUpdate() const {
  return fs::exists(own("pending/journal"));
}

Error Store::openForWriting() {
  if (Error E = Lock.acquire(own("")))
    return E;
  // Only a release that knows the format may touch the tree.
  if (Error E = readManifest(own("manifest")).takeError())
    return E;
  if (hasUnfinishedUpdate())
    if (Error E = finish())
      return E;
  if (std::error_code Code = fs::remove_directories(own("pending")))
    return createFileError(own("pending"), Code);
  return joinErrors(makeFolder(own("pending")), makeFolder(own("base")));
}

bool Store::hasBase(const Generated &Row) const {
  return fs::exists(own("base/" + Row.Digest));
}

Error Store::keepBase(const Generated &Row, StringRef Text) const {
  SmallVector<uint8_t, 0> Packed;
  compression::zlib::compress(arrayRefFromStringRef(Text), Packed,
                              compression::zlib::BestSpeedCompression);
  return writeFile(own("base/" + Row.Digest), toStringRef(Packed));
}

std::optional<std::string> Store::base(const Generated &Row) const {
  // zlib cannot shrink text by more than this factor.
  constexpr uint64_t MaxRatio = 1040;
  const auto Packed = expectedToOptional(readFile(own("base/" + Row.Digest)));
  SmallVector<uint8_t, 0> Text;
  if (!Packed || Row.Size > MaxRatio * Packed->size() ||
      errorToBool(compression::zlib::decompress(arrayRefFromStringRef(*Packed),
                                                Text, Row.Size)) ||
      digest(toStringRef(Text)) != Row.Digest)
    return std::nullopt;
  return toStringRef(Text).str();
}

Error Store::write(const std::string &Path, StringRef Now, StringRef Text,
                   bool IsExecutable) {
  const std::string Folder = sys::path::parent_path(inTree(Path)).str();
  if (!isWithin(realFolder(Folder), realFolder(Root)))
    return failure("'" + Folder + "' leads out of the tree",
                   "replace the link with a folder");
  if (fs::is_directory(inTree(Path)))
    return failure("'" + inTree(Path) + "' is a folder",
                   "move it away: the tree needs a file of that name");
  const size_t Number = Journal.size() + 1;
  const std::string Pending = own("pending/" + Twine(Number));
  if (Error E = writeFile(Pending, Text))
    return E;
  Journal[Path] = {orNoFile(Now), Number};
  ErrorOr<fs::perms> Mode = fs::getPermissions(inTree(Path));
  if (!Mode)
    Mode = IsExecutable ? *fs::getPermissions(Pending) | fs::all_exe
                        : *fs::getPermissions(Pending);
  if (std::error_code Code = fs::setPermissions(Pending, *Mode))
    return createFileError(Pending, Code);
  return Error::success();
}

void Store::remove(const std::string &Path, StringRef Now) {
  Journal.try_emplace(Path, Generated{orNoFile(Now)});
}

Expected<std::string> Store::showConflict(const std::string &Path,
                                          StringRef Text) {
  const std::string Copy = own("conflicts/" + Path);
  Conflicts[Path] = {digest(Text), Text.size()};
  if (Error E = makeFolder(sys::path::parent_path(Copy)))
    return E;
  if (Error E = writeFile(own("conflicts/.manifest"), manifestText(Conflicts)))
    return E;
  if (Error E = writeFile(Copy, Text))
    return E;
  return Copy;
}

Error Store::clearConflicts() const {
  Manifest Shown;
  if (Error E = readManifest(own("conflicts/.manifest")).moveInto(Shown))
    return E;
  for (const auto &[Path, Row] : Shown) {
    const std::string Copy = own("conflicts/" + Path), Now = digestFile(Copy);
    if (!Now.empty() && Now != Row.Digest && Now != digestFile(inTree(Path)))
      return failure("'" + Copy + "' was edited, but is only a copy",
                     "move it to '" + inTree(Path) + "', or delete it");
  }
  std::ignore = fs::remove_directories(own("conflicts"));
  return Error::success();
}

Error Store::commit(const Manifest &Files) {
  const std::string Text = manifestText(Files);
  if (Journal.empty() && digestFile(own("manifest")) == digest(Text))
    return Error::success();
  if (Error E = writeFile(own("pending/manifest"), Text))
    return E;
  if (Error E = writeFile(own("pending/journal"), manifestText(Journal)))
    return E;
  return finish();
}

static Error moveInto(StringRef From, StringRef To) {
  if (Error E = makeFolder(sys::path::parent_path(To)))
    return E;
  if (std::error_code Code = fs::rename(From, To))
    return failure("cannot write '" + To + "': " + Code.message());
  return Error::success();
}

static Error removeWithFolders(StringRef Root, StringRef Path) {
  if (std::error_code Code = fs::remove(joinPath(Root, Path)))
    return createFileError(joinPath(Root, Path), Code);
  do
    Path = sys::path::parent_path(Path);
  while (!Path.empty() && !rmdir(joinPath(Root, Path).c_str()));
  return Error::success();
}

Error Store::finish() const {
  Manifest Steps, Before, After;
  if (Error E = joinErrors(
          readManifest(own("pending/journal")).moveInto(Steps),
          joinErrors(readManifest(own("manifest")).moveInto(Before),
                     readManifest(own("pending/manifest")).moveInto(After))))
    return E;
  // A file that was edited since the journal was written keeps its old row, so
  // the next run merges it. Nothing is removed then, as its edit may have been
  // on the way to that file.
  bool IsOvertaken = false;
  for (bool Removes : {false, true})
    for (const auto &[Path, Step] : Steps) {
      const std::string Pending = own("pending/" + Twine(Step.Size));
      if (Removes != (Step.Size == 0) ||
          !fs::exists(Removes ? inTree(Path) : Pending))
        continue;
      if (orNoFile(digestFile(inTree(Path))) == Step.Digest &&
          !(Removes && IsOvertaken)) {
        if (Error E = Removes ? removeWithFolders(Root, Path)
                              : moveInto(Pending, inTree(Path)))
          return E;
        continue;
      }
      IsOvertaken = true;
      After.erase(Path);
      After.insert(Before.extract(Path));
    }
  if (Error E = writeFile(own("manifest"), manifestText(After)))
    return E;
  if (std::error_code Code = fs::remove(own("pending/journal")))
    return createFileError(own("pending/journal"), Code);
  return Error::success();
}

void Store::tidy() const {
  std::optional<Manifest> Files =
      expectedToOptional(readManifest(own("manifest")));
  if (!Files || hasUnfinishedUpdate())
    return;
  // What is left behind does no harm, and the next run tries again.
  StringSet<> Needed;
  for (const Generated &Row : make_second_range(*Files))
    Needed.insert(Row.Digest);
  for (const std::string &Name : listFolder(own("base")))
    if (!Needed.contains(Name))
      std::ignore = fs::remove(own("base/" + Name));
  removeDrafts(own("manifest"));
  std::ignore = fs::remove_directories(own("pending"));
}

} // namespace cuclid

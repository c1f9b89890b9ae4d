#include "Driver/OutputFolder.h"
#include "Driver/Failure.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

constexpr StringLiteral RecordDir = ".cuclid";
constexpr StringLiteral RecordSuffix = ".files";

namespace {
/// One line of an owner's record: "DIGEST PATH".
struct Written {
  std::string Owner;
  std::string Digest;
  std::string Path;
};
} // namespace

/// File contents by their path in the folder.
using Contents = std::map<std::string, std::string>;

static std::vector<Written> readRecords(StringRef Root) {
  std::vector<Written> All;
  std::string Folder = joinPath(Root, RecordDir);
  for (StringRef Name : listFolder(Folder)) {
    auto File = MemoryBuffer::getFile(joinPath(Folder, Name));
    if (!File || !Name.consume_back(RecordSuffix))
      continue;
    for (StringRef Line : split((*File)->getBuffer().rtrim('\n'), '\n')) {
      auto [Digest, Path] = Line.split(' ');
      if (sys::path::is_relative(Path) && !is_contained(split(Path, '/'), ".."))
        All.push_back({Name.str(), Digest.str(), Path.str()});
    }
  }
  return All;
}

static bool isAmong(StringRef Path, ArrayRef<std::string> Files) {
  return any_of(Files,
                [&](StringRef F) { return sys::fs::equivalent(Path, F); });
}

/// Writes all the files aside before it moves any into place.
static Error writeTogether(StringRef Root, const Contents &Files) {
  std::vector<std::pair<sys::fs::TempFile, std::string>> Pending;
  scope_exit Discard([&] {
    for (auto &[Temp, Path] : Pending)
      consumeError(Temp.discard());
  });
  for (const auto &[Name, Text] : Files) {
    std::string Path = joinPath(Root, Name);
    if (digestFile(Path) == digest(Text))
      continue; // Keeps its date, so that builds do not redo it.
    if (Error E = makeFolder(sys::path::parent_path(Path)))
      return E;
    auto Temp = sys::fs::TempFile::create(Path + ".%%%%%%");
    if (!Temp)
      return createFileError(Path, Temp.takeError());
    raw_fd_ostream OS(Temp->FD, /*shouldClose=*/false, /*unbuffered=*/true);
    Pending.emplace_back(std::move(*Temp), Path);
    OS << Text;
    if (std::error_code Code = OS.error()) {
      OS.clear_error();
      return createFileError(Path, Code);
    }
  }
  for (; !Pending.empty(); Pending.pop_back())
    if (auto &[Temp, Path] = Pending.back(); Error E = Temp.keep(Path))
      return createFileError(Path, std::move(E));
  return Error::success();
}

void OutputFolder::add(StringRef Owner, std::vector<HostCode::File> Files) {
  Planned[Owner.str()] = std::move(Files);
}

Error OutputFolder::commit(ArrayRef<std::string> Sources, bool Force) {
  std::vector<Written> Earlier = readRecords(Root);
  auto CheckExpendable = [&](StringRef Name) -> Error {
    std::string Path = joinPath(Root, Name), Now = digestFile(Path);
    if (!sys::fs::exists(Path))
      return Error::success();
    if (isAmong(Path, Sources) || sys::fs::is_directory(Path))
      return failure("the output would replace '" + Path + "'",
                     "choose another folder with -o");
    if (Force || any_of(Earlier, [&](const Written &W) {
          return W.Path == Name && W.Digest == Now;
        }))
      return Error::success();
    return failure("'" + Path + "' was edited, or is not from Cuclid",
                   "move it away, choose another folder with -o, or give it "
                   "up with --force");
  };

  Contents Files, Records;
  Error Obstacles = Error::success();
  auto Note = [&](Error E) {
    Obstacles = joinErrors(std::move(Obstacles), std::move(E));
  };
  for (const auto &[Owner, Owned] : Planned) {
    std::string &Record = Records[joinPath(RecordDir, Owner + RecordSuffix)];
    for (const auto &[Name, Text] : Owned) {
      Record += digest(Text) + ' ' + Name + '\n';
      auto [Entry, IsNew] = Files.try_emplace(Name, Text);
      if (Entry->second != Text)
        Note(failure("two different outputs are named '" + Name + "'",
                     "translate each file into a folder of its own"));
      else if (IsNew && digestFile(joinPath(Root, Name)) != digest(Text))
        Note(CheckExpendable(Name));
    }
  }

  Strings Stale;
  for (const Written &Old : Earlier)
    if (!Files.contains(Old.Path) && none_of(Earlier, [&](const Written &W) {
          return W.Path == Old.Path && !Planned.contains(W.Owner);
        })) {
      Note(CheckExpendable(Old.Path));
      Stale.push_back(joinPath(Root, Old.Path));
    }
  if (Obstacles)
    return Obstacles;

  Files.merge(Records);
  if (Error E = writeTogether(Root, Files))
    return E;
  for (const std::string &Path : Stale)
    if (std::error_code Code = sys::fs::remove(Path))
      return createFileError(Path, Code);
  return Error::success();
}

} // namespace cuclid

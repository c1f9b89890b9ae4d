#include "Support/Diagnostics.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include <mutex>

using namespace llvm;

namespace cuclid {

static StringRef internPath(StringRef Path) {
  static std::mutex Lock;
  static StringSet<> Paths;
  std::scoped_lock Guard(Lock);
  return Paths.insert(Path).first->getKey();
}

Loc::Loc(StringRef File, unsigned Line, unsigned Column)
    : File(internPath(File)), Line(Line), Column(Column) {}

static constexpr StringRef DiagNames[] = {
#define DIAG(Id, Level, Message, Hint) #Id,
#include "Support/Diagnostics.def"
#undef DIAG
};

StringRef diagName(Diag Id) { return DiagNames[static_cast<size_t>(Id)]; }

std::optional<Diag> diagNamed(StringRef Name) {
  const StringRef *Found = find(DiagNames, Name);
  if (Found == std::end(DiagNames))
    return std::nullopt;
  return static_cast<Diag>(Found - DiagNames);
}

StringRef severityName(Severity Level) {
  static constexpr StringRef Names[] = {"error", "warning", "remark", "note"};
  return Names[static_cast<size_t>(Level)];
}

void forEachWithNotes(
    ArrayRef<Diagnostic> All,
    function_ref<void(const Diagnostic &, ArrayRef<Diagnostic>)> Visit) {
  while (!All.empty()) {
    const Diagnostic &Head = All.consume_front();
    ArrayRef<Diagnostic> Notes = All.take_while(
        [](const Diagnostic &D) { return D.Level == Severity::Note; });
    All = All.drop_front(Notes.size());
    Visit(Head, Notes);
  }
}

std::string Loc::brief() const {
  return (sys::path::filename(File) + ":" + Twine(Line)).str();
}

const Diagnostics::Row &Diagnostics::row(Diag Id) {
  static constexpr Row Catalogue[] = {
#define DIAG(Id, Level, Message, Hint) {Severity::Level, Message, Hint},
#include "Support/Diagnostics.def"
#undef DIAG
  };
  return Catalogue[static_cast<size_t>(Id)];
}

void Diagnostics::add(Diagnostic D) {
  if (D.Level != Severity::Note)
    DroppingNotes = any_of(All, [&](const Diagnostic &Earlier) {
      return Earlier.Where == D.Where && Earlier.Message == D.Message;
    });
  if (DroppingNotes)
    return;
  HasErrors |= D.Level == Severity::Error;
  All.push_back(std::move(D));
}

void Diagnostics::print(raw_ostream &OS, bool WithRemarks) const {
  static constexpr SourceMgr::DiagKind Kinds[] = {
      SourceMgr::DK_Error, SourceMgr::DK_Warning, SourceMgr::DK_Remark,
      SourceMgr::DK_Note};
  SourceMgr Sources;
  StringMap<unsigned> Buffers;
  auto Find = [&](Loc Where) {
    auto [Entry, IsNew] = Buffers.try_emplace(Where.File);
    if (IsNew)
      if (auto File = MemoryBuffer::getFile(Where.File))
        Entry->second = Sources.AddNewSourceBuffer(std::move(*File), SMLoc());
    return Entry->second ? Sources.FindLocForLineAndColumn(
                               Entry->second, Where.Line, Where.Column)
                         : SMLoc();
  };

  bool Hidden = false;
  for (const Diagnostic &D : All) {
    if (D.Level != Severity::Note)
      Hidden = D.Level == Severity::Remark && !WithRemarks;
    if (Hidden)
      continue;
    SourceMgr::DiagKind Kind = Kinds[static_cast<size_t>(D.Level)];
    if (!D.Where)
      SMDiagnostic(D.Where.File.empty() ? "cuclid" : D.Where.File, Kind,
                   D.Message)
          .print(nullptr, OS);
    else if (SMLoc At = Find(D.Where); At.isValid())
      Sources.PrintMessage(OS, At, Kind, D.Message);
    else
      SMDiagnostic(
          formatv("{0}:{1}:{2}", D.Where.File, D.Where.Line, D.Where.Column)
              .str(),
          Kind, D.Message)
          .print(nullptr, OS);
    if (!D.Hint.empty())
      OS << "  hint: " << D.Hint << '\n';
  }
}

} // namespace cuclid

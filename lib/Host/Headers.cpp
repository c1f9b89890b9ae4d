#include "Host/Headers.h"
#include "Frontend/Parse.h"
#include "Host/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/FileManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace clang;
namespace path = llvm::sys::path;

namespace cuclid {
namespace {

using Include = Transcript::Include;

class Copier {
public:
  Copier(const ParsedUnit &Unit, TextEdits Edits, const HostOptions &Options)
      : Unit(Unit), Sources(Unit.AST.getSourceManager()),
        Edits(std::move(Edits)), Options(Options) {}

  EditedFiles run();

private:
  FileID includer(const Include &I) const {
    return Sources.getFileID(Sources.getExpansionLoc(I.NameRange.getBegin()));
  }
  FileID included(const Include &I) const {
    return I.Entered.isValid() ? I.Entered : FirstRead.lookup(I.File);
  }
  bool copy(FileID File);
  bool wouldGoAstray(const Include &I) const;
  std::string newName(const Include &I) const;
  std::string text(FileID File) const;

  const ParsedUnit &Unit;
  const SourceManager &Sources;
  TextEdits Edits;
  const HostOptions &Options;
  llvm::DenseMap<const FileEntry *, FileID> FirstRead;
  /// A file that is read twice may need two different copies.
  std::map<FileID, std::string> Copies;
  llvm::StringSet<> Taken;
};

} // namespace

/// Returns whether the file was not yet to be copied.
bool Copier::copy(FileID File) {
  OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  if (!Entry || Copies.contains(File))
    return false;
  StringRef Base = path::filename(Entry->getName());
  std::string Name = llvm::formatv("{0}.{1}", Options.Stem, Base);
  for (unsigned Count = 2; !Taken.insert(Name).second; ++Count)
    Name = llvm::formatv("{0}.{1}.{2}", Options.Stem, Count, Base);
  Copies[File] = Name;
  return true;
}

/// Would the host compiler find another file than we did, or none? It looks
/// beside the includer, wherever that now is, and then beside the source.
bool Copier::wouldGoAstray(const Include &I) const {
  OptionalFileEntryRef From = Sources.getFileEntryRefForID(includer(I));
  if (I.IsAngled || !From || path::is_absolute(I.Name))
    return false;
  auto Look = [&](StringRef Folder) {
    SmallString<256> Path(Folder);
    path::append(Path, I.Name);
    return Sources.getFileManager().getOptionalFileRef(Path);
  };
  StringRef Home = From->getDir().getName();
  for (StringRef Folder :
       {Copies.contains(includer(I)) ? StringRef(Options.OutputDir) : Home,
        path::parent_path(Unit.Request.Path)})
    if (OptionalFileEntryRef Found = Look(Folder))
      return Found->getUniqueID() != I.File.getUniqueID();
  return Look(Home).has_value();
}

std::string Copier::newName(const Include &I) const {
  if (auto Copy = Copies.find(included(I)); Copy != Copies.end())
    return '"' + Copy->second + '"';
  SmallString<256> Path = I.File.getName();
  Sources.getFileManager().makeAbsolutePath(Path);
  path::remove_dots(Path);
  return '"' + std::string(Path) + '"';
}

std::string Copier::text(FileID File) const {
  const SourceLocation Start = Sources.getLocForStartOfFile(File);
  StringRef Name = Sources.getFilename(Start);
  if (File != Sources.getMainFileID())
    Name = path::remove_leading_dotslash(Name);
  return llvm::formatv(
      "{0}#line 1 {1}\n{2}",
      Sources.isInSystemHeader(Start) ? "#pragma GCC system_header\n" : "",
      quoted(Name), Edits.result(File));
}

EditedFiles Copier::run() {
  const std::vector<Include> &Includes = Unit.Preprocessed.Includes;
  for (const Include &I : Includes)
    if (I.Entered.isValid())
      FirstRead.try_emplace(I.File, I.Entered);
  auto Changes = [&](const Include &I) {
    return Copies.contains(included(I)) || wouldGoAstray(I);
  };

  const FileID Main = Sources.getMainFileID();
  Copies[Main] = Options.Stem + ".cpp";
  for (FileID File : Edits.changedFiles())
    copy(File);
  for (bool Grew = true; std::exchange(Grew, false);)
    for (const Include &I : llvm::reverse(Includes))
      if (Changes(I))
        Grew |= copy(includer(I));

  EditedFiles Result;
  for (const Include &I : Includes) {
    if (!Sources.getFileEntryRefForID(includer(I))) {
      if (llvm::is_contained(Unit.Request.Opts.PreIncludes, I.Name))
        Result.Source += "#include " + newName(I) + "\n";
    } else if (Changes(I)) {
      CharSourceRange Name = I.NameRange;
      if (Name.getBegin().isMacroID())
        Name = Lexer::getAsCharRange(Sources.getExpansionRange(Name.getBegin()),
                                     Sources, Unit.AST.getLangOpts());
      Edits.replace(Name, newName(I));
    }
  }
  Result.Source += text(Main);
  for (const auto &[File, Name] : Copies)
    if (File != Main)
      Result.Headers.push_back({Name, text(File)});
  return Result;
}

EditedFiles copyEditedFiles(const ParsedUnit &Unit, TextEdits Edits,
                            const HostOptions &Options) {
  return Copier(Unit, std::move(Edits), Options).run();
}

} // namespace cuclid

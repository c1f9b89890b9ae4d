#include "Host/Readings.h"
#include "Host/Editor.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuclid {

/// Looks for `main(...) {` outside all braces.
static bool definesMain(ArrayRef<Token> Tokens) {
  int Depth = 0;
  bool InHead = false;
  for (auto [T, Next] : llvm::zip(Tokens, llvm::drop_begin(Tokens))) {
    if (InHead && T.is(tok::l_brace))
      return true;
    InHead &= T.isNot(tok::semi);
    InHead |= Depth == 0 && T.is(tok::identifier) && Next.is(tok::l_paren) &&
              T.getIdentifierInfo()->isStr("main");
    Depth += int(T.is(tok::l_brace)) - int(T.is(tok::r_brace));
  }
  return false;
}

Readings readingsOf(const Preprocessor &PP, const Transcript &Read,
                    const TextEdits *Edits) {
  const SourceManager &Sources = PP.getSourceManager();
  Readings All{.Sought = Read.Sought, .DefinesMain = definesMain(Read.Tokens)};
  llvm::DenseMap<FileID, size_t> Places;
  auto Start = [&](FileID File) {
    const SourceLocation Top = Sources.getLocForStartOfFile(File);
    Places[File] = All.Files.size();
    All.Files.push_back(
        {Sources.getFilename(Top).str(), "", Sources.isInSystemHeader(Top),
         Edits ? Edits->edits(File) : std::vector<Reading::Edit>()});
  };
  Start(Sources.getMainFileID());
  for (const Transcript::Include &I : Read.Includes)
    if (I.Entered.isValid())
      Start(I.Entered);

  auto Add = [&](CharSourceRange Name, Reading::Include Made) {
    if (Name.getBegin().isMacroID())
      Name = Lexer::getAsCharRange(Sources.getExpansionRange(Name.getBegin()),
                                   Sources, PP.getLangOpts());
    auto [File, Begin] = Sources.getDecomposedLoc(Name.getBegin());
    Made.At = {Begin, Sources.getFileOffset(Name.getEnd())};
    (Places.contains(File) ? All.Files[Places[File]].Includes : All.Forced)
        .push_back(std::move(Made));
  };
  for (const Transcript::Include &I : Read.Includes)
    Add(I.NameRange, {{}, I.Name, I.IsAngled, I.File.getName().str()});
  for (const auto &[Range, Name] : Read.Missing)
    Add(Range, {{}, Name});

  for (SourceRange Range : Read.Skipped)
    if (auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
        Places.contains(File))
      All.Files[Places[File]].Skipped.push_back(
          {Begin, Sources.getFileOffset(Range.getEnd())});
  return All;
}

} // namespace cuclid

#include "Host/Editor.h"
#include "Host/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/TokenConcatenation.h"
#include <set>

using namespace clang;

namespace cuclid {

Editor::Editor(const ParsedUnit &Unit, Diagnostics &Diags)
    : Unit(Unit), Sources(Unit.AST.getSourceManager()),
      Tokens(Unit.Preprocessed.Tokens), Diags(Diags), Result(Sources) {}

unsigned Editor::index(SourceLocation Where) const {
  // Most of the tokens are the standard library's, and come first. Only as many
  // as it takes are indexed.
  auto Found = Indices.find(Where);
  if (Found != Indices.end())
    return Found->second;
  while (Unindexed != 0) {
    SourceLocation Next = Tokens[--Unindexed].getLocation();
    Indices.try_emplace(Next, Unindexed);
    if (Next == Where)
      return Unindexed;
  }
  Diags.report(locate(Sources, Where), Diag::CannotRewrite);
  return 1;
}

TokenRange Editor::range(SourceRange Range) const {
  return {index(Range.getBegin()), index(Range.getEnd())};
}

/// A token that no macro made counts as a use of its own.
bool Editor::startsUse(unsigned Index) const {
  return Index == 0 || Index == Tokens.size() ||
         Sources.getExpansionLoc(Tokens[Index].getLocation()) !=
             Sources.getExpansionLoc(Tokens[Index - 1].getLocation());
}

TokenRange Editor::useAround(unsigned Index) const {
  // One use may make thousands of kernels and launches.
  if (Index >= LastUse.First && Index <= LastUse.Last)
    return LastUse;
  LastUse = {Index, Index};
  while (!startsUse(LastUse.First))
    --LastUse.First;
  while (!endsUse(LastUse.Last))
    ++LastUse.Last;
  return LastUse;
}

static CharSourceRange characters(const ParsedUnit &Unit, SourceLocation First,
                                  SourceLocation Last) {
  return CharSourceRange::getCharRange(
      First, Lexer::getLocForEndOfToken(Last, 0, Unit.AST.getSourceManager(),
                                        Unit.AST.getLangOpts()));
}

CharSourceRange Editor::inFile(TokenRange Range) const {
  return characters(
      Unit, Sources.getExpansionLoc(Tokens[Range.First].getLocation()),
      Sources.getExpansionRange(Tokens[Range.Last].getLocation()).getEnd());
}

std::string Editor::text(TokenRange Range) const {
  return startsUse(Range.First) && endsUse(Range.Last)
             ? oneLine(Unit, inFile(Range))
             : print(Range);
}

void Editor::insertBefore(unsigned Index, std::string Text) {
  Edits.push_back({{Edit::Before, {Index, Index}, std::move(Text)}});
}

void Editor::insertAfter(unsigned Index, std::string Text) {
  Edits.push_back({{Edit::After, {Index, Index}, std::move(Text)}});
}

void Editor::replace(TokenRange Range, std::string Text) {
  Edits.push_back({{Edit::Instead, Range, std::move(Text)}});
}

/// The text of an argument that `#` makes a string of must stay as it is.
bool Editor::stringifies(TokenRange Use) const {
  return llvm::any_of(
      Tokens.slice(Use.First, Use.Last - Use.First + 1), [&](const Token &T) {
        return T.is(tok::string_literal) &&
               Sources.isWrittenInScratchSpace(
                   Sources.getSpellingLoc(T.getLocation())) &&
               StringRef(T.getLiteralData(), T.getLength()).contains("<<<");
      });
}

/// The token of \p Level that \p Where came from: itself, the parameter that it
/// replaced, or the first or last token of the macro use that made it.
static SourceLocation origin(const SourceManager &Sources, SourceLocation Where,
                             FileID Level, bool IsLast) {
  while (Where.isMacroID() && Sources.getFileID(Where) != Level) {
    CharSourceRange Use = Sources.getImmediateExpansionRange(Where);
    Where = IsLast ? Use.getEnd() : Use.getBegin();
  }
  return Sources.getFileID(Where) == Level ? Where : SourceLocation();
}

std::vector<CharSourceRange>
Editor::spellingInMacro(unsigned Anchor, ArrayRef<TokenRange> Pieces) const {
  SourceLocation Spelt = Tokens[Anchor].getLocation();
  if (Spelt.isFileID() || stringifies(useAround(Anchor)))
    return {};

  // The uses of parameters that the anchor was passed through.
  SmallVector<SourceLocation> Path;
  for (SourceLocation Parameter; Sources.isMacroArgExpansion(Spelt, &Parameter);
       Spelt = Sources.getImmediateSpellingLoc(Spelt))
    Path.push_back(Parameter);
  const FileID Level = Sources.getFileID(Spelt);
  auto Find = [&](unsigned Index, bool IsLast) {
    if (Index >= Tokens.size())
      return SourceLocation();
    SourceLocation Where = Tokens[Index].getLocation();
    for (SourceLocation Step : Path) {
      SourceLocation Parameter;
      if (!Sources.isMacroArgExpansion(Where, &Parameter) || Parameter != Step)
        return SourceLocation();
      Where = Sources.getImmediateSpellingLoc(Where);
    }
    return origin(Sources, Where, Level, IsLast);
  };

  std::vector<CharSourceRange> Ranges;
  for (TokenRange Piece : Pieces) {
    SourceLocation First = Find(Piece.First, false);
    SourceLocation Last = Find(Piece.Last, true);
    if (First.isInvalid() || Last.isInvalid() ||
        First == Find(Piece.First - 1, false) ||
        Last == Find(Piece.Last + 1, true))
      return {};
    First = Sources.getSpellingLoc(First);
    // A macro from the command line has no definition to edit.
    if (!Sources.getFileEntryRefForID(Sources.getFileID(First)))
      return {};
    Ranges.push_back(characters(Unit, First, Sources.getSpellingLoc(Last)));
  }
  return Ranges;
}

void Editor::editInMacro(Edit Change, CharSourceRange Spelling,
                         std::string Text) {
  Edits.push_back({std::move(Change), /*IsInMacro=*/true});
  Result.replace(Spelling, std::move(Text), /*IsInMacro=*/true);
}

/// The length of the attribute that one of CUDA's keywords became, if \p Rest
/// starts with one.
static unsigned cudaAttributeLength(ArrayRef<Token> Rest) {
  static constexpr StringRef Names[] = {"host",    "device",   "global",
                                        "shared",  "constant", "launch_bounds",
                                        "annotate"};
  if (Rest.front().is(tok::kw___noinline__))
    return 1;
  if (Rest.size() < 4 || Rest[0].isNot(tok::kw___attribute) ||
      Rest[3].isNot(tok::identifier) ||
      !llvm::is_contained(Names, Rest[3].getIdentifierInfo()->getName()))
    return 0;
  unsigned Length = 1;
  int Depth = 0;
  do {
    Depth +=
        int(Rest[Length].is(tok::l_paren)) - int(Rest[Length].is(tok::r_paren));
    ++Length;
  } while (Depth != 0);
  return Length;
}

std::string Editor::print(TokenRange Range) const {
  const TokenConcatenation Pasting(Unit.PP);
  std::string Text;
  unsigned HiddenUntil = 0;
  for (unsigned I = Range.First; I <= Range.Last; ++I) {
    const Token &T = Tokens[I];
    const Mark M = Marks.lookup(I);
    if (unsigned Length = cudaAttributeLength(Tokens.drop_front(I)))
      HiddenUntil = I + Length;
    std::string Word = M.Before;
    if (!M.IsRemoved && I >= HiddenUntil) {
      auto [Begin, End] = Unit.Preprocessed.Pragmas.equal_range(I);
      for (const auto &Pragma : llvm::make_range(Begin, End))
        Text += " _Pragma(" + quoted(Pragma.second) + ") ";
      Word += Unit.PP.getSpelling(T);
      if (T.isExpandDisabled() && I != Range.Last &&
          Tokens[I + 1].is(tok::l_paren))
        Word += " CUCLID_NO_EXPANSION";
    }
    Word += M.After;
    if (!Word.empty() && !Text.empty() &&
        (T.hasLeadingSpace() || T.isAtStartOfLine() || I == HiddenUntil ||
         Pasting.AvoidConcat(Tokens[I - 2], Tokens[I - 1], T)))
      Text += ' ';
    Text += Word;
  }
  return Text;
}

/// Splits an edit between the uses that are written out and the file's text.
void Editor::place(const Pending &Change) {
  auto [First, Last] = Change.Tokens;
  std::string Text = Change.Text;
  auto OpenedAround = [&](unsigned Index) -> const TokenRange * {
    auto Next = Opened.upper_bound(Index);
    if (Next == Opened.begin())
      return nullptr;
    const TokenRange &Use = std::prev(Next)->second;
    return Use.Last < Index ? nullptr : &Use;
  };
  if (const TokenRange *Use = OpenedAround(First)) {
    Mark &M = Marks[First];
    (Change.How == Edit::After ? M.After : M.Before) += std::exchange(Text, "");
    if (Change.How != Edit::Instead)
      return;
    for (; First <= std::min(Last, Use->Last); ++First)
      Marks[First].IsRemoved = true;
  }
  if (const TokenRange *Use = OpenedAround(Last))
    for (; Last >= std::max(First, Use->First); --Last)
      Marks[Last].IsRemoved = true;
  if (First > Last || Change.IsInMacro)
    return;

  CharSourceRange Range = inFile({First, Last});
  if (!Sources.isWrittenInSameFile(Range.getBegin(), Range.getEnd()))
    Diags.report(locate(Sources, Range.getBegin()), Diag::CannotRewrite);
  else if (Change.How == Edit::Before)
    Range.setEnd(Range.getBegin());
  else if (Change.How == Edit::After)
    Range.setBegin(Range.getEnd());
  Result.replace(Range, std::move(Text));
}

TextEdits Editor::finish() {
  auto Open = [&](unsigned Index) {
    TokenRange Use = useAround(Index);
    Opened.try_emplace(Use.First, Use);
  };
  for (const Pending &Change : Edits) {
    if (Change.IsInMacro)
      continue;
    if (Change.How != Edit::After && !startsUse(Change.Tokens.First))
      Open(Change.Tokens.First);
    if (Change.How != Edit::Before && !endsUse(Change.Tokens.Last))
      Open(Change.Tokens.Last);
  }
  // The declarators of one declaration ask for the same edit to its start.
  std::set<std::tuple<unsigned, Edit::Placing, StringRef>> Made;
  for (const Pending &Change : Edits)
    if (Made.emplace(Change.Tokens.First, Change.How, Change.Text).second)
      place(Change);
  for (TokenRange Use : llvm::make_second_range(Opened))
    Result.replace(inFile(Use), print(Use));
  return std::move(Result);
}

} // namespace cuclid

#include "Host/Editor.h"
#include "Host/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuclid {

std::vector<RawToken> rawTokens(StringRef Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = Language.CUDA = true;
  // The lexer needs a null at the end.
  const std::string Copy = Text.str();
  const char *Start = Copy.c_str();
  Lexer Raw(SourceLocation(), Language, Start, Start, Start + Copy.size());
  std::vector<RawToken> Tokens;
  Token T;
  for (Raw.LexFromRawLexer(T); T.isNot(tok::eof); Raw.LexFromRawLexer(T)) {
    size_t End = Raw.getBufferLocation() - Start;
    Tokens.push_back({T.getKind(), Text.slice(End - T.getLength(), End),
                      T.isAtStartOfLine(),
                      T.hasLeadingSpace() || T.isAtStartOfLine()});
  }
  return Tokens;
}

std::string quoted(StringRef Text) {
  std::string Literal;
  llvm::raw_string_ostream OS(Literal);
  OS << '"';
  // Apart from escaping, this breaks up trigraphs.
  llvm::interleave(
      llvm::split(Text, '?'), OS,
      [&](StringRef Part) { OS.write_escaped(Part); }, "\\?");
  OS << '"';
  return Literal;
}

std::string oneLine(const ParsedUnit &Unit, CharSourceRange Range) {
  std::string Line;
  for (const RawToken &T : rawTokens(Lexer::getSourceText(
           Range, Unit.AST.getSourceManager(), Unit.AST.getLangOpts()))) {
    if (T.FollowsSpace && !Line.empty())
      Line += ' ';
    Line += T.Text.ltrim("\\\r\n");
  }
  return Line;
}

/// The directives in \p Removed that code after it may depend on.
static std::vector<StringRef> lastingDirectives(StringRef Removed) {
  const std::vector<RawToken> Tokens = rawTokens(Removed);
  std::vector<StringRef> Directives;
  bool Matters = false;
  int Depth = 0;
  for (size_t I = 1; I + 1 < Tokens.size(); ++I) {
    if (Tokens[I].Kind != tok::hash || !Tokens[I].StartsLine)
      continue;
    StringRef Name = Tokens[I + 1].Text;
    bool Opens = Name.starts_with("if");
    bool Continues = Name.starts_with("el") || Name == "endif";
    bool Defines = llvm::is_contained({"define", "undef", "line"}, Name);
    if (!Opens && !Continues && !Defines)
      continue;
    Matters |= Defines || (Continues && Depth == 0);
    Depth += int(Opens) - int(Name == "endif");
    const char *Start = Tokens[I].Text.begin();
    while (I + 1 < Tokens.size() && !Tokens[I + 1].StartsLine)
      ++I;
    Directives.emplace_back(Start, Tokens[I].Text.end() - Start);
  }
  if (!Matters && Depth == 0)
    Directives.clear();
  return Directives;
}

/// What must stay of \p Removed: its line breaks, and some directives.
static std::string remains(StringRef Removed) {
  if (!Removed.contains('\n'))
    return "";
  std::string Kept;
  auto KeepBreaks = [&](StringRef Text) {
    for (size_t At = 0; (At = Text.find('\n', At)) != StringRef::npos; ++At)
      Kept += Text.take_front(At).rtrim('\r').ends_with("\\") ? "\\\n" : "\n";
  };
  for (StringRef Directive : lastingDirectives(Removed)) {
    KeepBreaks(Removed.take_front(Directive.begin() - Removed.begin()));
    Kept += Directive;
    Removed = Removed.drop_front(Directive.end() - Removed.begin());
  }
  KeepBreaks(Removed);
  return Kept;
}

void TextEdits::replace(CharSourceRange Range, std::string Text,
                        bool IsInMacro) {
  auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  Changes[File].push_back({{Begin, Sources.getFileOffset(Range.getEnd())},
                           std::move(Text),
                           IsInMacro});
}

std::vector<FileID> TextEdits::changedFiles() const {
  auto Files = llvm::make_first_range(Changes);
  return {Files.begin(), Files.end()};
}

std::vector<Reading::Edit> TextEdits::ordered(FileID File) const {
  // At one place: insertions as they came, then the longest replacement.
  std::multimap<std::tuple<unsigned, bool, int64_t>, const Reading::Edit *> All;
  if (auto Found = Changes.find(File); Found != Changes.end())
    for (const Reading::Edit &C : Found->second)
      All.insert(
          {{C.At.Begin, C.At.End != C.At.Begin, -int64_t(C.At.End)}, &C});

  std::vector<Reading::Edit> Kept;
  for (const Reading::Edit *C : llvm::make_second_range(All))
    // Each use of a macro asks for the same change to its definition.
    if (Kept.empty() ||
        (C->At.Begin >= Kept.back().At.End &&
         (C->At != Kept.back().At || C->Text != Kept.back().Text)))
      Kept.push_back(*C);
  return Kept;
}

std::vector<Reading::Edit> TextEdits::edits(FileID File) const {
  std::vector<Reading::Edit> Edits = ordered(File);
  for (Reading::Edit &C : Edits) {
    const StringRef Removed =
        Sources.getBufferData(File).slice(C.At.Begin, C.At.End);
    const std::vector<StringRef> Directives = lastingDirectives(Removed);
    if (!Directives.empty())
      C.Text += "\n" + llvm::join(Directives, "\n") + "\n";
  }
  return Edits;
}

std::string TextEdits::result(FileID File) const {
  StringRef Source = Sources.getBufferData(File);
  std::string Text;
  size_t Done = Source.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  for (const auto &[At, New, IsInMacro] : ordered(File)) {
    Text += Source.slice(Done, At.Begin);
    Text += New + remains(Source.slice(At.Begin, At.End));
    Done = At.End;
  }
  Text += Source.substr(Done);
  return llvm::join(llvm::to_vector(llvm::split(Text, "\r\n")), "\n");
}

} // namespace cuclid

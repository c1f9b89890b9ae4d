#include "Lower/Comments.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

using namespace clang;

namespace cuclid {

using Item = Comments::Item;

/// As UTF-8, with plain line ends, and with no way to swallow the next line.
static std::string cleanText(StringRef Spelt) {
  std::string Text;
  if (llvm::json::isUTF8(Spelt))
    Text = Spelt;
  else
    llvm::convertUTF32ToUTF8String(
        llvm::to_vector_of<llvm::UTF32>(Spelt.bytes()), Text);
  llvm::erase(Text, '\r');
  Text = StringRef(Text).rtrim("\\ \t\n");
  return Text.ends_with("?\?/") ? Text + "." : Text;
}

static std::optional<Item::Form> conditional(StringRef Directive) {
  if (Directive.starts_with("if"))
    return Item::If;
  if (Directive.starts_with("el"))
    return Item::Else;
  return Directive == "endif" ? std::optional(Item::EndIf) : std::nullopt;
}

const std::vector<Item> &Comments::of(FileID File) {
  auto [Entry, IsNew] = Files.try_emplace(File);
  const SourceManager &SM = AST.getSourceManager();
  if (!IsNew || File.isInvalid() ||
      SM.isInSystemHeader(SM.getLocForStartOfFile(File)))
    return Entry->second;

  Lexer Lex(File, SM.getBufferOrFake(File), SM, AST.getLangOpts());
  Lex.SetCommentRetentionState(true);
  bool InDirective = false, AfterHash = false;
  Token Next;
  for (Lex.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Lex.LexFromRawLexer(Next)) {
    if (Next.isAtStartOfLine())
      InDirective = Next.is(tok::hash);
    std::optional<Item::Form> Kind;
    if (Next.is(tok::comment))
      Kind = InDirective ? Item::OnDirective : Item::Comment;
    else if (AfterHash && Next.is(tok::raw_identifier))
      Kind = conditional(Next.getRawIdentifier());
    AfterHash = Next.isAtStartOfLine() && InDirective;
    if (!Kind)
      continue;
    unsigned Offset = SM.getFileOffset(Next.getLocation());
    StringRef Spelt = SM.getBufferData(File).substr(Offset, Next.getLength());
    unsigned Line = SM.getLineNumber(File, Offset);
    Entry->second.push_back({*Kind, Next.isAtStartOfLine(), Offset, Line,
                             Line + static_cast<unsigned>(Spelt.count('\n')),
                             Next.is(tok::comment) ? cleanText(Spelt) : ""});
  }
  return Entry->second;
}

static size_t firstFrom(ArrayRef<Item> Items, unsigned Offset) {
  return llvm::partition_point(
             Items, [&](const Item &I) { return I.Offset < Offset; }) -
         Items.begin();
}

ArrayRef<Item> Comments::within(SourceRange Range) {
  const SourceManager &SM = AST.getSourceManager();
  if (!Range.getBegin().isFileID() || !Range.getEnd().isFileID())
    return {};
  auto [File, Begin] = SM.getDecomposedLoc(Range.getBegin());
  auto [EndFile, End] = SM.getDecomposedLoc(Range.getEnd());
  if (File != EndFile)
    return {};
  ArrayRef<Item> Items = of(File);
  return Items.take_front(firstFrom(Items, End))
      .drop_front(firstFrom(Items, Begin));
}

bool Comments::followsBlank(SourceLocation InFile, unsigned Line) const {
  const SourceManager &SM = AST.getSourceManager();
  if (Line < 2)
    return false;
  FileID File = SM.getFileID(SM.getExpansionLoc(InFile));
  StringRef Text = SM.getBufferData(File).substr(
      SM.getFileOffset(SM.translateLineCol(File, Line - 1, 1)));
  return Text.split('\n').first.trim().empty();
}

static std::string joined(ArrayRef<Item> Items) {
  return llvm::join(llvm::map_range(Items, std::mem_fn(&Item::Text)), "\n");
}

std::string Comments::heading() {
  const SourceManager &SM = AST.getSourceManager();
  unsigned Line = 1;
  return joined(ArrayRef(of(SM.getMainFileID())).take_while([&](const Item &I) {
    return I.Kind == Item::Comment && I.StartsLine &&
           I.Line == std::exchange(Line, I.LastLine + 1);
  }));
}

std::string Comments::above(SourceLocation Where) {
  const SourceManager &SM = AST.getSourceManager();
  auto [File, Offset] = SM.getDecomposedExpansionLoc(Where);
  ArrayRef<Item> Items = of(File);
  Items = Items.take_front(firstFrom(Items, Offset));
  if (Items.empty())
    return "";
  unsigned Line = SM.getLineNumber(File, Offset);
  Line -= followsBlank(Where, Line);
  size_t First = Items.size();
  for (; First && Items[First - 1].Kind == Item::Comment &&
         Items[First - 1].StartsLine && Items[First - 1].LastLine + 1 >= Line;
       --First)
    Line = Items[First - 1].Line;
  bool IsHeading = Line == 1 && File == SM.getMainFileID();
  return IsHeading ? "" : joined(Items.drop_front(First));
}

std::string Comments::beside(SourceLocation Where) {
  const SourceManager &SM = AST.getSourceManager();
  auto [File, Offset] = SM.getDecomposedExpansionLoc(Where);
  ArrayRef<Item> Items = of(File);
  Items = Items.drop_front(firstFrom(Items, Offset));
  return !Items.empty() && Items.front().Line == SM.getLineNumber(File, Offset)
             ? Items.front().Text
             : "";
}

std::string Comments::around(SourceLocation Where) {
  std::string Above = above(Where), Beside = beside(Where);
  return Above + (Above.empty() || Beside.empty() ? "" : "\n") + Beside;
}

} // namespace cuclid

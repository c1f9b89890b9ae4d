// Puts the author's comments back among the statements.
#include "Lower/FunctionLowering.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuclid {
using Item = Comments::Item;

/// The offset of \p Where in the file that holds the function's body, or 0.
static unsigned offsetIn(const FunctionDecl *F, SourceLocation Where) {
  const SourceManager &SM = F->getASTContext().getSourceManager();
  auto [File, Offset] = SM.getDecomposedExpansionLoc(Where);
  return File == SM.getFileID(SM.getExpansionLoc(F->getBody()->getBeginLoc()))
             ? Offset
             : 0;
}

void FunctionLowering::skipComments(SourceRange Range) {
  if (!Remarks.empty())
    Skipped.emplace_back(offsetIn(Defining, Range.getBegin()),
                         offsetIn(Defining, Range.getEnd()));
}

void FunctionLowering::commentsBefore(SourceLocation Where, ir::Block &Out) {
  if (Remarks.empty())
    return;
  unsigned End = offsetIn(Defining, Where);
  // A branch of an #if that opens and closes here holds no statement: it is not
  // the one in force, and its comments are about other code.
  SmallVector<size_t> Opened;
  while (!Remarks.empty() && Remarks.front().Offset < End) {
    const Item &Next = Remarks.consume_front();
    if (Next.Kind >= Item::Else && !Opened.empty())
      Out.resize(Opened.pop_back_val());
    if (Next.Kind == Item::If || Next.Kind == Item::Else)
      Opened.push_back(Out.size());
    if (Next.Kind != Item::Comment || llvm::any_of(Skipped, [&](auto Range) {
          return Range.first < Next.Offset && Next.Offset < Range.second;
        }))
      continue;
    ir::Stmt *Comment =
        Out.emplace_back(B.text(ir::StmtKind::Comment, Next.Text));
    Comment->BlankBefore =
        Next.StartsLine && Unit.Notes.followsBlank(Where, Next.Line);
    Comment->Where.Line = Next.Line;
  }
}

std::string FunctionLowering::commentBeside(SourceLocation Where) {
  if (Remarks.empty())
    return "";
  const SourceManager &SM = AST.getSourceManager();
  Where = SM.getExpansionRange(Where).getEnd();
  const Item &Next = Remarks.front();
  unsigned Offset = offsetIn(Defining, Where);
  if (Next.Kind != Item::Comment || !Offset || Next.Offset < Offset ||
      Next.Line != SM.getExpansionLineNumber(Where))
    return "";
  // Another statement in between has the better claim.
  StringRef Between(SM.getCharacterData(Where), Next.Offset - Offset);
  if (!Between.drop_until([](char C) { return C == ';' || C == '{'; })
           .trim(";{ \t")
           .empty())
    return "";
  return Remarks.consume_front().Text;
}

} // namespace cuclid

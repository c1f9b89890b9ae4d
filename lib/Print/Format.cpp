#include "clang/Format/Format.h"
#include "Print/Print.h"
#include "llvm/ADT/StringExtras.h"

namespace cuclid {

/// The library's time and memory grow steeply with the operators of one line.
static bool isTooIntricate(llvm::StringRef Line) {
  constexpr ptrdiff_t MaxOperators = 2000;
  return llvm::count_if(Line, [](char C) {
           return llvm::StringRef("?~!([").contains(C);
         }) > MaxOperators;
}

static std::string formatPiece(llvm::StringRef Text) {
  if (llvm::any_of(llvm::split(Text, '\n'), isTooIntricate))
    return Text.str();
  using clang::format::FormatStyle;
  FormatStyle Style = clang::format::getLLVMStyle();
  Style.ColumnLimit = 100;
  Style.AllowShortIfStatementsOnASingleLine = FormatStyle::SIS_WithoutElse;
  Style.AllowShortLoopsOnASingleLine = true;
  Style.AlignTrailingComments.Kind = FormatStyle::TCAS_Never;
  Style.BreakStringLiterals = false;
  Style.ReflowComments = FormatStyle::RCS_Never;
  return llvm::cantFail(clang::tooling::applyAllReplacements(
      Text, clang::format::reformat(Style, Text,
                                    {clang::tooling::Range(0, Text.size())})));
}

std::string formatOpenCL(llvm::StringRef Text) {
  // The library needs many times the memory of what it is given at once.
  constexpr size_t PieceBytes = 64 << 10;
  constexpr llvm::StringRef Between = "\n}\n\n";
  std::string Formatted;
  for (size_t End; (End = Text.find(Between, PieceBytes)) != Text.npos;
       Text = Text.drop_front(End + Between.size()))
    Formatted += formatPiece(Text.take_front(End + Between.size() - 1)) + '\n';
  return Formatted + formatPiece(Text);
}

} // namespace cuclid

#include "clang/Format/Format.h"
#include "Print/Print.h"

namespace cuclid {

std::string formatOpenCL(llvm::StringRef Text) {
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

} // namespace cuclid

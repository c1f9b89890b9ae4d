#include "Frontend/Nesting.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace cuclid {

// Around the levels of binary operators.
constexpr int Bracket = -1, Statement = prec::Unknown,
              Unary = prec::PointerToMember + 1;

void NestingGauge::closeTighterThan(int Level) {
  while (!Links.empty() && Links.back() > Level)
    Links.pop_back();
}

size_t NestingGauge::take(tok::TokenKind Kind) {
  using namespace tok;
  if (std::exchange(AfterStatement, Kind == semi || Kind == r_brace))
    closeTighterThan(Kind == kw_else ? Statement : Bracket);

  if (llvm::is_contained({l_paren, l_square, l_brace}, Kind)) {
    Links.push_back(Bracket);
  } else if (llvm::is_contained({r_paren, r_square, r_brace}, Kind)) {
    closeTighterThan(Bracket);
    // What follows may take all this for its operand.
    if (!Links.empty())
      Links.back() = Unary;
  } else if (llvm::is_contained({kw_if, kw_for, kw_while, kw_do, kw_switch},
                                Kind)) {
    closeTighterThan(Statement);
    Links.push_back(Statement);
  } else if (llvm::is_contained({tilde, exclaim, period, arrow, plusplus,
                                 minusminus, kw_sizeof},
                                Kind)) {
    Links.push_back(Unary);
  } else if (int Level = getBinOpPrecedence(Kind, true, true)) {
    closeTighterThan(Level);
    // Nearly every comma is one of a flat list.
    if (Kind != comma)
      Links.push_back(Level);
  }
  return Links.size();
}

} // namespace cuclid

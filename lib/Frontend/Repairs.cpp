#include "Frontend/Repairs.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuclid {

void Repairs::note(const clang::Diagnostic &Error) {
  static constexpr std::pair<unsigned, Planner> Rows[] = {
      {diag::err_template_kw_missing, &Repairs::findTemplateName},
      {diag::err_ovl_unresolvable, &Repairs::addTemplateKeyword},
      {diag::err_bound_member_function, &Repairs::addTemplateKeyword},
      {diag::err_typecheck_ordered_comparison_of_pointer_and_zero,
       &Repairs::makeZeroPointer},
      {diag::err_typecheck_comparison_of_pointer_integer,
       &Repairs::makeZeroPointer},
      {diag::err_bad_reinterpret_cast_small_int, &Repairs::convertOperand},
      {diag::err_typecheck_pointer_arith_void_type, &Repairs::countInBytes},
  };
  for (auto [Id, Plan] : Rows) {
    if (Id != Error.getID())
      continue;
    for (const CharSourceRange &Range : Error.getRanges())
      Noted.emplace_back(Plan, Range.getAsRange());
    if (Error.getRanges().empty())
      Noted.emplace_back(Plan, Error.getLocation());
  }
}

bool Repairs::plan(ArrayRef<Token> Tokens) {
  if (Noted.empty())
    return false;
  llvm::DenseMap<SourceLocation, size_t> Places;
  for (auto [Index, T] : llvm::enumerate(Tokens))
    Places.try_emplace(T.getLocation(), Index);
  Read = Tokens;
  const size_t Before = Planned.size();
  for (auto [Plan, Range] : std::exchange(Noted, {})) {
    const size_t First = Places.lookup(Range.getBegin()),
                 Last = Places.lookup(Range.getEnd());
    if (First && First <= Last && Last + 1 < Tokens.size())
      (this->*Plan)(First, Last);
  }
  return Planned.size() > Before;
}

void Repairs::surround(size_t First, size_t Last, StringRef Before,
                       StringRef After) {
  if (!Planned.emplace(First, Last, Before).second)
    return;
  Insertions[First].push_back({Before, Read[First].getLocation()});
  std::vector<Insertion> &Next = Insertions[Last + 1];
  Next.insert(Next.begin(), {After, Read[Last].getLocation()});
}

void Repairs::addTemplateKeyword(size_t, size_t Last) {
  if (Read[Last - 1].isOneOf(tok::coloncolon, tok::period, tok::arrow) &&
      Read[Last + 1].is(tok::less))
    surround(Last, Last, "template");
}

/// The error is at the start of a qualified name. The keyword does no harm
/// before the other templates in it.
void Repairs::findTemplateName(size_t First, size_t) {
  const size_t Before = Planned.size();
  for (; First + 1 < Read.size() && Read[First].isNot(tok::l_paren) &&
         Planned.size() == Before;
       ++First)
    addTemplateKeyword(First, First);
}

void Repairs::makeZeroPointer(size_t First, size_t Last) {
  const Token &T = Read[First];
  if (First == Last && T.isLiteral() &&
      llvm::is_contained({"0", "0u", "0U", "0L", "0x0", "'\\0'"},
                         StringRef(T.getLiteralData(), T.getLength())))
    surround(First, Last, "(void *)");
}

/// Of `(int)p` or `int(p)`.
void Repairs::convertOperand(size_t First, size_t Last) {
  const bool IsLikeC = Read[First].is(tok::l_paren);
  while (First < Last &&
         Read[First].isNot(IsLikeC ? tok::r_paren : tok::l_paren))
    ++First;
  if (First == Last)
    return;
  if (IsLikeC || Read[First - 1].isNot(tok::greater))
    surround(First + 1, IsLikeC ? Last : Last - 1, "::__cuclid::as_integer(",
             ")");
}

void Repairs::countInBytes(size_t First, size_t Last) {
  surround(First, Last, "::__cuclid::in_bytes(", ")");
}

void Repairs::apply(Preprocessor &PP, size_t Count) const {
  const auto Found = Insertions.find(Count);
  if (Found == Insertions.end())
    return;
  SmallVector<Token> Tokens;
  for (const auto &[Text, Where] : Found->second) {
    Lexer Raw(SourceLocation(), PP.getLangOpts(), Text.begin(), Text.begin(),
              Text.end());
    for (Token T; Raw.LexFromRawLexer(T), T.isNot(tok::eof);) {
      if (T.is(tok::raw_identifier))
        PP.LookUpIdentifierInfo(T);
      T.setLocation(Where);
      Tokens.push_back(T);
    }
  }
  if (Tokens.empty())
    return;
  auto Owned = std::make_unique<Token[]>(Tokens.size());
  llvm::copy(Tokens, Owned.get());
  // As tokens that were seen before, they stay out of the transcript.
  PP.EnterTokenStream(std::move(Owned), Tokens.size(),
                      /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
}

} // namespace cuclid

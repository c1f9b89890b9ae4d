#include "Frontend/Lexing.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace llvm;

namespace cuclid {

/// A quick test that spares nearly all files the lexing.
static bool mayHaveSplitChevrons(StringRef Text) {
  for (size_t At = 0; (At = Text.find("<<", At)) != StringRef::npos; At += 2) {
    StringRef After = Text.substr(At + 2);
    if (After.ltrim().starts_with("<") ||
        Text.take_front(At).rtrim().ends_with("<"))
      return true;
  }
  return false;
}

/// The three \p Angle characters that \p Text starts with, however spaced.
static StringRef leadingChevrons(StringRef Text, StringRef Angle) {
  StringRef Rest = Text;
  for (int I = 0; I < 3; ++I) {
    Rest = Rest.ltrim();
    if (!Rest.consume_front(Angle))
      return {};
  }
  return Text.drop_back(Rest.size());
}

static void join(StringRef Text, MutableArrayRef<char> Out) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  Lexer Raw(SourceLocation(), Language, Text.begin(), Text.begin(), Text.end());
  bool InLaunch = false;
  bool AfterOperator = false;
  for (Token T; !Raw.LexFromRawLexer(T);) {
    size_t Start = Raw.getBufferLocation() - T.getLength() - Text.begin();
    StringRef Rest = Text.substr(Start);
    StringRef Found = leadingChevrons(Rest, InLaunch ? ">" : "<");
    // Template arguments may end just before the closing chevrons.
    bool IsLast = !Rest.substr(Found.size()).ltrim().starts_with(">");
    if (!Found.empty() && IsLast && !AfterOperator) {
      char *Spaces = std::fill_n(&Out[Start], 3, Found.front());
      std::remove_copy(Found.begin(), Found.end(), Spaces, Found.front());
      InLaunch = !InLaunch;
    }
    InLaunch &= T.isNot(tok::semi);
    AfterOperator =
        T.is(tok::raw_identifier) && T.getRawIdentifier() == "operator";
  }
}

std::string withChevronsJoined(const std::string &Text) {
  std::string Joined = Text;
  if (mayHaveSplitChevrons(Text))
    join(Text, MutableArrayRef(Joined.data(), Joined.size()));
  return Joined;
}

namespace {

class JoinedFile : public vfs::File {
public:
  explicit JoinedFile(std::unique_ptr<vfs::File> Real)
      : Real(std::move(Real)) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size, bool NullEnded,
                                                   bool IsVolatile) override {
    auto Read = Real->getBuffer(Name, Size, NullEnded, IsVolatile);
    // Clang asks for a null at the end of source files only.
    if (!Read || !NullEnded || !mayHaveSplitChevrons((*Read)->getBuffer()))
      return Read;
    StringRef Text = (*Read)->getBuffer();
    auto Copy = WritableMemoryBuffer::getNewUninitMemBuffer(Text.size(), Name);
    copy(Text, Copy->getBufferStart());
    join(Text, Copy->getBuffer());
    return Copy;
  }

private:
  std::unique_ptr<vfs::File> Real;
};

class JoinedFiles : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto Opened = ProxyFileSystem::openFileForRead(Path);
    if (!Opened)
      return Opened;
    return std::make_unique<JoinedFile>(std::move(*Opened));
  }
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
joinChevrons(IntrusiveRefCntPtr<vfs::FileSystem> Files) {
  return makeIntrusiveRefCnt<JoinedFiles>(std::move(Files));
}

/// Turns \p T into a token of this kind, and has the real one come next.
void TokenMender::insertBefore(Token &T, tok::TokenKind Kind, StringRef Name) {
  auto Again = std::make_unique<Token[]>(1);
  Again[0] = T;
  PP.EnterTokenStream(std::move(Again), 1, /*DisableMacroExpansion=*/true,
                      /*IsReinject=*/false);
  T.setKind(Kind);
  T.setIdentifierInfo(Name.empty() ? nullptr : PP.getIdentifierInfo(Name));
}

void TokenMender::escapeRegisters(Token &Literal) {
  const std::string Text = PP.getSpelling(Literal);
  std::string Escaped;
  for (StringRef Rest = Text; !Rest.empty(); Rest = Rest.drop_front()) {
    if (Rest.starts_with("%%")) {
      Escaped += '%';
      Rest = Rest.drop_front();
    } else if (Rest.size() > 2 && Rest[0] == '%' && isAlpha(Rest[1]) &&
               isAlpha(Rest[2])) {
      // One letter is an operand's modifier; more are a register's name.
      Escaped += '%';
    }
    Escaped += Rest.front();
  }
  if (Escaped != Text)
    PP.CreateString(Escaped, Literal, Literal.getLocation(),
                    Literal.getLocation());
}

bool TokenMender::mend(Token &T) {
  const tok::TokenKind Before = std::exchange(Previous, T.getKind());
  if (T.isOneOf(tok::lesslessless, tok::kw_asm)) {
    At = T.is(tok::kw_asm) ? Place::AsmText : Place::Launch;
    Depth = 0;
  } else if (T.isOneOf(tok::greatergreatergreater, tok::semi)) {
    At = Place::Elsewhere;
  } else if (At == Place::AsmText && T.isOneOf(tok::colon, tok::coloncolon)) {
    At = Place::AsmOperands;
  } else if (At == Place::AsmText && T.is(tok::string_literal)) {
    escapeRegisters(T);
  } else if (At == Place::AsmOperands && Depth == 1 &&
             T.is(tok::string_literal) && Before == tok::r_paren) {
    insertBefore(T, tok::comma);
    return false;
  } else if (At == Place::Launch && Depth == 0 && T.is(tok::l_brace) &&
             (Before == tok::lesslessless || Before == tok::comma)) {
    insertBefore(T, tok::identifier, "dim3");
    return false;
  }
  Depth += int(T.isOneOf(tok::l_paren, tok::l_brace, tok::l_square)) -
           int(T.isOneOf(tok::r_paren, tok::r_brace, tok::r_square));
  if (Depth < 0 || (At == Place::AsmText && Depth == 0 && T.is(tok::r_paren)))
    At = Place::Elsewhere;
  return true;
}

} // namespace cuclid

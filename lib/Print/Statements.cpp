#include "Print/Statements.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

class BodyPrinter {
public:
  BodyPrinter(const Speller &Spell, raw_ostream &OS) : Spell(Spell), OS(OS) {}

  /// The statements between a pair of braces.
  void block(ArrayRef<Stmt *> Body) {
    ++Depth;
    for (bool First = true; !Body.empty(); First = false) {
      if (Body.front()->BlankBefore && !First)
        OS << '\n';
      statement(Body);
    }
    --Depth;
  }

private:
  raw_ostream &line() { return OS.indent(2 * Depth); }

  /// Takes one declaration from \p Rest, with those that are joined to it.
  std::string declaration(ArrayRef<Stmt *> &Rest, bool JoinAll,
                          StringRef &Comment) {
    Speller::Declaration Whole;
    for (; !Rest.empty() && Rest.front()->Variable; Rest = Rest.drop_front()) {
      const Stmt *S = Rest.front();
      if (!Whole.Specifiers.empty() && !JoinAll &&
          (!S->Joined || !Comment.empty()))
        break;
      Speller::Declaration Next = Spell.declare(S->Variable, S->Value);
      if (Whole.Specifiers.empty())
        Whole = Next;
      else if (Next.Specifiers == Whole.Specifiers)
        Whole.Declarator += ", " + Next.Declarator;
      else
        break;
      Comment = S->Trailing;
    }
    return Whole.str();
  }

  /// Prints the first of \p Rest, and any that share its line.
  void statement(ArrayRef<Stmt *> &Rest) {
    if (Rest.front()->is(StmtKind::Decl)) {
      StringRef Comment;
      std::string Text = declaration(Rest, false, Comment);
      line() << Text << ';' << endOfLine(Comment);
      return;
    }
    const Stmt *S = Rest.consume_front();
    if (S->isLoop()) {
      loop(S);
    } else if (S->is(StmtKind::If)) {
      line();
      ifElse(S);
    } else if (S->is(StmtKind::Switch) || S->is(StmtKind::Block)) {
      line() << (S->Value ? "switch (" + Spell.expression(S->Value) + ") "
                          : "");
      braced(S->Body, S->Trailing) << '\n';
    } else if (S->is(StmtKind::Case) || S->is(StmtKind::Label)) {
      label(S, Rest);
    } else {
      line() << simple(S) << endOfLine(S->Trailing);
    }
  }

  std::string simple(const Stmt *S) {
    switch (S->Kind) {
    case StmtKind::Break:
      return "break;";
    case StmtKind::Continue:
      return "continue;";
    case StmtKind::Return:
      return S->Value ? "return " + Spell.expression(S->Value) + ";"
                      : "return;";
    case StmtKind::Goto:
      return "goto " + Names::label(S->Text) + ";";
    case StmtKind::Comment:
      return S->Text;
    default:
      return Spell.expression(S->Value) + ";";
    }
  }

  void label(const Stmt *S, ArrayRef<Stmt *> Rest) {
    OS.indent(2 * (Depth - 1));
    if (S->is(StmtKind::Label))
      OS << Names::label(S->Text);
    else
      OS << (S->Value ? "case " + Spell.expression(S->Value) : "default");
    // In C99 a label needs a statement, and a declaration is not one.
    Rest =
        Rest.drop_while([](Stmt *Next) { return Next->is(StmtKind::Comment); });
    OS << (Rest.empty() || Rest.front()->Variable ? ":;" : ":")
       << endOfLine(S->Trailing);
  }

  raw_ostream &braced(const Block &Body, StringRef Comment) {
    OS << '{' << endOfLine(Comment);
    block(Body);
    return line() << '}';
  }

  static bool needsBraces(const Block &Body) {
    if (Body.size() != 1)
      return true;
    const Stmt *Only = Body.front();
    return Only->Variable || Only->is(StmtKind::Comment) ||
           Only->is(StmtKind::Label) || Only->is(StmtKind::Case) ||
           Only->is(StmtKind::Block) || !Only->Else.empty() ||
           (Only->isLoop() && !Only->Text.empty());
  }

  void body(const Block &Body, bool Braces, StringRef Comment) {
    if (Braces) {
      OS << ' ';
      braced(Body, Comment) << '\n';
    } else {
      OS << endOfLine(Comment);
      block(Body);
    }
  }

  void ifElse(const Stmt *S, bool Braces = false) {
    OS << "if (" << Spell.expression(S->Value) << ')';
    Braces |= S->Braces || needsBraces(S->Body);
    if (S->Else.empty()) {
      body(S->Body, Braces, S->Trailing);
      return;
    }
    // An `if` anywhere in the first arm could take the `else`.
    bool Chains = S->Else.size() == 1 && S->Else.front()->is(StmtKind::If);
    Braces = Braces || S->Body.front()->isLoop() ||
             S->Body.front()->is(StmtKind::If) ||
             (!Chains && needsBraces(S->Else));
    if (Braces) {
      OS << ' ';
      braced(S->Body, S->Trailing) << " else";
    } else {
      body(S->Body, false, S->Trailing);
      line() << "else";
    }
    if (Chains) {
      OS << ' ';
      ifElse(S->Else.front(), Braces);
    } else {
      body(S->Else, Braces, "");
    }
  }

  /// The first clause of a `for`, if \p Init fits in one.
  std::optional<std::string> clause(ArrayRef<Stmt *> Init) {
    if (Init.size() == 1 && Init.front()->is(StmtKind::Expr))
      return Spell.expression(Init.front()->Value);
    StringRef Comment;
    std::string Text = declaration(Init, true, Comment);
    return Init.empty() ? std::optional(Text) : std::nullopt;
  }

  void loop(const Stmt *S) {
    std::optional<std::string> First = clause(S->Init);
    if (!First) {
      line() << "{\n";
      block(S->Init);
      ++Depth;
    }
    if (!S->Text.empty())
      OS << "#pragma " << S->Text << '\n';
    auto Part = [&](const Expr *E) {
      return E ? " " + Spell.expression(E) : "";
    };
    if (S->is(StmtKind::DoWhile)) {
      line() << "do ";
      braced(S->Body, S->Trailing)
          << " while (" << Spell.expression(S->Value) << ");\n";
    } else {
      if (S->is(StmtKind::While))
        line() << "while (" << Spell.expression(S->Value) << ')';
      else
        line() << "for (" << First.value_or("") << ';' << Part(S->Value) << ';'
               << Part(S->Step) << ')';
      body(S->Body, S->Braces || needsBraces(S->Body), S->Trailing);
    }
    if (!First) {
      --Depth;
      line() << "}\n";
    }
  }

  const Speller &Spell;
  raw_ostream &OS;
  unsigned Depth = 0;
};

} // namespace

void printBody(const Block &Body, const Speller &Spell, raw_ostream &OS) {
  BodyPrinter(Spell, OS).block(Body);
}

} // namespace cuclid

#include "Ptx/Syntax.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuclid::ptx {

std::optional<Type> Type::named(StringRef Modifier) {
  static constexpr std::pair<StringRef, Type> Special[] = {
      {"pred", {Predicate, 1}}, {"f32", {Float, 32}},
      {"f64", {Float, 64}},     {"f16", {Unsigned, 16}},
      {"bf16", {Unsigned, 16}}, {"f16x2", {Unsigned, 32}},
      {"tf32", {Unsigned, 32}}, {"bf16x2", {Unsigned, 32}}};
  for (const auto &[Word, Ty] : Special)
    if (Word == Modifier)
      return Ty;
  unsigned Bits = 0;
  if (Modifier.find_first_of("bus") != 0 ||
      Modifier.drop_front().getAsInteger(10, Bits) ||
      !is_contained({8U, 16U, 32U, 64U}, Bits))
    return std::nullopt;
  return Type{Modifier.front() == 's' ? Signed : Unsigned, Bits};
}

std::string Type::spelling() const {
  if (Kind >= Predicate)
    return Kind == Predicate ? "bool" : "address";
  return "usf"[Kind] + utostr(Bits);
}

SmallVector<StringRef> Line::words() const {
  return to_vector(split(Text, '.'));
}

bool Line::has(StringRef Modifier) const {
  return is_contained(drop_begin(words()), Modifier);
}

namespace {

/// An operator of constant expressions. Higher levels bind tighter.
struct Operator {
  StringRef Sign;
  unsigned Level;
  uint64_t (*Apply)(uint64_t, uint64_t);
};

constexpr Operator Operators[] = {
    {"|", 1, [](uint64_t A, uint64_t B) { return A | B; }},
    {"^", 2, [](uint64_t A, uint64_t B) { return A ^ B; }},
    {"&", 3, [](uint64_t A, uint64_t B) { return A & B; }},
    {"<<", 4, [](uint64_t A, uint64_t B) { return A << (B % 64); }},
    {">>", 4,
     [](uint64_t A, uint64_t B) { return uint64_t(int64_t(A) >> (B % 64)); }},
    {"+", 5, [](uint64_t A, uint64_t B) { return A + B; }},
    {"-", 5, [](uint64_t A, uint64_t B) { return A - B; }},
    {"*", 6, [](uint64_t A, uint64_t B) { return A * B; }},
};

/// Each rule returns false, or nothing, where the text does not fit it.
class Parser {
public:
  explicit Parser(StringRef Text) : Rest(Text) {}

  Expected<std::vector<Line>> run() {
    while (!ahead().empty()) {
      StringRef Start = Rest;
      if (!line())
        return createStringError(Start.split(';').first.trim());
    }
    return std::move(Lines);
  }

private:
  /// What follows any blanks and comments.
  StringRef ahead() {
    for (Rest = Rest.ltrim(); Rest.starts_with("//") || Rest.starts_with("/*");)
      Rest = Rest.split(Rest[1] == '/' ? "\n" : "*/").second.ltrim();
    return Rest;
  }

  bool accept(StringRef Sign) {
    ahead();
    return Rest.consume_front(Sign);
  }

  StringRef word() {
    StringRef Start = ahead();
    do
      Rest = Rest.drop_while(
          [](char C) { return isAlnum(C) || StringRef("_$%.").contains(C); });
    while (Rest.consume_front("::"));
    return Start.drop_back(Rest.size());
  }

  bool line() {
    if (accept(";"))
      return true;
    if (bool Opens = accept("{"); Opens || accept("}")) {
      Lines.push_back({.Kind = Opens ? Line::Open : Line::Close});
      return true;
    }
    if (accept(".pragma")) {
      Rest = Rest.split(';').second;
      return true;
    }
    return accept(".reg") ? registers() : instruction();
  }

  bool registers() {
    std::optional<Type> Ty = accept(".") ? Type::named(word()) : std::nullopt;
    do {
      std::string Name = word().str();
      constexpr unsigned MaxCount = 1024;
      unsigned Count = 0;
      if (!Ty || Name.empty() ||
          (accept("<") && (word().getAsInteger(10, Count) || Count > MaxCount ||
                           !accept(">"))))
        return false;
      for (unsigned I = 0; I < std::max(Count, 1U); ++I)
        Lines.push_back({.Kind = Line::Register,
                         .Text = Count ? Name + utostr(I) : Name,
                         .Declared = *Ty});
    } while (accept(","));
    return accept(";");
  }

  bool instruction() {
    Line Next;
    if (accept("@") && !(Next.Guard = name()))
      return false;
    Next.Text = word();
    if (Next.Text.empty() || Next.Text.front() == '.')
      return false;
    if (accept(":"))
      Next.Kind = Line::Label;
    else if (!accept(";") && !list(Next.Operands, ";"))
      return false;
    Lines.push_back(std::move(Next));
    return true;
  }

  bool list(std::vector<Operand> &Into, StringRef End) {
    do {
      std::optional<Operand> Next = operand(/*MayNest=*/End == ";");
      if (!Next)
        return false;
      Into.push_back(std::move(*Next));
    } while (accept(","));
    return accept(End);
  }

  std::optional<Operand> operand(bool MayNest) {
    if (MayNest && accept("["))
      return address();
    if (MayNest && accept("{")) {
      Operand Vector{.Kind = Operand::Vector};
      return list(Vector.Parts, "}") ? std::optional(Vector) : std::nullopt;
    }
    if (std::optional<Operand> Real = real())
      return Real;
    if (ahead().find_first_of("0123456789(+-~") == 0) {
      std::optional<uint64_t> Value = integer();
      if (!Value)
        return std::nullopt;
      return Operand{.Kind = Operand::Integer, .Value = int64_t(*Value)};
    }
    std::optional<Operand> First = name();
    if (!First || !accept("|"))
      return First;
    std::optional<Operand> Second = name();
    if (!Second)
      return std::nullopt;
    return Operand{.Kind = Operand::Pair, .Parts = {*First, *Second}};
  }

  std::optional<Operand> name() {
    Operand Named{.Negated = accept("!")};
    Named.Text = word();
    return Named.Text.empty() ? std::nullopt : std::optional(Named);
  }

  std::optional<Operand> address() {
    std::optional<Operand> Base = name();
    std::optional<uint64_t> Offset = ahead().starts_with("]") ? 0 : integer();
    if (!Base || !Offset || !accept("]"))
      return std::nullopt;
    return Operand{
        .Kind = Operand::Address, .Value = int64_t(*Offset), .Parts = {*Base}};
  }

  /// `0f3f800000`, `0d3ff0000000000000` or `-1.5e3`. Consumes nothing else.
  std::optional<Operand> real() {
    StringRef Text =
        ahead()
            .take_until([](char C) { return StringRef(",;}").contains(C); })
            .rtrim();
    StringRef Digits = Text;
    bool Minus = Digits.consume_front("-");
    Operand Real{.Kind = Operand::Double};
    uint64_t Bits = 0;
    double Value = 0;
    if (Digits.consume_front_insensitive("0f") &&
        !Digits.getAsInteger(16, Bits))
      Real.Kind = Operand::Single;
    else if (Digits.contains('.') || (Digits.contains_insensitive('e') &&
                                      !Digits.starts_with_insensitive("0x") &&
                                      !Digits.starts_with_insensitive("0d"))) {
      if (Digits.find_first_of("0123456789.") != 0 || Digits.getAsDouble(Value))
        return std::nullopt;
      Bits = bit_cast<uint64_t>(Value);
    } else if (!Digits.consume_front_insensitive("0d") ||
               Digits.getAsInteger(16, Bits))
      return std::nullopt;
    Real.Value = int64_t(
        Bits ^ (uint64_t(Minus) << (Real.Kind == Operand::Single ? 31 : 63)));
    Rest = Rest.drop_front(Text.size());
    return Real;
  }

  std::optional<uint64_t> integer(unsigned MinLevel = 1) {
    std::optional<uint64_t> Left = term();
    while (Left) {
      const Operator *Op = find_if(Operators, [&](const Operator &Each) {
        return Each.Level >= MinLevel && accept(Each.Sign);
      });
      if (Op == std::end(Operators))
        break;
      std::optional<uint64_t> Right = integer(Op->Level + 1);
      Left = Right ? std::optional(Op->Apply(*Left, *Right)) : std::nullopt;
    }
    return Left;
  }

  std::optional<uint64_t> term() {
    constexpr unsigned MaxDepth = 100;
    SaveAndRestore Deeper(Depth, Depth + 1);
    if (Depth > MaxDepth)
      return std::nullopt;
    if (accept("+"))
      return term();
    if (bool Minus = accept("-"); Minus || accept("~"))
      return transformOptional(term(), [&](uint64_t V) { return ~V + Minus; });
    if (accept("(")) {
      std::optional<uint64_t> Inner = integer();
      return accept(")") ? Inner : std::nullopt;
    }
    uint64_t Value = 0;
    if (word().rtrim('U').getAsInteger(0, Value))
      return std::nullopt;
    return Value;
  }

  StringRef Rest;
  unsigned Depth = 0;
  std::vector<Line> Lines;
};

} // namespace

Expected<std::vector<Line>> parse(StringRef Text) { return Parser(Text).run(); }

} // namespace cuclid::ptx

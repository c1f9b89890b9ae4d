#include "Ptx/Meaning.h"
#include "Ptx/Instructions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuclid::ptx {

constexpr Type Bool = {Type::Predicate, 1}, Word = {Type::Unsigned, 32},
               Long = {Type::Unsigned, 64}, Single = {Type::Float, 32},
               Pointer = {Type::Pointer, 64};

std::string Value::as(Type To) const {
  if (Ty == To)
    return Text;
  if (Ty.Kind == Type::Float)
    return Value{"bits_of(" + Text + ")", {Type::Unsigned, Ty.Bits}}.as(To);
  if (To.Kind == Type::Float)
    return formatv("as_{0}({1})", To.spelling(), as({Type::Unsigned, To.Bits}));
  bool NeedsStep =
      (Ty == Pointer || To == Pointer) && std::min(Ty.Bits, To.Bits) < 64;
  return formatv("({0}){1}", To.spelling(), NeedsStep ? as(Long) : Text);
}

/// The thread's own registers are 64 bits, whatever they were declared as.
static Value lastingRegister(StringRef Name) {
  return {formatv("thread_register(\"{0}\")[0]", Name), Long};
}

static int nesting(const Line &L) {
  return int(L.Kind == Line::Open) - int(L.Kind == Line::Close);
}

/// \p Lines, up to the brace that closes the block they start in.
static ArrayRef<Line> restOfBlock(ArrayRef<Line> Lines) {
  int Depth = 0;
  return Lines.take_while(
      [&](const Line &L) { return (Depth += nesting(L)) >= 0; });
}

namespace {

/// The type of an operand: `Count` elements, packed into one value.
struct Shape {
  Type whole() const {
    return Count == 1 ? Element : Type{Type::Unsigned, Element.Bits * Count};
  }

  Type Element;
  unsigned Count = 1;
};

class Writer {
public:
  Writer(const StringMap<Value> &Operands, const StringSet<> &Lasting)
      : Scopes{Operands}, Lasting(Lasting) {}

  Meaning run(ArrayRef<Line> Lines) {
    declareLabels(Lines);
    for (; !Lines.empty(); Lines = Lines.drop_front()) {
      const Line &L = Lines.front();
      if (L.Kind == Line::Open) {
        Scopes.emplace_back();
        declareLabels(Lines.drop_front());
      } else if (L.Kind == Line::Close) {
        close();
      } else if (L.Kind == Line::Register) {
        declare(L, Lines);
      } else if (L.Kind == Line::Label) {
        Body += Scopes.back()[L.Text + ":"].Text + ":;\n";
      } else {
        instruction(L);
      }
    }
    Result.StandsAlone &= Scopes.size() == 1;
    Result.Code = Declarations + Body;
    return std::move(Result);
  }

private:
  std::string lack(const Twine &What) {
    if (Result.Lacking.empty())
      Result.Lacking = What.str();
    return "0";
  }

  /// The suffix keeps the author's names from hiding those of the meanings.
  std::string newName(StringRef Wish) {
    std::string Name;
    copy_if(Wish, std::back_inserter(Name), isAlnum);
    if (Name.empty() || isDigit(Name.front()))
      Name.insert(0, "r");
    return formatv("{0}_{1}", Name, ++Uses[Name]);
  }

  /// Those of the block that starts with \p Lines, ahead of their uses.
  void declareLabels(ArrayRef<Line> Lines) {
    int Depth = 0;
    for (const Line &L : restOfBlock(Lines)) {
      Depth += nesting(L);
      if (Depth == 0 && L.Kind == Line::Label &&
          !Scopes.back().try_emplace(L.Text + ":", newName(L.Text)).second)
        lack("the repeated PTX label '" + L.Text + "'");
    }
  }

  /// Another statement may have opened the block.
  void close() {
    if (Scopes.size() > 1)
      Scopes.pop_back();
    else
      Result.StandsAlone = false;
  }

  void declare(const Line &L, ArrayRef<Line> Rest) {
    bool StaysOpen = restOfBlock(Rest).size() == Rest.size();
    if (StaysOpen)
      Result.Lent.insert(L.Text);
    if (StaysOpen && Lasting.contains(L.Text)) {
      Result.StandsAlone = false;
      Scopes.back()[L.Text] = lastingRegister(L.Text);
      return;
    }
    const Value &New = Scopes.back()[L.Text] = {newName(L.Text), L.Declared};
    Declarations += formatv("{0} {1} = 0;\n", New.Ty.spelling(), New.Text);
  }

  const Value *find(StringRef Name) const {
    for (const StringMap<Value> &Scope : reverse(Scopes))
      if (auto Found = Scope.find(Name); Found != Scope.end())
        return &Found->second;
    return nullptr;
  }

  Value variable(const Operand &O) {
    if (const Value *Declared = find(O.Text))
      return *Declared;
    Result.Borrowed.insert(O.Text);
    if (O.Kind != Operand::Name || !Lasting.contains(O.Text))
      return {lack("the PTX operand '" + O.Text + "' of '" + Now->Text + "'"),
              Word};
    Result.StandsAlone = false;
    return lastingRegister(O.Text);
  }

  void noteRegisters(ArrayRef<Operand> Operands) {
    for (const Operand &O : Operands)
      if (O.Kind == Operand::Name)
        variable(O);
      else
        noteRegisters(O.Parts);
  }

  static std::string literal(const Operand &O, Type Ty) {
    if (O.Kind == Operand::Integer && Ty == Word && O.Value >= 0 &&
        isUInt<32>(O.Value))
      return utostr(O.Value) + "u";
    std::string Bits = formatv("{0:x}", uint64_t(O.Value));
    if (O.Kind == Operand::Integer && Ty.Kind != Type::Float)
      return formatv("({0}){1}", Ty.spelling(), Bits);
    if (O.Kind == Operand::Integer)
      return formatv("({0})(s64){1}", Ty.spelling(), Bits);
    // A decimal is a double, but needs none on the device if it is narrowed.
    if (O.Kind == Operand::Double && Ty == Single)
      return formatv("as_f32({0:x})", bit_cast<uint32_t>(static_cast<float>(
                                          bit_cast<double>(O.Value))));
    Type Own = {Type::Float, O.Kind == Operand::Single ? 32U : 64U};
    Value Real = {formatv("as_{0}({1})", Own.spelling(), Bits), Own};
    return Ty.Kind == Type::Float ? "(" + Ty.spelling() + ")" + Real.Text
                                  : Real.as(Ty);
  }

  /// Braces around the operand of a scalar instruction split it evenly.
  Shape partsOf(const Operand &O, Shape S) {
    unsigned Count = O.Parts.size();
    if (S.Count == 1 && Count > 1)
      S = {{Type::Unsigned, S.Element.Bits / Count}, Count};
    if (S.Count != Count || S.Element.Bits < 8 || !has_single_bit(Count) ||
        S.whole().Bits > 128)
      lack("the vector operand of '" + Now->Text + "'");
    return S;
  }

  std::string pack(const Operand &O, Shape Given) {
    Shape S = partsOf(O, Given);
    if (S.Count == 1)
      return read(O.Parts.front(), S);
    std::string Halves[2];
    for (auto [I, Part] : enumerate(O.Parts)) {
      unsigned At = I * S.Element.Bits;
      std::string &Half = Halves[At / 64 % 2];
      Half += formatv("{0}(u64){1} << {2}", Half.empty() ? "" : " | ",
                      read(Part, {{Type::Unsigned, S.Element.Bits}}), At % 64);
    }
    if (Halves[1].empty())
      return Value{"(" + Halves[0] + ")", Long}.as(Given.whole());
    return "u128{" + Halves[0] + ", " + Halves[1] + "}";
  }

  std::string read(const Operand &O, Shape S) {
    if (O.Kind == Operand::Vector)
      return pack(O, S);
    if (S.Count > 1 || O.Kind > Operand::Double)
      return lack("the operands of '" + Now->Text + "'");
    if (O.Kind != Operand::Name)
      return literal(O, S.Element);
    const Row *Special = findSpecialRegister(O.Text);
    Value V =
        Special ? Value{Special->Meaning.str(), *Type::named(Special->Operands)}
                : variable(O);
    return (O.Negated ? "!" : "") + V.as(S.Element);
  }

  std::string write(const Operand &O, Shape Given, const std::string &Text) {
    if (O.Text == "_")
      return "";
    if (O.Kind != Operand::Vector) {
      if (Given.Count > 1)
        return lack("the operands of '" + Now->Text + "'");
      Value To = variable(O);
      return To.Text + " = " + Value{Text, Given.Element}.as(To.Ty) + ";\n";
    }
    Shape S = partsOf(O, Given);
    if (S.Count == 1)
      return write(O.Parts.front(), S, Text);
    Type Part = S.Element;
    Part.Kind = Part.Kind == Type::Signed ? Type::Signed : Type::Unsigned;
    std::string Code;
    for (auto [I, Target] : enumerate(O.Parts)) {
      unsigned At = I * Part.Bits;
      std::string Half = S.whole().Bits > 64
                             ? Text + (At < 64 ? ".x" : ".y")
                             : Value{Text, Given.whole()}.as(Long);
      Code +=
          write(Target, {Part},
                formatv("({0})({1} >> {2})", Part.spelling(), Half, At % 64));
    }
    return Code;
  }

  std::string address(const Operand &O, bool IsShared) {
    if (O.Kind != Operand::Address)
      return lack("the operands of '" + Now->Text + "'");
    Value Base = variable(O.Parts.front());
    // Only the statement's own operands become the hardware's pointers.
    Result.CanKeep &= IsShared || Now->has("global") ||
                      StringRef(O.Parts[0].Text).ltrim("%0123456789").empty();
    Result.CanKeep &= !Now->has("local") && !Now->has("const");
    std::string Start = IsShared && Base.Ty != Pointer
                            ? "shared_address(" + Base.as(Word) + ")"
                            : Base.as(Pointer);
    return O.Value ? formatv("((char *){0} + {1})", Start, O.Value).str()
                   : Start;
  }

  /// The type that a letter of a row's operands stands for.
  Shape shapeOf(StringRef Letter) const {
    SmallVector<Type> Types;
    for (StringRef Modifier : Now->words())
      if (std::optional<Type> Ty = Type::named(Modifier))
        Types.push_back(*Ty);
    if (size_t I = StringRef("TUV").find(Letter); I != StringRef::npos)
      return {Types[I], Now->has("v4") ? 4U : Now->has("v2") ? 2U : 1U};
    if (Letter == "B")
      return {{Type::Unsigned, Types[0].Bits}};
    if (Letter == "W")
      return {{Types[0].Kind, 2 * Types[0].Bits}};
    return {Letter == "address" ? Pointer : Type::named(Letter).value_or(Word)};
  }

  std::string source(const Operand &O, StringRef Letter) {
    if (Letter.starts_with("["))
      return address(O, Letter == "[]" &&
                            (Now->has("shared") || Now->has("shared::cta")));
    if (Letter == "label") {
      const Value *Label = find(O.Text + ":");
      return Label ? Label->Text : lack("a jump out of a PTX statement");
    }
    // In place of a count of bytes, a predicate says whether to take none.
    const Value *Declared = find(O.Text);
    if (Letter == "count" && Declared && Declared->Ty == Bool)
      return "(" + read(O, {Bool}) + " ? 0u : ~0u)";
    Shape S = shapeOf(Letter);
    return Now->has("ftz") && S.Element.Kind == Type::Float
               ? "flush(" + read(O, S) + ")"
               : read(O, S);
  }

  /// Fills in the `$`, `%` and `#` of \p Text.
  std::string fill(StringRef Text, const Match &How,
                   ArrayRef<StringRef> Letters) {
    bool HasResult = Letters.front() != "-";
    std::string Filled;
    while (!Text.empty()) {
      char Mark = Text.front();
      Text = Text.drop_front();
      unsigned I = 0;
      if (!StringRef("$%#").contains(Mark) || Text.consumeInteger(10, I))
        Filled += Mark;
      else if (Mark == '#')
        Filled += How.Taken[I];
      else if (Mark == '%')
        Filled += shapeOf(Letters[I]).whole().spelling();
      else
        Filled += I ? source(Now->Operands[I - !HasResult], Letters[I]) : "d";
    }
    return Filled;
  }

  std::string assignment(const Match &How, ArrayRef<StringRef> Letters) {
    auto [First, Second] = How.Found->Meaning.split("; ");
    Shape S = shapeOf(Letters.front());
    std::string Ty = S.whole().spelling(), Text = fill(First, How, Letters);
    if (S.Element.Kind == Type::Float && Now->has("ftz"))
      Text = formatv("flush<{0}>({1})", Ty, Text);
    if (S.Element.Kind == Type::Float && Now->has("sat"))
      Text = formatv("clamp_to_unit<{0}>({1})", Ty, Text);
    const Operand &To = Now->Operands.front();
    if (To.Kind == Operand::Name && To.Text != "_")
      return write(To, S, formatv("({0})({1})", Ty, Text));

    std::string Code = formatv("{0} d = {1};\n", Ty, Text);
    if (To.Kind != Operand::Pair || Second.empty())
      return "{\n" + Code + write(To, S, "d") + "}\n";
    return "{\n" + Code + "bool p = " + fill(Second, How, Letters) + ";\n" +
           write(To.Parts[0], S, "d") + write(To.Parts[1], {Bool}, "p") + "}\n";
  }

  void instruction(const Line &L) {
    Now = &L;
    std::optional<Match> How = findInstruction(L);
    if (!How) {
      lack("the PTX instruction '" + L.Text + "'");
      noteRegisters(L.Operands);
      if (L.Guard)
        noteRegisters(*L.Guard);
      return;
    }
    Result.CanKeep &= How->Found->Kind == Row::Kept;
    Result.UsesCarry |= How->Found->Meaning.contains("carry");
    SmallVector<StringRef> Letters(split(How->Found->Operands, ' '));
    std::string Code = Letters.front() == "-"
                           ? fill(How->Found->Meaning, *How, Letters) + ";\n"
                           : assignment(*How, Letters);
    if (is_contained({"atom", "red"}, How->Taken.front())) {
      if (L.has("release") || L.has("acq_rel"))
        Code.insert(0, "__threadfence();\n");
      if (L.has("acquire") || L.has("acq_rel"))
        Code += "__threadfence();\n";
    }
    Body += L.Guard ? "if (" + read(*L.Guard, {Bool}) + ") {\n" + Code + "}\n"
                    : Code;
  }

  /// Registers by name, and labels by name and colon; the innermost last.
  std::vector<StringMap<Value>> Scopes;
  const StringSet<> &Lasting;
  StringMap<unsigned> Uses;
  const Line *Now = nullptr;
  std::string Declarations, Body;
  Meaning Result;
};

} // namespace

Meaning meaningOf(ArrayRef<Line> Lines, const StringMap<Value> &Operands,
                  const StringSet<> &Lasting) {
  return Writer(Operands, Lasting).run(Lines);
}

} // namespace cuclid::ptx

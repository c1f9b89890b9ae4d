#include "Ptx/Functions.h"
#include "Ptx/Meaning.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuclid::ptx {

constexpr Type Long = {Type::Unsigned, 64}, Pointer = {Type::Pointer, 64};

static std::string quote(StringRef Text) {
  std::string Escaped;
  raw_string_ostream(Escaped).write_escaped(Text);
  return '"' + Escaped + '"';
}

/// The PTX that the statement stands for, with "%0"... for its registers.
static std::string plainText(const Statement &S) {
  std::string Plain;
  for (StringRef Rest = S.Text; !Rest.empty();) {
    Plain += Rest.take_front(Rest.find('%'));
    Rest = Rest.split('%').second;
    size_t I = S.Operands.size();
    if (Rest.consume_front("[")) {
      auto [Name, After] = Rest.split(']');
      I = find_if(S.Operands, [&](auto &B) { return B.Name == Name; }) -
          S.Operands.begin();
      Rest = After;
    } else if (Rest.consume_front("%")) {
      Plain += '%';
    } else if (!Rest.consume_front("=")) {
      Rest = Rest.drop_while(isAlpha); // a modifier
      Rest.consumeInteger(10, I);
    }
    if (I < S.Operands.size())
      Plain += S.Operands[I].Immediate ? itostr(*S.Operands[I].Immediate)
                                       : "%" + utostr(I);
  }
  return Plain;
}

namespace {

class FunctionWriter {
public:
  explicit FunctionWriter(const Statement &S) : S(S) {
    if (Error E = parse(plainText(S)).moveInto(Lines))
      Unreadable = "the PTX '" + toString(std::move(E)) + "'";
    for (auto [I, B] : enumerate(S.Operands)) {
      if (!B.Ty)
        Unreadable = "the type of a PTX statement's operand %" + utostr(I);
      // An output may be given any 64 bits before it is a pointer.
      if (!B.Immediate)
        Registers["%" + utostr(I)] = {
            "r" + utostr(I),
            B.isOutput() && B.Ty == Pointer ? Long : B.Ty.value_or(Long)};
    }
  }

  Meaning meaning(const StringSet<> &Lasting) const {
    Meaning M = meaningOf(Lines, Registers, Lasting);
    if (!Unreadable.empty())
      M.Lacking = Unreadable;
    return M;
  }

  /// After the first instruction. One word alone might be a keyword.
  std::string name() const {
    auto First = find_if(
        Lines, [](const Line &L) { return L.Kind == Line::Instruction; });
    if (First == Lines.end())
      return "statement";
    std::string Name = First->Text;
    std::ranges::replace_if(Name, std::not_fn(isAlnum), '_');
    return isAlpha(Name.front()) && First->words().size() > 1 ? Name
                                                              : "do_" + Name;
  }

  /// What stands before the function's name, and what after.
  std::pair<std::string, std::string> write(const StringSet<> &Lasting) const {
    Meaning M = meaning(Lasting);
    bool IsKnown = M.Lacking.empty();
    std::string Body =
        IsKnown ? M.Code : "lacking(" + quote(M.Lacking) + ");\n";
    bool Keep =
        M.StandsAlone && (!IsKnown || (M.CanKeep && !usesAddressAsValue()));
    if (Keep && all_of(S.Operands, std::mem_fn(&Binding::Ty)))
      Body = "if (on_nvidia()) {\n" + assembly(IsKnown) + "} else {\n" + Body +
             "}\n";
    else if (M.UsesCarry)
      Body = "if (on_nvidia())\nlacking(\"this use of PTX's carry flag\");\n" +
             Body;
    // The flag does not survive a call, and an error is shown at one.
    const char *Inlining = M.UsesCarry       ? ", always_inline"
                           : IsKnown || Keep ? ""
                                             : ", noinline";
    return {formatv("static __attribute__((device{0})) {1} ", Inlining,
                    S.ReturnsOutput ? typeOf(0).spelling() : "void"),
            around(Body)};
  }

private:
  Type typeOf(size_t I) const { return S.Operands[I].Ty.value_or(Long); }
  const Value &registerOf(size_t I) const {
    return Registers.at("%" + utostr(I));
  }

  /// Adds the parameters, and moves operands into and out of the registers.
  std::string around(const std::string &Body) const {
    SmallVector<std::string> Params;
    std::string Before, After;
    for (auto [I, B] : enumerate(S.Operands)) {
      if (B.Immediate)
        continue;
      const Value &R = registerOf(I);
      bool IsResult = I == 0 && S.ReturnsOutput;
      Value Outer = {B.isOutput() ? "operand" + utostr(I) : R.Text, typeOf(I)};
      if (B.isInput() || !IsResult)
        Params.push_back(Outer.Ty.spelling() +
                         (B.isOutput() && !IsResult ? " &" : " ") + Outer.Text);
      if (unsigned Tied = 0; to_integer(B.Constraint, Tied))
        Before +=
            registerOf(Tied).Text + " = " + R.as(registerOf(Tied).Ty) + ";\n";
      if (!B.isOutput())
        continue;
      Before += formatv("{0} {1} = {2};\n", R.Ty.spelling(), R.Text,
                        B.isInput() ? Outer.as(R.Ty) : "0");
      After +=
          (IsResult ? "return " : Outer.Text + " = ") + R.as(Outer.Ty) + ";\n";
    }
    return "(" + join(Params, ", ") + ") {\n" + Before + Body + After + "}\n";
  }

  /// Is \p Name an address that the hardware takes to be generic or global?
  bool isAddress(StringRef Name) const {
    return any_of(Lines, [&](const Line &L) {
      bool IsShared = L.has("shared") || L.has("shared::cta");
      if (L.Text.starts_with("cvta.to.") || L.Text.starts_with("isspacep."))
        return L.Operands.size() == 2 && L.Operands[1].Text == Name;
      // Where both spaces are named, the shared address comes first.
      return any_of(enumerate(L.Operands), [&](const auto &O) {
        return O.value().Kind == Operand::Address &&
               O.value().Parts[0].Text == Name &&
               (!IsShared || (L.has("global") && O.index() > 0));
      });
    });
  }

  /// A register cannot hold the hardware's form of a pointer and ours at once.
  bool usesAddressAsValue() const {
    return any_of(Lines, [&](const Line &L) {
      return !L.has("global") && any_of(L.Operands, [&](const Operand &O) {
        return O.Kind == Operand::Name && isAddress(O.Text);
      });
    });
  }

  /// Unless the statement \p IsKnown, any pointer may be one that it follows.
  std::string assembly(bool IsKnown) const {
    SmallVector<std::string> Outputs, Inputs;
    for (auto [I, B] : enumerate(S.Operands)) {
      std::string Given;
      if (B.Immediate)
        Given = formatv("(s64){0:x}", uint64_t(*B.Immediate));
      else if (const Value &R = registerOf(I);
               !B.isOutput() && R.Ty.Bits == 64 &&
               (isAddress("%" + utostr(I)) || (!IsKnown && R.Ty == Pointer)))
        Given = "generic_address(" + R.as(Pointer) + ")";
      else
        Given = R.Ty == Pointer ? R.as(Long) : R.Text;
      (B.isOutput() ? Outputs : Inputs)
          .push_back(formatv("{0}{1}({2})",
                             B.Name.empty() ? "" : "[" + B.Name + "] ",
                             quote(B.Constraint), Given));
    }
    return formatv("__asm__ {0}({1} : {2} : {3} : {4});\n",
                   S.IsVolatile ? "volatile" : "", quote(S.Text),
                   join(Outputs, ", "), join(Inputs, ", "),
                   S.ClobbersMemory ? "\"memory\"" : "");
  }

  const Statement &S;
  std::vector<Line> Lines;
  std::string Unreadable;
  StringMap<Value> Registers;
};

} // namespace

/// The registers that one statement declares and another uses.
static StringSet<> lastingRegisters(ArrayRef<FunctionWriter> Writers) {
  StringSet<> Borrowed, Lent;
  for (const FunctionWriter &W : Writers) {
    Meaning M = W.meaning({});
    Borrowed.insert_range(M.Borrowed.keys());
    Lent.insert_range(M.Lent.keys());
  }
  StringSet<> Lasting;
  for (StringRef Name : Borrowed.keys())
    if (Lent.contains(Name))
      Lasting.insert(Name);
  return Lasting;
}

Functions writeFunctions(ArrayRef<Statement> Statements) {
  const std::vector<FunctionWriter> Writers(Statements.begin(),
                                            Statements.end());
  const StringSet<> Lasting = lastingRegisters(Writers);
  Functions Result = {"namespace __cuclid_ptx {\nnamespace {\nstruct ptx {\n",
                      {}};
  StringMap<std::string> Written;
  StringMap<unsigned> Uses;
  StringSet<> Taken;
  for (const FunctionWriter &W : Writers) {
    auto [Head, Tail] = W.write(Lasting);
    auto [Entry, IsNew] = Written.try_emplace(Head + Tail, W.name());
    std::string &Name = Entry->second;
    if (IsNew) {
      unsigned &Count = Uses[Name];
      for (const std::string Wish = Name; !Taken.insert(Name).second;)
        Name = formatv("{0}_{1}", Wish, ++Count + 1);
      Result.Source.append(Head).append(Name).append(Tail);
    }
    Result.Names.push_back(Name);
  }
  Result.Source += "};\n}\n}\n";
  return Result;
}

} // namespace cuclid::ptx

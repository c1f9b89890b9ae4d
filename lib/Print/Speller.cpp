#include "Print/Speller.h"
#include "IR/Walk.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include <charconv>
#include <cmath>

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

// The levels that IR/Ops.def has no row for, or that many nodes share.
constexpr unsigned Assignment = 2, Choice = 3, Prefix = 14, Postfix = 15;

std::string qualifiers(Access Via) {
  std::string Text;
  if (Via.In > Space::Private)
    Text = ("__" + spaceName(Via.In) + " ").str();
  if (Via.Const && Via.In != Space::Constant)
    Text += "const ";
  return Via.Volatile ? Text + "volatile " : Text;
}

template <class Real> std::string finiteLiteral(Real Value) {
  std::array<char, 32> Digits;
  std::string Text(Digits.data(),
                   std::to_chars(Digits.begin(), Digits.end(), Value).ptr);
  return Text.find_first_of(".e") == std::string::npos ? Text + ".0" : Text;
}

std::string realLiteral(const Type *Ty, uint64_t Bits) {
  auto Value = bit_cast<double>(Bits);
  auto Single = static_cast<float>(Value);
  bool IsSingle = Ty->Bits == 32;
  if (std::isfinite(Value))
    return IsSingle ? finiteLiteral(Single) + "f" : finiteLiteral(Value);
  if (std::isinf(Value))
    return std::string(Value < 0 ? "-" : "") +
           (IsSingle ? "INFINITY" : "HUGE_VAL");
  return std::string(std::signbit(Value) ? "-" : "") +
         (IsSingle ? "CUCLID_NANF" : "CUCLID_NAN");
}

std::string integerLiteral(const Type *Ty, uint64_t Bits) {
  auto Value = static_cast<int64_t>(Bits);
  if (Ty->Bits < 32)
    return itostr(Value);
  bool IsLong = Ty->Bits == 64;
  if (!Ty->Signed)
    return (Bits > UINT16_MAX ? "0x" + utohexstr(Bits, true) : utostr(Bits)) +
           (IsLong ? "UL" : "u");
  if (Value == minIntN(Ty->Bits))
    return IsLong ? "LONG_MIN" : "INT_MIN";
  return itostr(Value) + (IsLong ? "L" : "");
}

std::string literal(const Expr *E) {
  const Type *Ty = E->Ty;
  if (!E->Text.empty())
    return E->Text;
  if (Ty->isPointer())
    return Ty->Via.In == Space::Tagged ? "0" : "NULL";
  if (Ty->isBool())
    return E->Bits ? "true" : "false";
  return Ty->isInt() ? integerLiteral(Ty, E->Bits) : realLiteral(Ty, E->Bits);
}

std::string stringLiteral(StringRef Text) {
  std::string Spelt;
  raw_string_ostream(Spelt).write_escaped(Text);
  // OpenCL C has trigraphs.
  for (size_t At = 0; (At = Spelt.find("??", At)) != std::string::npos; At += 2)
    Spelt.insert(At + 1, "\\");
  return '"' + Spelt + '"';
}

bool isAuthorsBracket(const Expr *E) {
  return E->Parens && (E->is(ExprKind::Binary) || E->is(ExprKind::Assign) ||
                       E->is(ExprKind::Conditional));
}

bool hasGaps(const Type *Ty) {
  if (!Ty->isRecord() || Ty->Rec->Kind != RecordKind::Struct)
    return false;
  uint64_t Used = 0;
  for (const Field &F : Ty->Rec->Fields)
    Used += F.Ty->size();
  return Used && Used < Ty->size();
}

} // namespace

Padding::Padding(const Record &R) {
  Covered =
      R.Kind == RecordKind::Union && R.Fields.size() > 1 &&
      any_of(R.Fields, [](const Field &F) { return F.Ty->holds(hasGaps); });
  uint64_t Natural = 1, End = 0;
  for (const Field &F : R.Fields) {
    Natural = std::max(Natural, F.Ty->align());
    Packed |= F.Offset % F.Ty->align() != 0;
  }
  Packed |= Natural > R.Align;
  Aligned = R.Align > (Packed ? 1 : Natural);
  for (const Field &F : R.Fields) {
    uint64_t Next = Packed ? End : alignTo(End, F.Ty->align());
    Before.push_back(F.Offset > Next ? F.Offset - End : 0);
    End = std::max(End, F.Offset + F.Ty->size());
  }
  uint64_t Tail = R.Kind == RecordKind::Union ? R.Size : R.Size - End;
  Before.push_back(alignTo(End, R.Align) < R.Size ? Tail : 0);
}

StringRef Speller::nameOf(const Field &F) const {
  StringRef Name = Named.of(&F);
  return Name.empty() ? StringRef(F.Name) : Name;
}

StringRef Speller::baseName(const Type *Ty, const Alias *Spelling) const {
  if (Spelling && Spelling->Ty == Ty)
    return Named.of(Spelling);
  if (Ty->isPointer())
    return "cuclid_ptr";
  if (!Ty->isRecord())
    return Ty->scalarName();
  return Ty->Rec->Kind >= RecordKind::Vector ? StringRef(Ty->Rec->Name)
                                             : Named.of(Ty->Rec);
}

Speller::Declaration Speller::declare(const Type *Ty, std::string Declarator,
                                      Access Via, const Alias *Spelling,
                                      ArrayRef<Expr *> Extents) const {
  const Type *Twin = nullptr;
  while (Ty != Twin && Ty->Element && Ty->Via.In != Space::Tagged) {
    if (Ty->isArray()) {
      if (Declarator.starts_with("*"))
        Declarator = formatv("({0})", Declarator);
      Declarator += '[';
      // OpenCL has no arrays without elements.
      Declarator += Extents.empty() ? utostr(std::max<uint64_t>(Ty->Count, 1))
                                    : expression(Extents.consume_front());
      Declarator += ']';
    } else {
      Declarator.insert(0, "*" + qualifiers(Via));
      Via = Ty->Via;
      Twin = aliasedTarget(Ty);
    }
    Ty = Ty->Element;
  }
  StringRef Base = Ty == Twin ? Named.of(Twin) : baseName(Ty, Spelling);
  return {qualifiers(Via) + Base.str(), StringRef(Declarator).rtrim().str()};
}

Speller::Declaration Speller::declare(const Var *V, const Expr *Value) const {
  bool Restrict =
      V->Restrict && V->Ty->isPointer() && V->Ty->Via.In != Space::Tagged;
  Declaration D =
      declare(V->Ty, (Restrict ? "restrict " : "") + Named.of(V).str(),
              {V->space(), V->Const, V->Volatile}, V->Spelling, V->Extents);
  if (V->Align > V->Ty->align())
    D.Declarator += formatv(" __attribute__((aligned({0})))", V->Align);
  if (Value)
    D.Declarator += " = " + initializer(Value);
  return D;
}

std::string Speller::expression(const Expr *E) const { return spell(E).Spelt; }

std::string Speller::closed(const Expr *E) const { return operand(E, Postfix); }

std::string Speller::operand(const Expr *E, unsigned Precedence) const {
  Text T = spell(E);
  if (T.Precedence < Precedence ||
      (Precedence > Assignment && isAuthorsBracket(ignoreImplicit(E))))
    return "(" + T.Spelt + ")";
  return std::move(T.Spelt);
}

std::string Speller::arguments(ArrayRef<Expr *> Args) const {
  std::string List = "(";
  ListSeparator Comma;
  for (const Expr *Given : Args)
    List += StringRef(Comma).str() + operand(Given, Assignment);
  return List + ")";
}

std::string Speller::vector(const Expr *E) const {
  std::string List = E->Operands.empty() ? "(0)" : arguments(E->Operands);
  for (size_t I = E->Operands.size(); I && I < E->Ty->Rec->Fields.size(); ++I)
    List.insert(List.size() - 1, ", 0");
  return "(" + E->Ty->Rec->Name + ")" + List;
}

std::string Speller::assembly(const Expr *E) const {
  SmallVector<std::string> Outputs, Inputs, Clobbers;
  ArrayRef<Expr *> Rest = E->Operands;
  for (StringRef Constraint : drop_begin(split(E->Primitive->Name, ','))) {
    if (Rest.empty())
      Clobbers.push_back(Constraint.str());
    else if (const Expr *Given = Rest.consume_front();
             Given->is(ExprKind::AddressOf))
      Outputs.push_back(Constraint.str() + arguments(Given->Operands));
    else
      Inputs.push_back(Constraint.str() + "(" + expression(Given) + ")");
  }
  return formatv("__asm__{0}({1} : {2} : {3} : {4})",
                 E->Bits ? " volatile" : "", stringLiteral(E->Text),
                 join(Outputs, ", "), join(Inputs, ", "), join(Clobbers, ""));
}

std::string Speller::initializer(const Expr *E) const {
  if (!E->is(ExprKind::Init) || E->Ty->isVector())
    return operand(E, Assignment);
  if (E->Operands.empty())
    return "{0}";
  const Record *R = E->Ty->Rec;
  bool Designate = R && (E->Bits || Padding(*R).Covered ||
                         any_of(drop_end(Padding(*R).Before),
                                [](uint64_t Gap) { return Gap; }));
  std::string List = "{";
  ListSeparator Comma;
  for (auto [I, Part] : enumerate(E->Operands)) {
    List += Comma;
    if (Designate)
      List += ("." + nameOf(R->Fields[E->Bits + I]) + " = ").str();
    List += initializer(Part);
  }
  return List + "}";
}

Speller::Text Speller::spellOperator(const Expr *E) const {
  std::string Sign = spelling(E->Operator).str();
  unsigned Level = precedence(E->Operator);
  if (E->is(ExprKind::Assign))
    return {operand(E->operand(), Prefix) + " " + Sign + "= " +
                operand(E->operand(1), Assignment),
            Assignment};
  std::string First = operand(E->operand(), Level);
  if (E->is(ExprKind::Binary))
    return {First + (E->Operator == Op::Comma ? "" : " ") + Sign + " " +
                operand(E->operand(1), Level + 1),
            Level};
  if (Level == Postfix)
    return {First + Sign, Level};
  bool WouldFuse = First[0] == Sign[0] && (Sign[0] == '-' || Sign[0] == '+');
  return {Sign + (WouldFuse ? "(" + First + ")" : First), Level};
}

Speller::Text Speller::spell(const Expr *E) const {
  static constexpr const char *Geometries[] = {"threadIdx.", "blockIdx.",
                                               "blockDim.", "gridDim."};
  switch (E->Kind) {
  case ExprKind::Literal: {
    if (E->Measured)
      return {"sizeof(" + declare(E->Measured).str() + ")", Postfix};
    std::string Spelt = literal(E);
    return {Spelt, Spelt[0] == '-' ? Prefix : Postfix};
  }
  case ExprKind::String:
    return {stringLiteral(E->Text), Postfix};
  case ExprKind::Constant:
    return {Named.of(E->Named).str(), Postfix};
  case ExprKind::Var:
    return {Named.of(E->Variable).str(), Postfix};
  case ExprKind::Geometry:
    return {std::string(Geometries[E->Bits / 3]) + "xyz"[E->axis()], Postfix};
  case ExprKind::Unary:
  case ExprKind::Binary:
  case ExprKind::Assign:
    return spellOperator(E);
  case ExprKind::Conditional:
    return {operand(E->operand(), Choice + 1) + " ? " +
                operand(E->operand(1), Choice) + " : " +
                operand(E->operand(2), Choice),
            Choice};
  case ExprKind::Cast:
    if (E->Implicit)
      return spell(E->operand());
    return {"(" + declare(E->Ty).str() + ")" + operand(E->operand(), Prefix),
            Prefix};
  case ExprKind::Call:
    return {Named.of(E->Callee).str() + arguments(E->Operands), Postfix};
  case ExprKind::Builtin:
    return {E->Primitive->is(Builtin::Assembly)
                ? assembly(E)
                : E->Primitive->Name + arguments(E->Operands),
            Postfix};
  case ExprKind::Indirect:
  case ExprKind::Statements:
    llvm_unreachable("the passes leave none");
  case ExprKind::Member: {
    const Expr *Object = E->operand();
    return {(Object->is(ExprKind::Deref)
                 ? operand(Object->operand(), Postfix) + "->"
                 : operand(Object, Postfix) + ".") +
                nameOf(E->field()).str(),
            Postfix};
  }
  case ExprKind::Index:
    return {operand(E->operand(), Postfix) + "[" + expression(E->operand(1)) +
                "]",
            Postfix};
  case ExprKind::Deref:
    return {"*" + operand(E->operand(), Prefix), Prefix};
  case ExprKind::AddressOf:
    return {"&" + operand(E->operand(), Prefix), Prefix};
  case ExprKind::Decay:
    return spell(E->operand());
  case ExprKind::Init:
    if (E->Ty->isVector())
      return {vector(E), Prefix};
    return {"(" + declare(E->Ty).str() + ")" + initializer(E), Postfix};
  }
  llvm_unreachable("every kind is handled");
}

} // namespace cuclid

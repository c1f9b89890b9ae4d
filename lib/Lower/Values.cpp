// Values that are known at compile time.
#include "Lower/FunctionLowering.h"
#include "Lower/Int128.h"
#include "Lower/Naming.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuclid {
using ir::ExprKind;

static bool isZero(const ir::Expr *E) {
  return E->is(ExprKind::Init) ? E->Operands.empty()
                               : E->is(ExprKind::Literal) && E->Bits == 0;
}

static ir::Expr *withoutTrailingZeros(ir::Expr *Init) {
  while (!Init->Operands.empty() && isZero(Init->Operands.back()))
    Init->Operands.pop_back();
  return Init;
}

ir::Expr *UnitLowering::constant(const APValue &Value, QualType Ty) {
  const ir::Type *Lowered = type(Ty);
  switch (Value.getKind()) {
  case APValue::None:
  case APValue::Indeterminate:
    break;
  case APValue::Int:
    if (isInt128(Ty, AST))
      return Int128Lowering(*this).constant(Value.getInt().extOrTrunc(128));
    return B.number(Lowered, Value.getInt().extOrTrunc(64).getSExtValue());
  case APValue::Float: {
    llvm::APFloat Real = Value.getFloat();
    bool Inexact = false;
    Real.convert(llvm::APFloat::IEEEdouble(),
                 llvm::APFloat::rmNearestTiesToEven, &Inexact);
    return B.real(Lowered, Real.convertToDouble());
  }
  case APValue::LValue:
    return address(Value, Ty);
  case APValue::Array: {
    QualType Element = AST.getAsArrayType(Ty)->getElementType();
    SmallVector<ir::Expr *> Parts;
    for (unsigned I = 0; I < Value.getArraySize(); ++I) {
      bool IsFiller = I >= Value.getArrayInitializedElts();
      Parts.push_back(constant(IsFiller ? Value.getArrayFiller()
                                        : Value.getArrayInitializedElt(I),
                               Element));
      if (IsFiller && isZero(Parts.back()))
        break;
    }
    return withoutTrailingZeros(B.init(Lowered, Parts));
  }
  case APValue::Struct:
  case APValue::Union:
    return object(Value, Ty->getAsCXXRecordDecl(), Ty->getAsCXXRecordDecl(), 0);
  case APValue::MemberPointer: {
    const ValueDecl *Member = Value.getMemberPointerDecl();
    int64_t Adjustment =
        Member ? AST.getMemberPointerPathAdjustment(Value).getQuantity() : 0;
    if (Ty->isMemberFunctionPointerType())
      return memberFunctionPointer(cast_or_null<CXXMethodDecl>(Member),
                                   Adjustment);
    return B.number(
        Lowered, Member ? static_cast<int64_t>(AST.getFieldOffset(Member) / 8) +
                              Adjustment
                        : -1);
  }
  default:
    problem("this constant", "compute it in device code");
  }
  return B.zero(Lowered);
}

ir::Expr *UnitLowering::object(const APValue &Value, const CXXRecordDecl *Class,
                               const CXXRecordDecl *Complete, int64_t Offset) {
  const ClassLayout &Layout = layout(Class);
  if (!Value.isStruct() && !(Value.isUnion() && Value.getUnionField()))
    return B.zero(Layout.Ty);
  const ir::Record &R = *Layout.Ty->Rec;
  SmallVector<ir::Expr *> Parts;
  for (const ir::Field &F : R.Fields)
    Parts.push_back(B.zero(F.Ty));
  auto Set = [&](const NamedDecl *Member, ir::Expr *Part) {
    if (auto Found = Layout.Fields.find(Member); Found != Layout.Fields.end())
      Parts[Found->second] = Part;
    else if (!isZero(Part))
      problem("a constant whose '" + Member->getName() +
                  "' overlaps other members",
              "initialise the object in device code");
  };
  auto SetField = [&](const FieldDecl *Field, const APValue &Part) {
    if (!Field->isBitField()) {
      Set(Field, constant(Part, Field->getType()));
    } else if (Part.isInt() && !Field->isUnnamedBitField()) {
      unsigned Run = Layout.Fields.at(Field);
      auto &Bytes = Parts[Run]->Operands;
      while (Bytes.size() < R.Fields[Run].Ty->Count)
        Bytes.push_back(B.zero(M.uintType(8)));
      uint64_t Bit = AST.getFieldOffset(Field) - (8 * R.Fields[Run].Offset);
      for (unsigned I = 0;
           I < std::min(Field->getBitWidthValue(), Part.getInt().getBitWidth());
           ++I, ++Bit)
        Bytes[Bit / 8]->Bits |= static_cast<uint64_t>(Part.getInt()[I])
                                << (Bit % 8);
    }
  };

  if (Value.isUnion()) {
    SetField(Value.getUnionField(), Value.getUnionValue());
    unsigned Active = Layout.Fields.lookup(Value.getUnionField());
    return Parts.empty() ? B.zero(Layout.Ty)
                         : B.init(Layout.Ty, Parts[Active], Active);
  }
  if (Layout.HasVTable)
    Parts.front() = vtableId(Subobject::whole(Complete), Offset);
  for (auto [I, Specifier] : llvm::enumerate(Class->bases())) {
    const CXXRecordDecl *Base =
        Specifier.getType()->getAsCXXRecordDecl()->getDefinition();
    Set(Base, object(Value.getStructBase(I), Base, Complete,
                     Offset + AST.getASTRecordLayout(Class)
                                  .getBaseClassOffset(Base)
                                  .getQuantity()));
  }
  for (const FieldDecl *Field : Class->fields())
    SetField(Field, Value.getStructField(Field->getFieldIndex()));
  return withoutTrailingZeros(B.init(Layout.Ty, Parts));
}

ir::Expr *UnitLowering::address(const APValue &Value, QualType Ty) {
  const ir::Type *Lowered = type(Ty);
  APValue::LValueBase Base = Value.getLValueBase();
  int64_t Offset = Value.getLValueOffset().getQuantity();
  if (!Base)
    return Offset ? B.cast(B.number(M.intType(64), Offset), Lowered)
                  : B.zero(Lowered);

  const auto *Named = Base.dyn_cast<const ValueDecl *>();
  if (const auto *F = dyn_cast_or_null<FunctionDecl>(Named))
    return B.cast(functionId(F), Lowered);
  // The address may reach another kernel or the host, so the runtime must own
  // what it points to.
  ir::Var *Target = nullptr;
  if (const auto *V = dyn_cast_or_null<VarDecl>(Named);
      V && V->hasGlobalStorage()) {
    Target = variable(V);
  } else if (const auto *Text = dyn_cast_or_null<StringLiteral>(
                 Base.dyn_cast<const Expr *>())) {
    ir::Expr *Bytes = B.string(Text->getBytes());
    Target = M.Variables.emplace_back(
        B.variable("text", Bytes->Ty, ir::Storage::Table));
    Target->LinkName =
        "literal." + llvm::utostr(M.Variables.size()) + Source.Id;
    Target->Const = true;
    Target->Init = Bytes;
  }
  if (!Target || Target->space() == ir::Space::Local) {
    problem("this address in a constant", "take the address in device code");
    return B.zero(Lowered);
  }
  if (Target->Kind == ir::Storage::Table)
    Target->Kind = ir::Storage::Constant;
  return offsetPointer(Target->Ty->isArray() ? B.decay(B.ref(Target))
                                             : B.addressOf(B.ref(Target)),
                       Offset, Lowered);
}

ir::Expr *UnitLowering::evaluate(const Expr *E) {
  Expr::EvalResult Evaluated;
  if (E->isValueDependent() || !E->EvaluateAsRValue(Evaluated, AST) ||
      Evaluated.HasSideEffects || Evaluated.HasUndefinedBehavior)
    return nullptr;
  ir::Expr *Value = nullptr;
  return succeeds([&] { Value = constant(Evaluated.Val, E->getType()); })
             ? Value
             : nullptr;
}

bool UnitLowering::isConstantTree(const ir::Expr *Root) {
  return !ir::contains(Root, [](const ir::Expr *E) {
    return !E->Ty->isArithmetic() || E->Operator == ir::Op::Comma ||
           !llvm::is_contained({ExprKind::Literal, ExprKind::Constant,
                                ExprKind::Unary, ExprKind::Binary,
                                ExprKind::Conditional, ExprKind::Cast},
                               E->Kind);
  });
}

ir::Expr *UnitLowering::spelledConstant(const Expr *E) {
  ir::Expr *Value = evaluate(E);
  if (!Value || !Value->Ty->isArithmetic())
    return Value;
  ir::Function Scratch;
  ir::Expr *Spelt = nullptr;
  bool IsPlain =
      succeeds([&] { Spelt = FunctionLowering(*this, Scratch).value(E); }) &&
      isConstantTree(Spelt);
  // Nothing may need a type, double above all, just for how it was written.
  return IsPlain && !ir::contains(Spelt,
                                  [&](const ir::Expr *Part) {
                                    return Part->Measured ||
                                           (Part->Ty->isFloat() &&
                                            Part->Ty->Bits > Value->Ty->Bits);
                                  })
             ? Spelt
             : Value;
}

static void fingerprint(const ir::Expr *E, llvm::raw_ostream &OS) {
  OS << '(' << static_cast<int>(E->Kind) << ir::spelling(E->Operator) << E->Ty
     << ' ' << E->Bits << ' ' << E->Named;
  for (const ir::Expr *Operand : E->Operands)
    fingerprint(Operand, OS);
}

ir::Expr *UnitLowering::named(StringRef Name, ir::Expr *Value,
                              SourceLocation Where) {
  // A macro may be redefined, and mean different things in different places.
  std::string Key = Name.str();
  llvm::raw_string_ostream OS(Key);
  fingerprint(Value, OS);
  const ir::Constant *&Known = Constants[Key];
  if (!Known)
    Known = M.make(
        ir::Constant{Name.str(), Value, Notes.around(Where), locate(Where)});
  return B.ref(Known);
}

ir::Expr *UnitLowering::named(const ValueDecl *D) {
  if (const ir::Constant *Known = NamedValues.lookup(D))
    return B.ref(Known);
  ir::Expr *Value = nullptr;
  if (const auto *Item = dyn_cast<EnumConstantDecl>(D)) {
    Value = constant(APValue(Item->getInitVal()), Item->getType());
  } else if (const auto *V = dyn_cast<VarDecl>(D)) {
    const VarDecl *Defined = nullptr;
    const Expr *Init = V->getAnyInitializer(Defined);
    QualType Ty = V->getType();
    if (!Init || isa<ParmVarDecl>(V) || !Ty.isConstQualified() ||
        Ty.isVolatileQualified() ||
        !(Ty->isArithmeticType() || Ty->isEnumeralType()) ||
        Init->isValueDependent() || !Defined->evaluateValue())
      return nullptr;
    Value = spelledConstant(Init);
    if (!Value || Value->Implicit)
      Value = constant(*Defined->evaluateValue(), Ty);
    if (!V->isLocalVarDecl() && !isInt128(Ty, AST) &&
        !llvm::is_contained(Result.Constants, Defined))
      Result.Constants.push_back(Defined);
  }
  if (!Value || Value->Ty->isRecord() ||
      (isFromLibrary(D) && (D->isCXXClassMember() || D->isInStdNamespace() ||
                            D->getDeclContext()->isFunctionOrMethod())))
    return Value;
  Value = named(valueName(D), Value, D->getLocation());
  NamedValues[D] = Value->Named;
  return Value;
}

} // namespace cuclid

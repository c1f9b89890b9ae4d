#include "Transform/Gangs/Forms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace cuclid {
using namespace ir;
namespace {

/// Built-ins by name, less any `cuclid_` before it.
constexpr struct {
  VectorForm::Source From;
  unsigned Cost;
  llvm::StringLiteral Names;
} Rows[] = {
    {VectorForm::Bits, 0, "as_int as_uint as_float as_long as_ulong as_double"},
    {VectorForm::Driver, 1,
     "min max fmin fmax fabs copysign fma isnan isinf isfinite signbit"},
    {VectorForm::Driver, 8,
     "sqrt rsqrt floor ceil trunc rint round clz mul_hi hadd rhadd"},
    // Some driver's vector pow, erf and cosh are beyond CUDA's error bounds.
    {VectorForm::Driver, 40,
     "exp exp2 exp10 expm1 log log2 log10 log1p tanh asin acos atan atan2 cbrt "
     "hypot"},
    {VectorForm::Helper, 3,
     "shl_int shl_uint shl_long shl_ulong shr_int shr_uint shr_long shr_ulong "
     "popcount abs_int saturate mul24_int mul24_uint ffs_int fast_divide "
     "half_to_float half_from_float convert_int_sat convert_uint_sat "
     "double_to_int "
     "shfl_source shfl_up_source shfl_down_source shfl_xor_source"},
    {VectorForm::Helper, 24,
     "div_int div_uint div_long div_ulong rem_int rem_uint rem_long rem_ulong"},
    {VectorForm::Helper, 40, "sin cos pow fast_pow"},
};

} // namespace

/// Is \p E an integer division that vectors have no instruction for?
static bool isHardDivision(const Expr *E) {
  if (!E->is(ExprKind::Binary) || !E->Ty->isInt() ||
      (E->Operator != Op::Div && E->Operator != Op::Rem))
    return false;
  return integerValue(E->operand(1)).value_or(0) <= 0;
}

std::optional<VectorForm> vectorFormOf(const Expr *E) {
  static const llvm::StringMap<VectorForm> ByName = [] {
    llvm::StringMap<VectorForm> All;
    for (auto [From, Cost, Names] : Rows)
      for (llvm::StringRef Name : llvm::split(Names, ' '))
        All[Name] = {From, Name, Cost};
    return All;
  }();
  if (isHardDivision(E))
    return ByName.at(
        ((E->Operator == Op::Div ? "div_" : "rem_") + E->Ty->scalarName())
            .str());
  if (!E->Primitive || E->Primitive->Traits)
    return std::nullopt;
  llvm::StringRef Name = E->Primitive->Name;
  Name.consume_front("cuclid_");
  // Away from NVIDIA, most fast intrinsics are the precise functions.
  if (!ByName.contains(Name))
    Name.consume_front("fast_");
  auto Found = ByName.find(Name);
  if (Found == ByName.end() || llvm::any_of(E->Operands, [&](const Expr *A) {
        return !A->Ty->isInt() && !A->Ty->isFloat();
      }))
    return std::nullopt;
  bool IsTest = Name.starts_with("is") || Name == "signbit";
  if (Found->second.From == VectorForm::Driver &&
      llvm::any_of(E->Operands, [&](const Expr *A) {
        return IsTest ? !E->Ty->isBool() : A->Ty != E->Ty;
      }))
    return std::nullopt;
  return Found->second;
}

bool isLaneByLane(const Expr *E) {
  return E->Callee ||
         (E->Primitive && !gang::is(E, gang::Permute) && !vectorFormOf(E));
}

bool isCompareAndSwap(const Expr *E) {
  return E->Primitive &&
         llvm::StringRef(E->Primitive->Name).contains("cmpxchg");
}

bool isJointAddition(const Expr *E, Shapes &Known) {
  static constexpr llvm::StringRef Additions[] = {
      "atomic_add", "atom_add", "cuclid_atomic_add_float_global",
      "cuclid_atomic_add_double_global"};
  return E->Primitive && llvm::is_contained(Additions, E->Primitive->Name) &&
         E->operand()->Ty->Via.In == Space::Global &&
         E->operand(1)->Ty == E->Ty && Known.shapeOf(E->operand()).isUniform();
}

Traffic trafficOf(const Expr *Place, Shapes &Known) {
  const Shape Address = Known.addressOf(Place);
  const Access Via = accessOf(Place);
  const auto Size = static_cast<int64_t>(Place->Ty->size());
  if (Address.isUniform())
    return Traffic::OneCell;
  // No other work-item sees shared memory.
  if (Place->Ty->isAggregate() || (Via.Volatile && Via.In == Space::Global))
    return Traffic::LaneByLane;
  if (Address.Kind == Shape::Wrapping && Via.In == Space::Global)
    return Address.Stride == Size ? Traffic::Likely : Traffic::Scattered;
  if (!Address.isLinear() || Address.Stride % Size || Address.Stride < 0 ||
      Address.Stride > 4 * Size)
    return Traffic::Scattered;
  return Address.Stride == Size ? Traffic::Consecutive : Traffic::Strided;
}

} // namespace cuclid

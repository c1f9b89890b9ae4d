#include "Print/Reserved.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cuclid {
namespace {

/// Words between spaces. One that ends in `*` stands for all that start so.
class Words {
public:
  explicit Words(StringRef List) {
    for (StringRef Word : split(List, ' '))
      if (Word.consume_back("*"))
        Prefixes.push_back(Word);
      else
        Exact.insert(Word);
  }

  bool contains(StringRef Name) const {
    return Exact.contains(Name) || any_of(Prefixes, [&](StringRef Prefix) {
             return Name.starts_with(Prefix);
           });
  }

private:
  StringSet<> Exact;
  SmallVector<StringRef> Prefixes;
};

constexpr StringLiteral Keywords =
    // C's own matter too, for libraries' names that lose their underscores.
    "auto break case const continue default do else enum extern for goto if "
    "inline register return signed sizeof static struct switch typedef union "
    "unsigned void volatile while true false "
    "global local constant private generic kernel read_only write_only "
    "read_write restrict pipe vec_step typeof asm size_t ptrdiff_t intptr_t "
    "uintptr_t image1d_* image2d_* image3d_* sampler_t event_t queue_t "
    "ndrange_t clk_event_t reserve_id_t threadIdx blockIdx blockDim gridDim "
    "NULL defined cuclid_* CUCLID_* "
    // Macros of the specification.
    "MAXFLOAT HUGE_VAL HUGE_VALF INFINITY NAN CHAR_BIT CHAR_MAX CHAR_MIN "
    "SCHAR_MAX SCHAR_MIN UCHAR_MAX SHRT_MAX SHRT_MIN USHRT_MAX INT_MAX INT_MIN "
    "UINT_MAX LONG_MAX LONG_MIN ULONG_MAX FLT_* DBL_* HALF_DIG HALF_MANT_DIG "
    "HALF_MAX HALF_MAX_10_EXP HALF_MAX_EXP HALF_MIN HALF_MIN_10_EXP "
    "HALF_MIN_EXP HALF_RADIX HALF_EPSILON FP_FAST_FMA* FP_ILOGB* M_E M_E_F "
    "M_E_H M_LOG* M_LN* M_PI* M_1_PI* M_2_* M_SQRT* CL_* CLK_* cl_* cles_* "
    "ATOMIC_VAR_INIT ATOMIC_FLAG_INIT MAX_WORK_DIM kernel_exec "
    // Macros of the drivers.
    "POCL_* LLVM_* CLANG_* IMG_RO_AQ IMG_WO_AQ IMG_RW_AQ INTTYPE";

constexpr StringLiteral Scalars =
    "bool char uchar short ushort int uint long ulong half float double";

constexpr StringLiteral Functions =
    "main printf acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi "
    "atan2pi cbrt ceil copysign cos cosh cospi erfc erf exp exp2 exp10 expm1 "
    "fabs fdim floor fma fmax fmin fmod fract frexp hypot ilogb ldexp lgamma "
    "lgamma_r log log2 log10 log1p logb mad maxmag minmag modf nan nextafter "
    "pow pown powr remainder remquo rint rootn round rsqrt sin sincos sinh "
    "sinpi sqrt tan tanh tanpi tgamma trunc abs abs_diff add_sat hadd rhadd "
    "clamp clz ctz mad_hi mad_sat max min mul_hi rotate sub_sat upsample "
    "popcount mad24 mul24 degrees mix radians step smoothstep sign cross dot "
    "distance length normalize fast_distance fast_length fast_normalize "
    "isequal isnotequal isgreater isgreaterequal isless islessequal "
    "islessgreater isfinite isinf isnan isnormal isordered isunordered signbit "
    "any all bitselect select shuffle shuffle2 prefetch barrier mem_fence "
    "read_mem_fence write_mem_fence wait_group_events to_global to_local "
    "to_private get_work_dim get_global_* get_local_* get_num_groups "
    "get_num_sub_groups get_group_id get_enqueued_* get_sub_group_* "
    "get_max_sub_group_size get_image_* get_fence get_kernel_* get_pipe_* "
    "get_default_queue enqueue_kernel enqueue_marker read_pipe write_pipe "
    "read_image* write_image* vload* vstore* atomic_* atom_* "
    "async_work_group_* work_group_* sub_group_* native_* half_* memory_order* "
    "memory_scope* amd_* intel_* arm_* bitfield_* bit_reverse dot_acc_sat "
    "memcpy memmove memset malloc free";

constexpr StringLiteral UsedByMacros =
    "x y z w aligned packed may_alias noinline always_inline unroll nounroll "
    "reqd_work_group_size";

/// Is \p Name a scalar type, with or without a vector width after it?
bool isScalarOrVector(StringRef Name) {
  static const Words Types(Scalars), Widths("2 3 4 8 16");
  StringRef Stem = Name.rtrim("0123456789");
  return Types.contains(Stem) &&
         (Stem == Name || Widths.contains(Name.substr(Stem.size())));
}

} // namespace

bool isReservedEverywhere(StringRef Name) {
  static const Words Reserved(Keywords);
  return Reserved.contains(Name) || isScalarOrVector(Name) ||
         (Name.consume_front("as_") && isScalarOrVector(Name));
}

bool isReservedAtFileScope(StringRef Name) {
  static const Words Reserved(Functions);
  return isReservedEverywhere(Name) || Reserved.contains(Name) ||
         (Name.consume_front("convert_") &&
          isScalarOrVector(Name.split('_').first));
}

bool isReservedForMacros(StringRef Name) {
  static const Words Reserved(UsedByMacros);
  return isReservedAtFileScope(Name) || Reserved.contains(Name);
}

} // namespace cuclid

// The API that half and bfloat16 share. cuda_fp16.h and cuda_bf16.h each
// include this, with these macros set:
//   __CUCLID_HALF, __CUCLID_PAIR  the type of one value, and of two
//   __CUCLID_*_RAW                their twins in C
//   __CUCLID_SIBLING              the other 16-bit type
//   __CUCLID_NAMED(Before, After) a name with the type's own word in it
//   __CUCLID_BROADCAST            the one name that has the word twice
//   __CUCLID_FORMAT               see formats.h
//   __CUCLID_PTX_TYPE             its name in PTX
//   __CUCLID_*_ARCH               the first GPU with such instructions
//   __CUCLID_CONVERSIONS, __CUCLID_*_OPERATORS  unless the program declines
//
// The functions are not templates, because their arguments must convert.

#include "formats.h"

// A built-in of device/half_native.cl.
#define __CUCLID_PTX(Result, Name, Width, Traits, ...)                         \
  __device__ Result __CUCLID_NAMED(ptx_##Name##_, Width)(__VA_ARGS__)          \
      __CUCLID_BUILTIN("cuclid_ptx_half_" #Name                                \
                       "_" __CUCLID_PTX_TYPE #Width Traits);

#include "types.inc"

#include "conversions.inc"

#include "arithmetic.inc"

#ifdef __CUDACC__
#include "device.inc"
#endif

#undef __CUCLID_PTX
#undef __CUCLID_ROUND
#undef __CUCLID_WIDEN

#undef __CUCLID_ARITHMETIC_ARCH
#undef __CUCLID_BROADCAST
#undef __CUCLID_CONVERSION_ARCH
#undef __CUCLID_CONVERSIONS
#undef __CUCLID_FORMAT
#undef __CUCLID_HALF
#undef __CUCLID_HALF_OPERATORS
#undef __CUCLID_HALF_RAW
#undef __CUCLID_NAMED
#undef __CUCLID_PAIR
#undef __CUCLID_PAIR_OPERATORS
#undef __CUCLID_PAIR_RAW
#undef __CUCLID_PTX_TYPE
#undef __CUCLID_SIBLING

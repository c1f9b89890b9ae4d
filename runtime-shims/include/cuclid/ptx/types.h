// The types of PTX's registers, and what the translator itself provides.
#ifndef CUCLID_PTX_TYPES_H
#define CUCLID_PTX_TYPES_H

#include "../device.h"

namespace __cuclid_ptx {

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef ulonglong2 u128;
typedef signed char s8;
typedef short s16;
typedef int s32;
typedef long long s64;
typedef float f32;
typedef double f64;
typedef void *address;

template <class T> struct Traits {
  static constexpr u32 width = 8 * sizeof(T);
  static constexpr bool is_signed = (T)-1 < 0;
  static constexpr T most = ~0ull >> (64 - width + is_signed);
  static constexpr T least = ~most;
};

// clang-format off
__device__ u32 bits_of(f32) __CUCLID_BUILTIN("as_uint");
__device__ u64 bits_of(f64) __CUCLID_BUILTIN("as_ulong");
__device__ f32 as_f32(u32) __CUCLID_BUILTIN("as_float");
__device__ f64 as_f64(u64) __CUCLID_BUILTIN("as_double");

/// `has_ptx`, in a form that leaves Clang's own code generator no `asm`.
__CUCLID_BUILTIN("cuclid_has_ptx") __device__ constexpr bool on_nvidia(int = 0) { return false; }
/// Makes it an error for a kernel to get here.
__device__ void lacking(const char *what) __CUCLID_BUILTIN("cuclid_lacking_ptx:effects");
/// A cell that lasts as long as the thread. `name` must be a literal.
__device__ u64 *thread_register(const char *name) __CUCLID_BUILTIN("cuclid_thread_register");
__device__ void exit_thread() __CUCLID_BUILTIN("cuclid_exit:effects");
// clang-format on

} // namespace __cuclid_ptx

#endif

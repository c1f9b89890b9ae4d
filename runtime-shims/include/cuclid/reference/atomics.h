// Atomics and fences, as the compiler's own, which become LLVM's instructions.
#ifndef CUCLID_REFERENCE_ATOMICS_H
#define CUCLID_REFERENCE_ATOMICS_H

#include "hooks.h"

namespace __cuclid_reference {

#define __CUCLID_FETCH(Row, T, Operation)                                      \
  __CUCLID_MEANS T Row(T *cell, T value) {                                     \
    return __atomic_##Operation(cell, value, __ATOMIC_RELAXED);                \
  }
#define __CUCLID_SWAP(Row, T)                                                  \
  __CUCLID_MEANS T Row(T *cell, T expected, T value) {                         \
    return __sync_val_compare_and_swap(cell, expected, value);                 \
  }
#define __CUCLID_ALL_ATOMICS(Prefix, T)                                        \
  __CUCLID_FETCH(Prefix##add, T, fetch_add)                                    \
  __CUCLID_FETCH(Prefix##sub, T, fetch_sub)                                    \
  __CUCLID_FETCH(Prefix##min, T, fetch_min)                                    \
  __CUCLID_FETCH(Prefix##max, T, fetch_max)                                    \
  __CUCLID_FETCH(Prefix##and, T, fetch_and)                                    \
  __CUCLID_FETCH(Prefix## or, T, fetch_or)                                     \
  __CUCLID_FETCH(Prefix## xor, T, fetch_xor)                                   \
  __CUCLID_FETCH(Prefix##xchg, T, exchange_n)                                  \
  __CUCLID_SWAP(Prefix##cmpxchg, T)

__CUCLID_ALL_ATOMICS(atomic_, int)
__CUCLID_ALL_ATOMICS(atomic_, unsigned)
__CUCLID_ALL_ATOMICS(atom_, long long)
__CUCLID_ALL_ATOMICS(atom_, unsigned long long)
__CUCLID_FETCH(cuclid_atomic_add_float, float, fetch_add)
__CUCLID_FETCH(cuclid_atomic_add_double, double, fetch_add)
__CUCLID_SWAP(cuclid_atomic_cmpxchg_ushort, unsigned short)

#undef __CUCLID_ALL_ATOMICS
#undef __CUCLID_FETCH
#undef __CUCLID_SWAP

__CUCLID_MEANS float atomic_xchg(float *cell, float value) {
  return __builtin_bit_cast(
      float, atomic_xchg((int *)cell, __builtin_bit_cast(int, value)));
}
__CUCLID_MEANS unsigned cuclid_atomic_inc(unsigned *cell, unsigned limit) {
  return __nvvm_atom_inc_gen_ui(cell, limit);
}
__CUCLID_MEANS unsigned cuclid_atomic_dec(unsigned *cell, unsigned limit) {
  return __nvvm_atom_dec_gen_ui(cell, limit);
}

// Threads take turns, so each sees all that was written before.
__CUCLID_MEANS void cuclid_fence_block() { cuclid_ref_poll(); }
__CUCLID_MEANS void cuclid_fence() { cuclid_ref_poll(); }
__CUCLID_MEANS void cuclid_fence_system() { cuclid_ref_poll(); }

} // namespace __cuclid_reference

#endif

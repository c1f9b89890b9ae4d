// Shared memory when one work-item runs the whole block, and so owns it.

typedef __local cuclid_shared *cuclid_given_shared;

// Where the device has too little local memory, private memory serves.
#ifdef CUCLID_PRIVATE_SHARED_BYTES
#define __local __private

typedef struct {
  cuclid_shared cells[CUCLID_PRIVATE_SHARED_BYTES / sizeof(cuclid_shared)];
} cuclid_shared_room;
#define cuclid_choose_shared(given, room) ((room)->cells)
#else
typedef char cuclid_shared_room;
#define cuclid_choose_shared(given, room) (given)
#endif

// No other thread runs meanwhile, so an atomic is a load and a store.
#define CUCLID_REPLACE(T, next)                                                \
  typedef T Cell __attribute__((may_alias));                                   \
  T old = *(__local Cell *)p;                                                  \
  *(__local Cell *)p = next;                                                   \
  return old;

#define CUCLID_OWN_ATOMIC(name, T, next)                                       \
  static inline T cuclid_atomic_##name##_local(volatile __local T *p, T v) {   \
    CUCLID_REPLACE(T, next)                                                    \
  }

#define CUCLID_OWN_CMPXCHG(T)                                                  \
  static inline T cuclid_atomic_cmpxchg_##T##_local(volatile __local T *p,     \
                                                    T expected, T v) {         \
    CUCLID_REPLACE(T, old == expected ? v : old)                               \
  }

#define CUCLID_OWN_ATOMICS(T, Unsigned)                                        \
  CUCLID_OWN_ATOMIC(add_##T, T, (Unsigned)old + v)                             \
  CUCLID_OWN_ATOMIC(sub_##T, T, (Unsigned)old - v)                             \
  CUCLID_OWN_ATOMIC(min_##T, T, min(old, v))                                   \
  CUCLID_OWN_ATOMIC(max_##T, T, max(old, v))                                   \
  CUCLID_OWN_ATOMIC(and_##T, T, (old & v))                                     \
  CUCLID_OWN_ATOMIC(or_##T, T, old | v)                                        \
  CUCLID_OWN_ATOMIC(xor_##T, T, old ^ v)                                       \
  CUCLID_OWN_ATOMIC(xchg_##T, T, v)                                            \
  CUCLID_OWN_CMPXCHG(T)

CUCLID_OWN_ATOMICS(int, uint)
CUCLID_OWN_ATOMICS(uint, uint)
CUCLID_OWN_ATOMICS(long, ulong)
CUCLID_OWN_ATOMICS(ulong, ulong)
CUCLID_OWN_ATOMIC(xchg_float, float, v)
CUCLID_OWN_CMPXCHG(ushort)

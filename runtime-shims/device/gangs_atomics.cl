// A gang's atomic additions to one cell, as a single update. Each lane gets
// what it would have, had they gone in turn. Needs gangs.cl.
#ifdef CUCLID_LANES

#define CUCLID_ADD_IN_TURN(T, sum)                                             \
  CUCLID_IN_TURN(lane, mask) {                                                 \
    CUCLID_LANE(T, before, lane) = sum;                                        \
    sum += CUCLID_LANE(T, x, lane);                                            \
  }

#define CUCLID_JOINT_INTEGERS(T, Unsigned, add)                                \
  CUCLID_OUTLINED cuclid_##T##s cuclid_add_jointly_##T(                        \
      volatile __global T *p, uint mask, cuclid_##T##s x) {                    \
    cuclid_##T##s before = 0;                                                  \
    Unsigned sum = 0;                                                          \
    CUCLID_ADD_IN_TURN(T, sum)                                                 \
    return before + add(p, (T)sum);                                            \
  }
CUCLID_JOINT_INTEGERS(int, uint, atomic_add)
CUCLID_JOINT_INTEGERS(uint, uint, atomic_add)
CUCLID_JOINT_INTEGERS(ulong, ulong, atom_add)

// Each addition rounds, so they start from the cell's own value.
#define CUCLID_JOINT_REALS(T, Bits, cmpxchg)                                   \
  CUCLID_OUTLINED cuclid_##T##s cuclid_add_jointly_##T(                        \
      volatile __global T *p, uint mask, cuclid_##T##s x) {                    \
    cuclid_##T##s before = 0;                                                  \
    for (Bits expected = as_##Bits(*p);;) {                                    \
      T sum = as_##T(expected);                                                \
      CUCLID_ADD_IN_TURN(T, sum)                                               \
      Bits seen =                                                              \
          cmpxchg((volatile __global Bits *)p, expected, as_##Bits(sum));      \
      if (seen == expected)                                                    \
        return before;                                                         \
      expected = seen;                                                         \
    }                                                                          \
  }
CUCLID_JOINT_REALS(float, uint, atomic_cmpxchg)
CUCLID_JOINT_REALS(double, ulong, atom_cmpxchg)

#endif

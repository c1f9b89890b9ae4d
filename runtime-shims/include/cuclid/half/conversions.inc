// Conversions, and the moves within and between pairs. Part of api.inc.

__CUCLID_BOTH __CUCLID_HALF __CUCLID_NAMED(__ushort_as_, )(unsigned short x) {
  return __cuclid::__CUCLID_NAMED(as_, _bits)(x);
}
__CUCLID_BOTH __CUCLID_HALF __CUCLID_NAMED(__short_as_, )(short x) {
  return __cuclid::__CUCLID_NAMED(as_, _bits)((unsigned short)x);
}
__CUCLID_BOTH unsigned short __CUCLID_NAMED(__, _as_ushort)(__CUCLID_HALF x) {
  return x.__x;
}
__CUCLID_BOTH short __CUCLID_NAMED(__, _as_short)(__CUCLID_HALF x) {
  return (short)x.__x;
}

// The rest of the API is written over these two.
#define __CUCLID_ROUND __CUCLID_NAMED(__float2, )
#define __CUCLID_WIDEN __CUCLID_NAMED(__, 2float)

__CUCLID_BOTH __CUCLID_HALF __CUCLID_ROUND(float x) {
  return __CUCLID_NAMED(__ushort_as_, )(
      __cuclid::__CUCLID_NAMED(round_to_, )(x));
}
__CUCLID_BOTH float __CUCLID_WIDEN(__CUCLID_HALF x) {
  return __cuclid::__CUCLID_NAMED(widen_, )(x.__x);
}
__CUCLID_BOTH __CUCLID_HALF __CUCLID_NAMED(__double2, )(double x) {
  return __CUCLID_ROUND(__cuclid::odd_float(x));
}

#define __CUCLID_DIRECTED(Word, Number, Suffix, Mode)                          \
  __CUCLID_BOTH __CUCLID_HALF __CUCLID_NAMED(__##Word##2, Suffix)(Number x) {  \
    return __cuclid::__CUCLID_NAMED(as_, _bits)(                               \
        __CUCLID_FORMAT::encode(__cuclid::odd_float(x), Mode));                \
  }
#define __CUCLID_FROM(Word, Number)                                            \
  __CUCLID_BOTH __CUCLID_HALF __CUCLID_NAMED(__##Word##2, _rn)(Number x) {     \
    return __CUCLID_ROUND(__cuclid::odd_float(x));                             \
  }                                                                            \
  __CUCLID_DIRECTED(Word, Number, _rz, cudaRoundZero)                          \
  __CUCLID_DIRECTED(Word, Number, _ru, cudaRoundPosInf)                        \
  __CUCLID_DIRECTED(Word, Number, _rd, cudaRoundMinInf)
#define __CUCLID_TO(Name, Integer, Round)                                      \
  __CUCLID_BOTH Integer __CUCLID_NAMED(__, Name)(__CUCLID_HALF x) {            \
    return __cuclid::saturating_cast<Integer>(Round(__CUCLID_WIDEN(x)));       \
  }
#define __CUCLID_FROM_AND_TO(Word, Integer)                                    \
  __CUCLID_FROM(Word, Integer)                                                 \
  __CUCLID_TO(2##Word##_rn, Integer, rintf)                                    \
  __CUCLID_TO(2##Word##_rz, Integer, )                                         \
  __CUCLID_TO(2##Word##_ru, Integer, ceilf)                                    \
  __CUCLID_TO(2##Word##_rd, Integer, floorf)

__CUCLID_FROM(float, float)
__CUCLID_TO(2char_rz, signed char, )
__CUCLID_TO(2uchar_rz, unsigned char, )
__CUCLID_FROM_AND_TO(short, short)
__CUCLID_FROM_AND_TO(ushort, unsigned short)
__CUCLID_FROM_AND_TO(int, int)
__CUCLID_FROM_AND_TO(uint, unsigned)
__CUCLID_FROM_AND_TO(ll, long long)
__CUCLID_FROM_AND_TO(ull, unsigned long long)

#undef __CUCLID_FROM_AND_TO
#undef __CUCLID_TO
#undef __CUCLID_FROM
#undef __CUCLID_DIRECTED

namespace __cuclid {
__CUCLID_PTX(unsigned, from_floats, x2, "", float, float)
} // namespace __cuclid

__CUCLID_BOTH __CUCLID_PAIR __CUCLID_NAMED(__floats2, 2_rn)(float low,
                                                            float high) {
  __CUCLID_ON_NVIDIA(
      800, __cuclid::__CUCLID_NAMED(unpack_, 2)(
               __cuclid::__CUCLID_NAMED(ptx_from_floats_, x2)(high, low)));
  return {__CUCLID_ROUND(low), __CUCLID_ROUND(high)};
}

#define __CUCLID_MOVE(Result, Name, Parameters, ...)                           \
  __CUCLID_BOTH Result Name Parameters { return __VA_ARGS__; }

// clang-format off
__CUCLID_MOVE(__CUCLID_PAIR, __CUCLID_NAMED(make_, 2), (__CUCLID_HALF x, __CUCLID_HALF y), {x, y})
__CUCLID_MOVE(__CUCLID_PAIR, __CUCLID_NAMED(__halves2, 2), (__CUCLID_HALF x, __CUCLID_HALF y), {x, y})
__CUCLID_MOVE(__CUCLID_PAIR, __CUCLID_BROADCAST, (__CUCLID_HALF x), {x, x})
__CUCLID_MOVE(__CUCLID_PAIR, __CUCLID_NAMED(__float2, 2_rn), (float x), __CUCLID_BROADCAST(__CUCLID_ROUND(x)))
__CUCLID_MOVE(__CUCLID_PAIR, __CUCLID_NAMED(__float22, 2_rn), (float2 a), __CUCLID_NAMED(__floats2, 2_rn)(a.x, a.y))
__CUCLID_MOVE(__CUCLID_PAIR, __CUCLID_NAMED(__low2, 2), (__CUCLID_PAIR a), {a.x, a.x})
__CUCLID_MOVE(__CUCLID_PAIR, __CUCLID_NAMED(__high2, 2), (__CUCLID_PAIR a), {a.y, a.y})
__CUCLID_MOVE(__CUCLID_PAIR, __CUCLID_NAMED(__lows2, 2), (__CUCLID_PAIR a, __CUCLID_PAIR b), {a.x, b.x})
__CUCLID_MOVE(__CUCLID_PAIR, __CUCLID_NAMED(__highs2, 2), (__CUCLID_PAIR a, __CUCLID_PAIR b), {a.y, b.y})
__CUCLID_MOVE(__CUCLID_PAIR, __lowhigh2highlow, (__CUCLID_PAIR a), {a.y, a.x})
__CUCLID_MOVE(__CUCLID_HALF, __CUCLID_NAMED(__low2, ), (__CUCLID_PAIR a), a.x)
__CUCLID_MOVE(__CUCLID_HALF, __CUCLID_NAMED(__high2, ), (__CUCLID_PAIR a), a.y)
__CUCLID_MOVE(float, __low2float, (__CUCLID_PAIR a), __CUCLID_WIDEN(a.x))
__CUCLID_MOVE(float, __high2float, (__CUCLID_PAIR a), __CUCLID_WIDEN(a.y))
__CUCLID_MOVE(float2, __CUCLID_NAMED(__, 22float2), (__CUCLID_PAIR a), {__CUCLID_WIDEN(a.x), __CUCLID_WIDEN(a.y)})
// clang-format on

#undef __CUCLID_MOVE

// Arithmetic and comparisons. Part of api.inc.
//
// A float has more than twice these types' digits, so a sum, product or
// quotient that is rounded through it is still correctly rounded.

namespace __cuclid {

__CUCLID_BOTH bool is_nan(__CUCLID_HALF x) {
  return (x.__x & 0x7fff) > __CUCLID_FORMAT::infinity;
}

// Orders the numbers, and puts -0 below +0.
__CUCLID_BOTH int rank_of(__CUCLID_HALF x) {
  return x.__x & 0x8000 ? ~(x.__x & 0x7fff) : x.__x;
}

// `preferred`, unless it is NaN.
__CUCLID_BOTH __CUCLID_HALF first_number(__CUCLID_HALF preferred,
                                         __CUCLID_HALF other) {
  return __CUCLID_NAMED(as_, _bits)(!is_nan(preferred) ? preferred.__x
                                    : !is_nan(other)   ? other.__x
                                                       : 0x7fff);
}

// The value with these bits, unless an operand was NaN.
__CUCLID_BOTH __CUCLID_HALF unless_nan(__CUCLID_HALF operand, unsigned bits) {
  return __CUCLID_NAMED(as_, _bits)(is_nan(operand) ? 0x7fff : bits);
}

__CUCLID_BOTH __CUCLID_HALF saturated(__CUCLID_HALF x) {
  const unsigned one = __CUCLID_FORMAT::one;
  return __CUCLID_NAMED(as_, _bits)(x.__x > __CUCLID_FORMAT::infinity ? 0
                                    : x.__x > one                     ? one
                                                                      : x.__x);
}

__CUCLID_BOTH __CUCLID_HALF rectified(__CUCLID_HALF x) {
  return unless_nan(x, x.__x & 0x8000 ? 0 : x.__x);
}

} // namespace __cuclid

// The forms of an operation for one value and for a pair.
#define __CUCLID_UNARY_FORMS(Name, PairName, Value)                            \
  __CUCLID_BOTH __CUCLID_HALF Name(__CUCLID_HALF a) { return Value; }          \
  __CUCLID_BOTH __CUCLID_PAIR PairName(__CUCLID_PAIR a) {                      \
    return {Name(a.x), Name(a.y)};                                             \
  }
#define __CUCLID_BINARY_FORMS(Name, PairName, Value)                           \
  __CUCLID_BOTH __CUCLID_HALF Name(__CUCLID_HALF a, __CUCLID_HALF b) {         \
    return Value;                                                              \
  }                                                                            \
  __CUCLID_BOTH __CUCLID_PAIR PairName(__CUCLID_PAIR a, __CUCLID_PAIR b) {     \
    return {Name(a.x, b.x), Name(a.y, b.y)};                                   \
  }

// The same, where NVIDIA has an instruction for each.
#define __CUCLID_INSTRUCTION(Name, Suffix, Arch, Value)                        \
  namespace __cuclid {                                                         \
  __CUCLID_PTX(unsigned short, Name##Suffix, , "", unsigned short,             \
               unsigned short)                                                 \
  __CUCLID_PTX(unsigned, Name##Suffix, x2, "", unsigned, unsigned)             \
  }                                                                            \
  __CUCLID_BOTH __CUCLID_HALF __h##Name##Suffix(__CUCLID_HALF a,               \
                                                __CUCLID_HALF b) {             \
    __CUCLID_ON_NVIDIA(                                                        \
        Arch, __CUCLID_NAMED(__ushort_as_, )(__cuclid::__CUCLID_NAMED(         \
                  ptx_##Name##Suffix##_, )(a.__x, b.__x)));                    \
    return Value;                                                              \
  }                                                                            \
  __CUCLID_BOTH __CUCLID_PAIR __h##Name##2##Suffix(__CUCLID_PAIR a,            \
                                                   __CUCLID_PAIR b) {          \
    __CUCLID_ON_NVIDIA(                                                        \
        Arch, __cuclid::__CUCLID_NAMED(unpack_, 2)(                            \
                  __cuclid::__CUCLID_NAMED(ptx_##Name##Suffix##_, x2)(         \
                      __cuclid::pack(a), __cuclid::pack(b))));                 \
    return {__h##Name##Suffix(a.x, b.x), __h##Name##Suffix(a.y, b.y)};         \
  }

// NVIDIA may fuse the plain form with its neighbour, but never the `_rn` one.
#define __CUCLID_OPERATION(Name, Operator)                                     \
  __CUCLID_INSTRUCTION(                                                        \
      Name, , __CUCLID_ARITHMETIC_ARCH,                                        \
      __CUCLID_ROUND(__CUCLID_WIDEN(a) Operator __CUCLID_WIDEN(b)))            \
  __CUCLID_INSTRUCTION(Name, _rn, __CUCLID_ARITHMETIC_ARCH, __h##Name(a, b))   \
  __CUCLID_BINARY_FORMS(__h##Name##_sat, __h##Name##2_sat,                     \
                        __cuclid::saturated(__h##Name##_rn(a, b)))

#define __CUCLID_EXTREMUM(Name, Operator)                                      \
  __CUCLID_INSTRUCTION(Name, , 800,                                            \
                       __cuclid::rank_of(a) Operator __cuclid::rank_of(b)      \
                           ? __cuclid::first_number(a, b)                      \
                           : __cuclid::first_number(b, a))                     \
  __CUCLID_INSTRUCTION(                                                        \
      Name, _nan, 800,                                                         \
      __cuclid::unless_nan(__cuclid::is_nan(a) ? a : b, __h##Name(a, b).__x))

__CUCLID_OPERATION(add, +)
__CUCLID_OPERATION(sub, -)
__CUCLID_OPERATION(mul, *)
__CUCLID_EXTREMUM(max, >)
__CUCLID_EXTREMUM(min, <)
__CUCLID_BINARY_FORMS(__hdiv, __h2div,
                      __CUCLID_ROUND(__CUCLID_WIDEN(a) / __CUCLID_WIDEN(b)))
__CUCLID_UNARY_FORMS(__hneg, __hneg2, __cuclid::unless_nan(a, a.__x ^ 0x8000))
__CUCLID_UNARY_FORMS(__habs, __habs2, __cuclid::unless_nan(a, a.__x & 0x7fff))

#undef __CUCLID_EXTREMUM
#undef __CUCLID_OPERATION
#undef __CUCLID_INSTRUCTION
#undef __CUCLID_BINARY_FORMS
#undef __CUCLID_UNARY_FORMS

namespace __cuclid {
__CUCLID_PTX(unsigned short, fma, , "", unsigned short, unsigned short,
             unsigned short)
__CUCLID_PTX(unsigned, fma, x2, "", unsigned, unsigned, unsigned)
} // namespace __cuclid

__CUCLID_BOTH __CUCLID_HALF __hfma(__CUCLID_HALF a, __CUCLID_HALF b,
                                   __CUCLID_HALF c) {
  __CUCLID_ON_NVIDIA(__CUCLID_CONVERSION_ARCH,
                     __CUCLID_NAMED(__ushort_as_, )(__cuclid::__CUCLID_NAMED(
                         ptx_fma_, )(a.__x, b.__x, c.__x)));
  return __CUCLID_ROUND(__cuclid::odd_fma(__CUCLID_WIDEN(a), __CUCLID_WIDEN(b),
                                          __CUCLID_WIDEN(c)));
}

__CUCLID_BOTH __CUCLID_PAIR __hfma2(__CUCLID_PAIR a, __CUCLID_PAIR b,
                                    __CUCLID_PAIR c) {
  __CUCLID_ON_NVIDIA(
      __CUCLID_CONVERSION_ARCH,
      __cuclid::__CUCLID_NAMED(unpack_,
                               2)(__cuclid::__CUCLID_NAMED(ptx_fma_, x2)(
          __cuclid::pack(a), __cuclid::pack(b), __cuclid::pack(c))));
  return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}

#define __CUCLID_LIMITED_FMA(Suffix, Limit)                                    \
  __CUCLID_BOTH __CUCLID_HALF __hfma##Suffix(__CUCLID_HALF a, __CUCLID_HALF b, \
                                             __CUCLID_HALF c) {                \
    return __cuclid::Limit(__hfma(a, b, c));                                   \
  }                                                                            \
  __CUCLID_BOTH __CUCLID_PAIR __hfma2##Suffix(                                 \
      __CUCLID_PAIR a, __CUCLID_PAIR b, __CUCLID_PAIR c) {                     \
    __CUCLID_PAIR sum = __hfma2(a, b, c);                                      \
    return {__cuclid::Limit(sum.x), __cuclid::Limit(sum.y)};                   \
  }
__CUCLID_LIMITED_FMA(_sat, saturated)
__CUCLID_LIMITED_FMA(_relu, rectified)
#undef __CUCLID_LIMITED_FMA

// a * b + c, where a pair is a complex number.
__CUCLID_BOTH __CUCLID_PAIR __hcmadd(__CUCLID_PAIR a, __CUCLID_PAIR b,
                                     __CUCLID_PAIR c) {
  return __hfma2({__hneg(a.y), a.y}, {b.y, b.x}, __hfma2({a.x, a.x}, b, c));
}

namespace __cuclid {
__CUCLID_BOTH __CUCLID_PAIR __CUCLID_NAMED(truths_, 2)(bool low, bool high) {
  return __CUCLID_NAMED(unpack_, 2)((low | high << 16) * __CUCLID_FORMAT::one);
}
} // namespace __cuclid

#define __CUCLID_COMPARISON(Name, Test)                                        \
  __CUCLID_BOTH bool __h##Name(__CUCLID_HALF a, __CUCLID_HALF b) {             \
    float x = __CUCLID_WIDEN(a), y = __CUCLID_WIDEN(b);                        \
    return Test;                                                               \
  }                                                                            \
  __CUCLID_BOTH __CUCLID_PAIR __h##Name##2(__CUCLID_PAIR a, __CUCLID_PAIR b) { \
    return __cuclid::__CUCLID_NAMED(truths_, 2)(__h##Name(a.x, b.x),           \
                                                __h##Name(a.y, b.y));          \
  }                                                                            \
  __CUCLID_BOTH unsigned __h##Name##2_mask(__CUCLID_PAIR a, __CUCLID_PAIR b) { \
    return (__h##Name(a.x, b.x) | __h##Name(a.y, b.y) << 16) * 0xffffu;        \
  }                                                                            \
  __CUCLID_BOTH bool __hb##Name##2(__CUCLID_PAIR a, __CUCLID_PAIR b) {         \
    return __h##Name(a.x, b.x) && __h##Name(a.y, b.y);                         \
  }
__CUCLID_COMPARISON(eq, x == y)
__CUCLID_COMPARISON(ne, x<y || x> y)
__CUCLID_COMPARISON(lt, x < y)
__CUCLID_COMPARISON(le, x <= y)
__CUCLID_COMPARISON(gt, x > y)
__CUCLID_COMPARISON(ge, x >= y)
// These are true of NaN.
__CUCLID_COMPARISON(equ, !(x < y || x > y))
__CUCLID_COMPARISON(neu, x != y)
__CUCLID_COMPARISON(ltu, !(x >= y))
__CUCLID_COMPARISON(leu, !(x > y))
__CUCLID_COMPARISON(gtu, !(x <= y))
__CUCLID_COMPARISON(geu, !(x < y))
#undef __CUCLID_COMPARISON

__CUCLID_BOTH bool __hisnan(__CUCLID_HALF a) { return __cuclid::is_nan(a); }
__CUCLID_BOTH __CUCLID_PAIR __hisnan2(__CUCLID_PAIR a) {
  return __cuclid::__CUCLID_NAMED(truths_, 2)(__hisnan(a.x), __hisnan(a.y));
}
__CUCLID_BOTH int __hisinf(__CUCLID_HALF a) {
  bool is_infinite = (a.__x & 0x7fff) == __CUCLID_FORMAT::infinity;
  return a.__x & 0x8000 ? -is_infinite : is_infinite;
}

#define __CUCLID_BINARY_OPERATOR(Type, Operator, Function)                     \
  __CUCLID_BOTH Type operator Operator(const Type &a, const Type &b) {         \
    return Function(a, b);                                                     \
  }                                                                            \
  __CUCLID_BOTH Type &operator Operator## = (Type & a, const Type &b) {        \
    return a = Function(a, b);                                                 \
  }
#define __CUCLID_STEP_OPERATOR(Type, Operator, Function, One)                  \
  __CUCLID_BOTH Type &operator Operator(Type &a) {                             \
    return a = Function(a, One);                                               \
  }                                                                            \
  __CUCLID_BOTH Type operator Operator(Type &a, int) {                         \
    Type before = a;                                                           \
    Operator a;                                                                \
    return before;                                                             \
  }
#define __CUCLID_TEST_OPERATOR(Type, Operator, Function)                       \
  __CUCLID_BOTH bool operator Operator(const Type &a, const Type &b) {         \
    return Function(a, b);                                                     \
  }
#define __CUCLID_OPERATORS(Type, Two, All, Divide, One)                        \
  __CUCLID_BINARY_OPERATOR(Type, +, __hadd##Two)                               \
  __CUCLID_BINARY_OPERATOR(Type, -, __hsub##Two)                               \
  __CUCLID_BINARY_OPERATOR(Type, *, __hmul##Two)                               \
  __CUCLID_BINARY_OPERATOR(Type, /, Divide)                                    \
  __CUCLID_STEP_OPERATOR(Type, ++, __hadd##Two, One)                           \
  __CUCLID_STEP_OPERATOR(Type, --, __hsub##Two, One)                           \
  __CUCLID_TEST_OPERATOR(Type, ==, All##eq##Two)                               \
  __CUCLID_TEST_OPERATOR(Type, !=, All##neu##Two)                              \
  __CUCLID_TEST_OPERATOR(Type, <, All##lt##Two)                                \
  __CUCLID_TEST_OPERATOR(Type, <=, All##le##Two)                               \
  __CUCLID_TEST_OPERATOR(Type, >, All##gt##Two)                                \
  __CUCLID_TEST_OPERATOR(Type, >=, All##ge##Two)                               \
  __CUCLID_BOTH Type operator+(const Type &a) { return a; }                    \
  __CUCLID_BOTH Type operator-(const Type &a) { return __hneg##Two(a); }

#ifdef __CUCLID_HALF_OPERATORS
__CUCLID_OPERATORS(__CUCLID_HALF, , __h, __hdiv,
                   __cuclid::__CUCLID_NAMED(as_, _bits)(__CUCLID_FORMAT::one))
#endif
#ifdef __CUCLID_PAIR_OPERATORS
__CUCLID_OPERATORS(__CUCLID_PAIR, 2, __hb, __h2div,
                   __cuclid::__CUCLID_NAMED(truths_, 2)(true, true))
#endif

#undef __CUCLID_OPERATORS
#undef __CUCLID_TEST_OPERATOR
#undef __CUCLID_STEP_OPERATOR
#undef __CUCLID_BINARY_OPERATOR

// A 16-bit floating type, and a pair of them. Part of api.inc.

// Each(type), for the integers that convert to it, and then for all of them.
#define __CUCLID_WIDE_INTEGERS(Each)                                           \
  Each(short) Each(unsigned short) Each(int) Each(unsigned) Each(long)         \
      Each(unsigned long) Each(long long) Each(unsigned long long)
#define __CUCLID_ALL_INTEGER_TYPES(Each)                                       \
  Each(char) Each(signed char) Each(unsigned char) __CUCLID_WIDE_INTEGERS(Each)

namespace __cuclid {

__CUCLID_PTX(unsigned short, from_float, , "", float)
__CUCLID_PTX(float, to_float, , "", unsigned short)

__CUCLID_BOTH unsigned short __CUCLID_NAMED(round_to_, )(float x) {
  __CUCLID_ON_NVIDIA(__CUCLID_CONVERSION_ARCH,
                     __CUCLID_NAMED(ptx_from_float_, )(x));
  return (unsigned short)__CUCLID_FORMAT::nearest(x);
}

__CUCLID_BOTH float __CUCLID_NAMED(widen_, )(unsigned short bits) {
  __CUCLID_ON_NVIDIA(530, __CUCLID_NAMED(ptx_to_float_, )(bits));
  return __CUCLID_FORMAT::decode(bits);
}

} // namespace __cuclid

struct __align__(2) __CUCLID_HALF {
  __CUCLID_HALF() = default;
  __host__ __device__ constexpr __CUCLID_HALF(__CUCLID_HALF_RAW raw)
      : __x(raw.x) {}
  __CUCLID_BOTH explicit __CUCLID_HALF(__CUCLID_SIBLING);

  __CUCLID_BOTH __CUCLID_HALF &operator=(const __CUCLID_HALF_RAW &raw) {
    __x = raw.x;
    return *this;
  }
  __CUCLID_BOTH volatile __CUCLID_HALF &
  operator=(const __CUCLID_HALF_RAW &raw) volatile {
    __x = raw.x;
    return *this;
  }
  __CUCLID_BOTH volatile __CUCLID_HALF &
  operator=(const volatile __CUCLID_HALF_RAW &raw) volatile {
    __x = raw.x;
    return *this;
  }
  __CUCLID_BOTH operator __CUCLID_HALF_RAW() const { return {__x}; }
  __CUCLID_BOTH operator __CUCLID_HALF_RAW() const volatile { return {__x}; }

#ifdef __CUCLID_CONVERSIONS
#define __CUCLID_FROM(Number)                                                  \
  __CUCLID_BOTH __CUCLID_HALF(Number x)                                        \
      : __x(__cuclid::__CUCLID_NAMED(round_to_, )(__cuclid::odd_float(x))) {}  \
  __CUCLID_BOTH __CUCLID_HALF &operator=(Number x) {                           \
    return *this = __CUCLID_HALF(x);                                           \
  }
#define __CUCLID_TO(Integer)                                                   \
  __CUCLID_BOTH operator Integer() const {                                     \
    return __cuclid::saturating_cast<Integer>(operator float());               \
  }
  __CUCLID_BOTH operator float() const {
    return __cuclid::__CUCLID_NAMED(widen_, )(__x);
  }
  __host__ __device__ constexpr operator bool() const {
    return (__x & 0x7fff) != 0;
  }
  __CUCLID_FROM(float)
  __CUCLID_FROM(double)
  __CUCLID_WIDE_INTEGERS(__CUCLID_FROM)
  __CUCLID_ALL_INTEGER_TYPES(__CUCLID_TO)
#undef __CUCLID_TO
#undef __CUCLID_FROM
#endif

  unsigned short __x;
};

struct __align__(4) __CUCLID_PAIR {
  __CUCLID_PAIR() = default;
  __host__ __device__ constexpr __CUCLID_PAIR(__CUCLID_HALF low,
                                              __CUCLID_HALF high)
      : x(low), y(high) {}
  __host__ __device__ constexpr __CUCLID_PAIR(__CUCLID_PAIR_RAW raw)
      : x(__CUCLID_HALF_RAW{raw.x}), y(__CUCLID_HALF_RAW{raw.y}) {}
  __CUCLID_BOTH operator __CUCLID_PAIR_RAW() const { return {x.__x, y.__x}; }

  __CUCLID_HALF x, y;
};

namespace __cuclid {

__CUCLID_BOTH __CUCLID_HALF __CUCLID_NAMED(as_, _bits)(unsigned bits) {
  __CUCLID_HALF value;
  value.__x = (unsigned short)bits;
  return value;
}

// A pair moves as one word, so that a GPU keeps it in one register.
__CUCLID_BOTH __CUCLID_PAIR __CUCLID_NAMED(unpack_, 2)(unsigned word) {
  __CUCLID_PAIR pair;
  *(AnyWord *)&pair = word;
  return pair;
}
__CUCLID_BOTH unsigned pack(__CUCLID_PAIR pair) { return *(AnyWord *)&pair; }

} // namespace __cuclid

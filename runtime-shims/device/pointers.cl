// Pointers whose address space is chosen at run time. OpenCL C 1.2 has no such
// pointer, so it is an integer with the space in its top two bits. Global is 0,
// which makes a pointer from the host, and null, valid as they are.
#ifndef CUCLID_POINTERS_CL
#define CUCLID_POINTERS_CL

typedef ulong cuclid_ptr;

#define CUCLID_TAG_SHIFT 62
#define CUCLID_ADDRESS_MASK ((1UL << CUCLID_TAG_SHIFT) - 1)

// Intel's CPU compiler takes a pointer made from an integer to be apart from
// the kernel's variables.
#ifdef CUCLID_HIDE_INTEGER_POINTERS
#define CUCLID_OPAQUE volatile
#else
#define CUCLID_OPAQUE
#endif

#define CUCLID_TAGGED(is_space, tag_space, untag, space, tag)                  \
  static inline bool is_space(cuclid_ptr p) {                                  \
    return p >> CUCLID_TAG_SHIFT == (tag);                                     \
  }                                                                            \
  static inline cuclid_ptr tag_space(const volatile space void *p) {           \
    return p ? (size_t)p | (ulong)(tag) << CUCLID_TAG_SHIFT : 0;               \
  }                                                                            \
  static inline space void *untag(cuclid_ptr p) {                              \
    space void *CUCLID_OPAQUE address =                                        \
        (space void *)(size_t)(p & CUCLID_ADDRESS_MASK);                       \
    return address;                                                            \
  }

CUCLID_TAGGED(cuclid_is_global, cuclid_tag_global, cuclid_global, __global, 0)
CUCLID_TAGGED(cuclid_is_local, cuclid_tag_local, cuclid_local, __local, 1)
CUCLID_TAGGED(cuclid_is_private, cuclid_tag_private, cuclid_private, __private,
              2)
CUCLID_TAGGED(cuclid_is_constant, cuclid_tag_constant, cuclid_constant,
              __constant, 3)

#endif

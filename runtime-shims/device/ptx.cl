// What translated inline PTX needs.

// Sixteen aligned bytes in one access, which no other thread sees in part.
#define CUCLID_WHOLE(space)                                                    \
  static inline ulong2 cuclid_whole_load_##space(const __##space ulong2 *p) {  \
    return *(const volatile __##space ulong2 *)p;                              \
  }                                                                            \
  static inline void cuclid_whole_store_##space(__##space ulong2 *p,           \
                                                ulong2 v) {                    \
    *(volatile __##space ulong2 *)p = v;                                       \
  }
CUCLID_WHOLE(global)
CUCLID_WHOLE(local)

// A pointer as NVIDIA's instructions take it where they name no space.
#ifdef CUCLID_NATIVE
#define CUCLID_GENERIC(space, ptx_space)                                       \
  static inline ulong cuclid_generic_##space(const __##space void *p) {        \
    ulong address = (ulong)p;                                                  \
    __asm__("cvta." ptx_space ".u64 %0, %0;" : "+l"(address));                 \
    return address;                                                            \
  }
CUCLID_GENERIC(local, "shared")
CUCLID_GENERIC(constant, "const")
#define cuclid_generic_global(p) ((ulong)(p))
#define cuclid_generic_private(p) ((ulong)(p))
#endif

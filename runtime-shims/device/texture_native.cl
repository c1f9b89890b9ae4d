// Loads of memory that no kernel is changing. They are neither volatile nor
// said to read memory, so the compiler may merge them and move them.

#define CUCLID_TEXTURE_LOAD(Word, type)                                        \
  static inline Word cuclid_ptx_texture_load_##Word(ulong address) {           \
    uint x;                                                                    \
    __asm__("ld.global.nc." type " %0, [%1];" : "=r"(x) : "l"(address));       \
    return x;                                                                  \
  }
CUCLID_TEXTURE_LOAD(uchar, "u8")
CUCLID_TEXTURE_LOAD(ushort, "u16")
CUCLID_TEXTURE_LOAD(uint, "u32")

static inline uint2 cuclid_ptx_texture_load_uint2(ulong address) {
  uint x, y;
  __asm__("ld.global.nc.v2.u32 {%0, %1}, [%2];"
          : "=r"(x), "=r"(y)
          : "l"(address));
  return (uint2)(x, y);
}

static inline uint4 cuclid_ptx_texture_load_uint4(ulong address) {
  uint x, y, z, w;
  __asm__("ld.global.nc.v4.u32 {%0, %1, %2, %3}, [%4];"
          : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
          : "l"(address));
  return (uint4)(x, y, z, w);
}

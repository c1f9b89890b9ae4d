// NVIDIA's tensor-core instructions, on the operands that cuclid/mma/tiles.h
// describes.

#define CUCLID_MMA_FLOAT(type, shape)                                          \
  static inline void cuclid_ptx_mma_##type(float *d, const uint *a,            \
                                           const uint *b) {                    \
    __asm__ volatile("mma.sync.aligned." shape ".row.col.f32." #type "." #type \
                     ".f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "     \
                     "{%0, %1, %2, %3};"                                       \
                     : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])          \
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]),  \
                       "r"(b[1]));                                             \
  }
CUCLID_MMA_FLOAT(f16, "m16n8k16")
CUCLID_MMA_FLOAT(bf16, "m16n8k16")
CUCLID_MMA_FLOAT(tf32, "m16n8k8")

#define CUCLID_MMA_INTEGER(type)                                               \
  static inline void cuclid_ptx_mma_##type(int *d, const uint *a,              \
                                           const uint *b) {                    \
    __asm__ volatile("mma.sync.aligned.m16n8k16.row.col.s32." #type "." #type  \
                     ".s32 {%0, %1, %2, %3}, {%4, %5}, {%6}, "                 \
                     "{%0, %1, %2, %3};"                                       \
                     : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])          \
                     : "r"(a[0]), "r"(a[1]), "r"(b[0]));                       \
  }
CUCLID_MMA_INTEGER(s8)
CUCLID_MMA_INTEGER(u8)

static inline void cuclid_ptx_mma_f64(double *d, const double *a,
                                      const double *b) {
  __asm__ volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, "
                   "{%2}, {%3}, {%0, %1};"
                   : "+d"(d[0]), "+d"(d[1])
                   : "d"(a[0]), "d"(b[0]));
}

// Time. OpenCL 1.2 has no clock, so this asks the hardware, whatever the
// target.

#ifdef __NV_CL_C_VERSION
static inline long cuclid_clock(void) {
  long cycles;
  __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(cycles) : : "memory");
  return cycles;
}
#else
// A macro, so that a compiler without this refuses only kernels that use it.
#define cuclid_clock() ((long)__builtin_readcyclecounter())
#endif

// CUDA promises a sleep of at most twice this long, and no least time.
static inline void cuclid_sleep(uint nanoseconds) {
#ifdef CUCLID_NATIVE
  __asm__ volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
#endif
}

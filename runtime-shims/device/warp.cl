// Barriers, votes and shuffles. A warp is 32 consecutive threads of a block.

// The text chooses, not the device: NVIDIA also builds the portable text, for
// its kernels without sync points.
#if defined(CUCLID_HARDWARE_WARPS)
#include "warp_native.cl"
#else
#include "warp_results.cl"
#include "warp_resumable.cl"
#if defined(CUCLID_CPU)
#include "warp_cpu.cl"
#else
#include "warp_portable.cl"
#endif
#endif

// Barriers, votes and shuffles. A warp is 32 consecutive threads of a block.

#if defined(CUCLID_NATIVE)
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

// The kernels of cuRAND's host API. ENGINE and `real` are macros,
// so that each build keeps only the code that it needs.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#include "engines.h"
#include "lanes.h"

static inline request specialised(request given) {
  request r = given;
  r.engine = ENGINE;
#ifdef DISTRIBUTION
  r.distribution = DISTRIBUTION;
#endif
  return r;
}

__kernel void start(request r, __global lane *states) {
  if (get_global_id(0) < r.lanes)
    states[get_global_id(0)] = start_lane(specialised(r), get_global_id(0));
}

__kernel void generate(request r, __global void *table, __global char *buffer,
                       ulong offset, real mean, real stddev) {
  if (get_global_id(0) < task_count(r))
    run_task(specialised(r), get_global_id(0), table,
             (__global real *)((ulong)buffer + offset), mean, stddev);
}

#ifdef cl_khr_fp64
__kernel void poisson(__global char *buffer, ulong offset, ulong count,
                      __global const alias_column *columns, uint length,
                      double mean) {
  __global uint *out = (__global uint *)((ulong)buffer + offset);
  size_t i = get_global_id(0);
  if (i < count)
    out[i] = to_poisson(out[i], columns, length, mean);
}
#endif

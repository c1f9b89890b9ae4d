// Translated by Cuclid from main.cu, for any OpenCL 1.2 device.

#include "cuclid.cl"

#include "twice.cuh.cl"

__kernel void negate(__global int *v) { v[0] = -v[0]; }

__kernel void fill(__global int *out) {
  out[0] = twice(1);
  out[1] = out[0] + 1;
  out[2] = out[1] + 1;
  out[3] = 7;
}

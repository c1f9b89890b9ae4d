// Copies between a program's arrays and the dense complex ones of VkFFT.
#include "reals.cl"

/// Plan::View
typedef struct {
  long sizes[4], steps[4];
  int precision, is_real;
} view;

/// Each work-item writes one element. Where the source's rows are the shorter,
/// they are halves of a real array's transform, and symmetry gives the rest.
__kernel void copy(__global char *from_buffer, ulong from_offset, view from,
                   __global char *to_buffer, ulong to_offset, view to) {
  __global char *source = (__global char *)((ulong)from_buffer + from_offset);
  __global char *target = (__global char *)((ulong)to_buffer + to_offset);
  ulong rest = get_global_id(0);
  bool is_mirrored = rest % to.sizes[0] >= from.sizes[0];
  long read = 0, written = 0;
#pragma unroll
  for (int axis = 0; axis < 4; axis++) {
    long size = to.sizes[axis], i = rest % size;
    rest /= size;
    written += i * to.steps[axis];
    read += (is_mirrored && axis < 3 && i ? size - i : i) * from.steps[axis];
  }
  if (rest)
    return;

  real x = load_real(source, from.is_real ? read : 2 * read, from.precision);
  real y = from.is_real ? 0 : load_real(source, 2 * read + 1, from.precision);
  store_real(target, to.is_real ? written : 2 * written, to.precision, x);
  if (!to.is_real)
    store_real(target, 2 * written + 1, to.precision, is_mirrored ? -y : y);
}

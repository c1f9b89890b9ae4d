// The runtime's own kernels, for devices on which it can learn the address of
// a buffer in no other way.

__kernel void cuclid_read_address(__global char *buffer, __global ulong *out) {
  *out = (ulong)buffer;
}

__kernel void cuclid_follow_address(ulong address, __global ulong *out) {
  *out = *(__global ulong *)address;
}

__kernel void cuclid_fill(ulong to, uint pattern, uint bytes) {
  size_t i = get_global_id(0);
  if (i < bytes)
    ((__global uchar *)to)[i] = pattern >> i % 4 * 8;
}

__kernel void cuclid_copy(ulong to, ulong from, uint bytes) {
  size_t i = get_global_id(0);
  if (i < bytes)
    ((__global char *)to)[i] = ((__global char *)from)[i];
}

// One copy of a list. If `from` is 0, the bytes follow.
typedef struct {
  ulong to, from, bytes, next;
} cuclid_listed_copy;

// For one group of 256 work-items.
__kernel void cuclid_copy_each(ulong list, uint bytes) {
  __local ulong2 near[256];
  uint i = get_local_id(0);
  if (i * sizeof(ulong2) < bytes)
    near[i] = ((__global ulong2 *)list)[i];
  for (uint at = 0; at < bytes;) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    __local cuclid_listed_copy *copy =
        (__local cuclid_listed_copy *)((__local char *)near + at);
    if (i < copy->bytes)
      ((__global char *)copy->to)[i] = copy->from
                                           ? ((__global char *)copy->from)[i]
                                           : ((__local char *)(copy + 1))[i];
    at = copy->next;
  }
}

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

// RUN: %translate --target portable && FileCheck %s < %cl

// CHECK:      out[0] = 1u << lane;
// CHECK-NEXT: out[1] = n >> (n & 31);
// CHECK-NEXT: out[2] = 1ul << (lane + 32);
// CHECK-NEXT: out[3] = cuclid_shl_uint(1u, lane + 1);
// CHECK-NEXT: out[4] = cuclid_shr_int(n, n % 32);
// CHECK-NEXT: out[5] = cuclid_shl_long(out[5], n);
__global__ void shifts(long long *out, int n) {
  unsigned lane = threadIdx.x % 32;
  out[0] = 1u << lane;
  out[1] = n >> (n & 31);
  out[2] = 1ull << (lane + 32);
  out[3] = 1u << (lane + 1);
  out[4] = n >> (n % 32);
  out[5] <<= n;
}

// PTX's loads, stores, atomics and asynchronous copies, through every kind of address.
// FLAGS: -arch=sm_80
#include <cstdio>

typedef unsigned long long u64;
const int N = 64;

struct Data {
  uint4 quads[N], copied[N];
  signed char bytes[N];
  unsigned counts[8], seen[N][12];
  u64 wide;
  float real;
  double pair[2];
};

__device__ unsigned load_any(const unsigned *p) {
  unsigned v;
  asm volatile("ld.u32 %0, [%1];" : "=r"(v) : "l"(p) : "memory");
  return v;
}

__device__ unsigned shared_offset(const void *p) {
  unsigned offset;
  asm("{ .reg .u64 a; cvta.to.shared.u64 a, %1; cvt.u32.u64 %0, a; }" : "=r"(offset) : "l"(p));
  return offset;
}

__global__ void touch(Data *d) {
  __shared__ uint4 tile[N];
  __shared__ unsigned total;
  __shared__ u64 barrier;
  unsigned i = threadIdx.x, *seen = d->seen[i], own = 3 * i, at = __cvta_generic_to_shared(&barrier);
  uint4 q;
  asm("ld.global.nc.L1::no_allocate.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(q.x), "=r"(q.y), "=r"(q.z), "=r"(q.w) : "l"(d->quads + i));
  asm volatile("st.shared.v4.u32 [%0], {%4, %3, %2, %1};" ::"r"(shared_offset(tile + i)), "r"(q.x), "r"(q.y), "r"(q.z), "r"(q.w) : "memory");
  if (i == 0) {
    total = 0;
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(at), "n"(N) : "memory");
  }
  __syncthreads();
  asm volatile("ld.shared.u32 %0, [%1+-4];" : "=r"(seen[0]) : "r"((unsigned)__cvta_generic_to_shared(tile + N - i)) : "memory");
  seen[1] = load_any(&tile[i ^ 1].y) + 2 * load_any(&d->quads[i].y) + load_any(&own);
  seen[2] = load_any(i % 3 ? &tile[i].x : &d->quads[i].x);
  asm("ld.global.s8 %0, [%1];" : "=r"(seen[3]) : "l"(d->bytes + i));
  asm("ld.v2.s8 {%0, %1}, [%2];" : "=r"(seen[4]), "=r"(seen[5]) : "l"((size_t)d->bytes + i / 2 * 2));
  asm volatile("{ .reg .u64 a; add.u64 a, %1, 8; ld.u32 %0, [a + 4]; }" : "=r"(seen[6]) : "l"(tile + i) : "memory");
  asm("{ .reg .pred p; isspacep.shared p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(seen[7]) : "l"(i % 2 ? (void *)tile : d));
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %2, 9; mov.u32 %0, 7; @p ld.acquire.gpu.u32 %0, [%1]; }" : "=r"(seen[8]) : "l"(i < 9 ? &d->quads[i].z : 0), "r"(i) : "memory");
  seen[9] = *(unsigned *)__cvta_shared_to_generic(shared_offset(tile + i) + 4);

  [[maybe_unused]] unsigned old;
  asm volatile("atom.add.u32 %0, [%1], %2;" : "=r"(old) : "l"(&total), "r"(i) : "memory");
  asm volatile("red.release.gpu.global.add.s32 [%0], -3;" ::"l"(d->counts) : "memory");
  asm volatile("atom.acq_rel.gpu.max.s32 %0, [%1+4], %2;" : "=r"(old) : "l"(d->counts), "r"(q.x) : "memory");
  asm volatile("atom.global.inc.u32 %0, [%1+8], 9;" : "=r"(old) : "l"(d->counts) : "memory");
  asm volatile("red.xor.b32 [%0+12], %1;" ::"l"(d->counts), "r"(q.y) : "memory");
  asm volatile("atom.cas.b32 %0, [%1+16], 0, 77;" : "=r"(old) : "l"(d->counts) : "memory");
  asm volatile("red.global.add.u64 [%0], %1;" ::"l"(&d->wide), "l"((u64)q.x << 8) : "memory");
  asm volatile("red.global.add.f32 [%0], 0.25;" ::"l"(&d->real) : "memory");
  asm volatile("membar.gl; fence.acq_rel.cta; prefetch.global.L2 [%0];" ::"l"(d) : "memory");
  __syncthreads();

  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_offset(tile + i)), "l"(d->quads + i), "r"(i % 5 * 4) : "memory");
  asm volatile("cp.async.commit_group; cp.async.wait_group %0;" ::"n"(0) : "memory");
  u64 token;
  asm volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(token) : "r"(at) : "memory");
  asm volatile("{ .reg .pred over; again: mbarrier.test_wait.shared.b64 over, [%0], %1; @!over bra again; }" ::"r"(at), "l"(token) : "memory");
  q = tile[N - 1 - i];
  asm volatile("st.relaxed.gpu.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(d->copied + i), "r"(q.x), "r"(q.y), "r"(q.z), "r"(q.w) : "memory");
  asm volatile("ld.volatile.v4.u32 {_, %0, _, %1}, [%2];" : "=r"(seen[10]), "=r"(seen[11]) : "l"(d->copied + i) : "memory");
  if (i == 0) {
    d->counts[5] = total;
    asm volatile("st.global.cs.v2.f64 [%0], {%1, 2.5};" ::"l"(d->pair), "d"(-1.0) : "memory");
  }
}

int main() {
  static Data h;
  for (unsigned i = 0; i < N; i++) {
    h.quads[i] = {i * 0x9e3779b9u, i * 0x85ebca6bu, ~i, i * i};
    h.bytes[i] = 37 * i;
  }
  Data *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice);
  touch<<<1, N>>>(d);
  if (cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost)) return 1;
  for (int k = 0; k < 12; k++) {
    unsigned sum = 0;
    for (auto &seen : h.seen) sum = sum * 1000003 + seen[k];
    printf("load %d: %08x\n", k, sum);
  }
  for (int k = 0; k < 6; k++) printf("count %d: %08x\n", k, h.counts[k]);
  printf("%llx %g %g %g\n", h.wide, h.real, h.pair[0], h.pair[1]);
}

// Runs rows of inline PTX over operands that favour the edges, and prints a checksum for each row.
#pragma once
#include <cstdio>
#include <cstring>

typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;

const int THREADS = 64, BLOCKS = 8, N = THREADS * BLOCKS, MOST_ROWS = 256;

struct Results {
  u64 values[MOST_ROWS][N];
};

__host__ __device__ inline u32 mix(u32 x) {
  x = (x ^ (x >> 15)) * 0x2c1b3c6du + 0x9e3779b9u;
  return (((x ^ (x >> 13)) * 0x297a2d39u) >> 3) ^ x;
}

__device__ __noinline__ u32 edgy(u32 seed) {
  const u32 edges[] = {0, 1, ~0u, 0x80000000, 0x7fffffff, 0x8000, 0x7f80ff80, 32};
  u32 kind = mix(seed) % 16, bits = mix(seed + 7777);
  return kind < 4 ? edges[bits % 8] : kind < 7 ? bits % 70 : bits;
}

// ROWS(X) lists X(constraint and variable of the result, text, operands...).
#define RUN(result, text, ...) \
  asm volatile(text : RESULT_##result(result) : __VA_ARGS__); \
  out->values[row++][i] = bits(result);
#define NAME(result, text, ...) text,
#define RESULT_h "=h"
#define RESULT_r "=r"
#define RESULT_l "=l"
#define RESULT_f "=f"
#define RESULT_d "=d"

// The sign and payload of a NaN are not promised.
__device__ inline u64 bits(float x) { return x != x ? 1 : __float_as_uint(x); }
__device__ inline u64 bits(double x) { return x != x ? 1 : __double_as_longlong(x); }
template <class T> __device__ u64 bits(T x) { return x; }

template <int Rows> int report(void (*kernel)(Results *), const char *(&names)[Rows]) {
  static_assert(Rows <= MOST_ROWS, "");
  static Results host;
  Results *device;
  cudaMalloc(&device, sizeof host);
  kernel<<<BLOCKS, THREADS>>>(device);
  if (cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost) || cudaGetLastError()) return 1;
  for (int row = 0; row < Rows; row++) {
    u32 sum = 0;
    for (u64 value : host.values[row]) sum = mix(mix(sum + (u32)value) + (u32)(value >> 32));
    printf("%08x %s\n", sum, names[row]);
  }
  return 0;
}

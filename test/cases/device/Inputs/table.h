// Runs many operations on many operands, and prints a checksum for each operation. Given any argument, a program
// prints every result instead, for comparing two compilers or devices.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call) \
  do { if (cudaError_t e_ = (call)) { printf("%s: %s\n", #call, cudaGetErrorName(e_)); exit(1); } } while (0)

__host__ __device__ inline unsigned hash32(unsigned x) {
  x = (x ^ (x >> 16)) * 0x6c8e9cf5u + 0x9e3779b9u;
  x = (x ^ (x >> 15)) * 0xb5297a4du;
  return x ^ (x >> 16);
}

static bool verbose = false;

inline void report(const char* group, const char* name, const unsigned* results, int count) {
  unsigned sum = 17;
  for (int i = 0; i < count; i++) {
    sum = hash32(sum + results[i]);
    if (verbose) printf("%s %s [%d] %x\n", group, name, i, results[i]);
  }
  printf("%s %s: %08x\n", group, name, sum);
}

// Device memory that lives until the program ends.
template <class T> T* toDevice(const std::vector<T>& values) {
  T* copy;
  CHECK(cudaMalloc(&copy, values.size() * sizeof(T)));
  CHECK(cudaMemcpy(copy, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return copy;
}

template <class T> std::vector<T> fromDevice(const T* device, size_t count) {
  std::vector<T> values(count);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(values.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost));
  return values;
}

// An operation is ROW(expression). These make a statement of it, and a name.
#define STORE_ROW(...) out[row++ * COUNT + i] = bits(__VA_ARGS__);
#define NAME_ROW(...) #__VA_ARGS__,

template <size_t Rows> void reportRows(const char* group, const char* (&names)[Rows], const unsigned* results, int count) {
  for (size_t row = 0; row < Rows; row++) report(group, names[row], results + row * count, count);
}

// A stub compiles under the warnings that projects turn on, whatever its parameters' qualifiers.
// RUN: cuclid-nvcc -c %s -o %t.o -Xcompiler -Wall,-Wextra,-Wcast-qual,-Wcast-align,-Werror
__global__ void copy(const int n, const int *__restrict__ from, volatile int *const __restrict__ to) { to[n] = from[n]; }

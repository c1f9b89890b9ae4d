// Checks what ported kernels rely on, on this machine's OpenCL device. Its
// output is what a bug report needs. CUCLID_DEVICE and CUCLID_TARGET apply.
#include <cuclid/opencl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>

const int Threads = 96;

// Each warp goes round until its slowest lane is done.
__global__ void votes(unsigned *out) {
  int left = threadIdx.x % 7 + threadIdx.x / 32, rounds = 0;
  while (__any_sync(~0u, left > 0)) {
    --left;
    ++rounds;
  }
  out[threadIdx.x] = __ballot_sync(~0u, threadIdx.x % 3 == 0) + rounds;
}

static unsigned expectedVotes(int thread) {
  unsigned ballot = 0;
  for (int lane = 0; lane < 32; ++lane)
    ballot |= unsigned((thread / 32 * 32 + lane) % 3 == 0) << lane;
  return ballot + 6 + thread / 32;
}

__global__ void shuffles(unsigned *out) {
  __shared__ unsigned sums[Threads];
  sums[threadIdx.x] = threadIdx.x + __shfl_xor_sync(~0u, threadIdx.x, 5);
  __syncthreads();
  out[threadIdx.x] = sums[Threads - 1 - threadIdx.x];
}

static unsigned expectedShuffles(int thread) {
  return (Threads - 1 - thread) + ((Threads - 1 - thread) ^ 5);
}

struct Link {
  Link *next;
  unsigned *target;
};

// The pointers that it follows are in memory, and are no argument of its own.
__global__ void pointers(const Link *first) {
  first->next->target[threadIdx.x] = 3 * threadIdx.x + 1;
}

static unsigned expectedPointers(int thread) { return 3 * thread + 1; }

__global__ void atomics(unsigned *out) {
  __shared__ float total;
  if (threadIdx.x == 0)
    total = 0;
  __syncthreads();
  atomicAdd(&total, 0.5f);
  __syncthreads();
  atomicAdd(&out[(threadIdx.x + blockIdx.x) % Threads], unsigned(total));
}

static unsigned expectedAtomics(int) { return 8 * Threads / 2; }

static bool check(const char *name, unsigned *out, unsigned (*expected)(int)) {
  unsigned got[Threads];
  cudaError_t error = cudaGetLastError();
  if (!error)
    error = cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
  cudaMemset(out, 0, sizeof got);
  if (error) {
    printf("%-9s FAILED: %s\n", name, cudaGetErrorString(error));
    return false;
  }
  for (int thread = 0; thread < Threads; ++thread)
    if (got[thread] != expected(thread)) {
      printf("%-9s FAILED: thread %d has %u, not %u\n", name, thread, got[thread],
             expected(thread));
      return false;
    }
  printf("%-9s ok\n", name);
  return true;
}

static bool describeMachine() {
  utsname system = {};
  uname(&system);
  printf("Cuclid %s, compiler %s, %s %s %s\n", CUCLID_VERSION, __VERSION__,
         system.sysname, system.release, system.machine);
  const char *const variables[] = {"CUCLID_DEVICE", "CUCLID_TARGET"};
  for (const char *name : variables)
    if (const char *value = getenv(name))
      printf("%s=%s\n", name, value);
  const cuclidDeviceInfo *devices = nullptr;
  int count = 0;
  const cudaError_t error = cuclidGetDevices(&devices, &count);
  for (int i = 0; i < count; ++i)
    printf("%s device %d: %s (%s), %s, driver %s, target %s\n",
           devices[i].ordinal == 0 ? "using" : "other", i, devices[i].name,
           devices[i].kind, devices[i].platform, devices[i].driver,
           devices[i].target);
  fflush(stdout);
  return !error;
}

int main() {
  unsigned *out = nullptr;
  Link *links = nullptr;
  if (!describeMachine() || cudaMalloc(&out, Threads * sizeof *out) ||
      cudaMalloc(&links, 2 * sizeof *links)) {
    puts("FAILED: there is no OpenCL device to use");
    return 1;
  }
  const Link chain[] = {{links + 1, nullptr}, {nullptr, out}};
  cudaMemcpy(links, chain, sizeof chain, cudaMemcpyHostToDevice);

  votes<<<1, Threads>>>(out);
  bool passed = check("votes", out, expectedVotes);
  shuffles<<<1, Threads>>>(out);
  passed &= check("shuffles", out, expectedShuffles);
  pointers<<<1, Threads>>>(links);
  passed &= check("pointers", out, expectedPointers);
  atomics<<<8, Threads>>>(out);
  passed &= check("atomics", out, expectedAtomics);
  puts(passed ? "PASSED" : "FAILED: please report this, with all the text above");
  return !passed;
}

// The host side of "main.cu", translated by Cuclid.
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 88
#define __CUDA_ARCH_LIST__ 750
#include <cuclid/edits.h>
#include <cuclid/host.h>

#include "twice.cuh"
#include <stdio.h>

__global__ void fill(int *out) { cuclid::stub(::fill, out); }

__global__ void negate(int *v) { cuclid::stub(::negate, v); }

int main() {
  int *out;
  cudaMallocManaged(&out, 4 * sizeof(int));
  (cuclid::Config(1, 1), fill(out));

  (cuclid::Config(1, 1), negate(out));
  cudaDeviceSynchronize();
  printf("%d %d\n", out[0], out[3]);
}

// Sets this file's kernels apart. A copy of the file needs another.
#define CUCLID_FILE_ID "c11b39ccb1329cb7"

// The device side, for the runtime.
CUCLID_BEGIN_TABLE
CUCLID_KERNEL_FILE(cuclid_portable, ".cl");
CUCLID_KERNEL_FILE(cuclid_cpu, ".cpu.cl");
namespace cuclid {
namespace {

constexpr Arg Args0[] = {
    {ArgKind::Pointer, 0, 8},
};
constexpr Entry Entries0[] = {
    {Target::Portable, Target::Portable, "fill", Args0, 0},
    {Target::Native, Target::Portable, "fill", Args0, 0},
    {Target::Cpu, Target::Cpu, "fill", Args0, 0},
};
constexpr Kernel Kernels0[] = {
    {"_Z4fillPi", "fill", 0, 0, false, Entries0, nullptr, 1},
};
constexpr Original Originals0[] = {
    CUCLID_ORIGINAL("fill", 0xd48ea55870cee61a, "cpu", ""),
};
constexpr Editable Edits = {Originals0, {}};
const Module Code = {
    "main.cu", {cuclid_portable, nullptr, cuclid_cpu, nullptr}, false, Kernels0,
    {}, 750, &Edits,
};

// This runs before the constructors of the program's globals.
__attribute__((constructor(101))) void registerDeviceCode() {
  static const Binding Bindings[] = {
      {cuclid::typed::kernel(::negate), "negate"},
      {cuclid::typed::kernel(::fill), "_Z4fillPi"},
  };
  static const Registration Registered(&Code, Bindings);
}

} // namespace
} // namespace cuclid

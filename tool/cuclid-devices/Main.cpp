// `cuclid devices`, as a program that links the runtime and not LLVM.
#include <cstdio>
#include <cuclid/opencl.h>
#include <span>

static void print(size_t Index, const cuclidDeviceInfo &Device) {
  std::printf("%zu: %s\n", Index, Device.name);
  std::printf("   %s, %u compute units, %zu MiB, %s double precision\n",
              Device.kind, Device.computeUnits, Device.memoryBytes >> 20,
              Device.hasDouble ? "with" : "no");
  std::printf("   %s, driver %s\n", Device.platform, Device.driver);
  std::printf("   runs the %s target\n", Device.target);
  if (Device.ordinal >= 0)
    std::printf("   in use, as CUDA device %d\n", Device.ordinal);
}

int main() {
  const cuclidDeviceInfo *Devices = nullptr;
  int Count = 0;
  cudaError_t Status = cuclidGetDevices(&Devices, &Count);
  size_t Index = 0;
  for (const cuclidDeviceInfo &Device : std::span(Devices, Count))
    print(Index++, Device);
  return Status != cudaSuccess;
}

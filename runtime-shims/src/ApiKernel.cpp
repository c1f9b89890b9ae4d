// The API for asking about and configuring kernels.
#include "Runtime.h"

using namespace cuclid;

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *Attributes,
                                  const void *Stub) {
  return api([&] {
    const LoadedKernel &Loaded = runtime().Code.kernel(Stub);
    deref(Attributes) = {};
    Attributes->sharedSizeBytes = Loaded.Code.SharedBytes;
    Attributes->maxThreadsPerBlock = Loaded.maxThreads();
    // Drivers do not say. A kernel is held to this many where it matters.
    Attributes->numRegs = RegistersPerProcessor / MaxBlockThreads;
    Attributes->ptxVersion = Attributes->binaryVersion =
        Loaded.Owner.Code.Arch / 10;
    Attributes->maxDynamicSharedSizeBytes =
        Loaded.maxDynamicShared(selectedDevice());
    Attributes->preferredShmemCarveout = Loaded.Carveout;
  });
}

cudaError_t cudaFuncGetName(const char **Name, const void *Stub) {
  return api([&] { deref(Name) = runtime().Code.kernel(Stub).Code.LinkName; });
}

cudaError_t cudaFuncSetAttribute(const void *Stub, cudaFuncAttribute Attribute,
                                 int Value) {
  return api([&] {
    LoadedKernel &Loaded = runtime().Code.kernel(Stub);
    if (Attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
      require(Value >= cudaSharedmemCarveoutDefault &&
              Value <= cudaSharedmemCarveoutMaxShared);
      Loaded.Carveout = Value;
      return;
    }
    const Device &Current = selectedDevice();
    require(Attribute == cudaFuncAttributeMaxDynamicSharedMemorySize &&
            Value >= 0);
    require(Loaded.Code.SharedBytes + Value <= maxSharedBytes(Current.Facts));
    Loaded.MaxDynamicShared[&Current] = Value;
  });
}

// These two state preferences, which CUDA too is free to pass over.

cudaError_t cudaFuncSetCacheConfig(const void *Stub, cudaFuncCache Config) {
  return api([&] {
    runtime().Code.kernel(Stub);
    require(unsigned(Config) <= cudaFuncCachePreferEqual);
  });
}

cudaError_t cudaFuncSetSharedMemConfig(const void *Stub, cudaSharedMemConfig) {
  return api([&] { runtime().Code.kernel(Stub); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks,
                                                          const void *Stub,
                                                          int Threads,
                                                          size_t SharedBytes) {
  return api([&] {
    const LoadedKernel &Loaded = runtime().Code.kernel(Stub);
    const Device &Current = selectedDevice();
    require(Threads > 0);
    bool CanLaunch = unsigned(Threads) <= Loaded.maxThreads() &&
                     SharedBytes <= Loaded.maxDynamicShared(Current);
    deref(Blocks) = CanLaunch
                        ? residentBlocks(Current.Facts, Threads,
                                         Loaded.Code.SharedBytes + SharedBytes)
                        : 0;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *Blocks, const void *Stub, int Threads, size_t SharedBytes,
    unsigned Flags) {
  if (Flags > cudaOccupancyDisableCachingOverride)
    return api([] { fail(cudaErrorInvalidValue); });
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(Blocks, Stub, Threads,
                                                       SharedBytes);
}

// What a device says of itself in CUDA's terms.
#include "Array.h"
#include "Runtime.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <cstdio>

namespace cuclid {
namespace {

/// What every NVIDIA multiprocessor holds at once, if threads have no more
/// than their share of its registers. No other driver promises a second block.
constexpr unsigned ResidentThreads = 1024, NvidiaResidentBlocks = 16;

void describeIdentity(const Hardware &Facts, cudaDeviceProp &Prop) {
  std::snprintf(Prop.name, sizeof Prop.name, "%s", Facts.Name.c_str());
  Prop.uuid = Facts.get<cudaUUID_t>(CL_DEVICE_UUID_KHR);
  auto Bus = Facts.get<cl_device_pci_bus_info_khr>(CL_DEVICE_PCI_BUS_INFO_KHR);
  Prop.pciDomainID = Bus.pci_domain;
  Prop.pciBusID = Bus.pci_bus;
  Prop.pciDeviceID = Bus.pci_device;
}

void describeExecution(const Hardware &Facts, cudaDeviceProp &Prop) {
  Prop.multiProcessorCount = Facts.ComputeUnits;
  Prop.clockRate = Facts.get<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY) * 1000;
  Prop.warpSize = WarpSize;
  Prop.maxThreadsPerBlock = MaxBlockThreads;
  std::copy(MaxBlockShape.begin(), MaxBlockShape.end(), Prop.maxThreadsDim);
  std::copy(MaxGridShape.begin(), MaxGridShape.end(), Prop.maxGridSize);
  Prop.maxThreadsPerMultiProcessor = ResidentThreads;
  Prop.maxBlocksPerMultiProcessor = residentBlocks(Facts, 1, 0);
  Prop.regsPerBlock = Prop.regsPerMultiprocessor = RegistersPerProcessor;
  Prop.singleToDoublePrecisionPerfRatio = 2;
  Prop.streamPrioritiesSupported = 1;
  Prop.deviceOverlap = Prop.asyncEngineCount = Prop.concurrentKernels =
      !Facts.has(RunsInCaller);
  Prop.cooperativeLaunch = !Facts.has(RunsInCaller);
  if (Facts.has(TakesPtx))
    Prop.kernelExecTimeoutEnabled =
        Facts.get<cl_bool>(CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV);
}

void describeMemory(const Hardware &Facts, cudaDeviceProp &Prop) {
  Prop.totalGlobalMem = Facts.GlobalBytes;
  Prop.totalConstMem = 64 << 10;
  Prop.memPitch = INT_MAX;
  Prop.textureAlignment = Prop.surfaceAlignment = AllocationAlignment;
  Prop.texturePitchAlignment = 32;
  Prop.sharedMemPerBlock = std::min(UsualSharedBytes, Facts.LocalBytes);
  Prop.sharedMemPerBlockOptin = Prop.sharedMemPerMultiprocessor =
      maxSharedBytes(Facts);
  Prop.l2CacheSize = std::min<cl_ulong>(
      Facts.get<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE), INT_MAX);
  Prop.globalL1CacheSupported = Prop.localL1CacheSupported =
      Prop.l2CacheSize > 0;
  Prop.ECCEnabled = Facts.get<cl_bool>(CL_DEVICE_ERROR_CORRECTION_SUPPORT);
  Prop.integrated = Facts.get<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY);
  Prop.unifiedAddressing = Prop.memoryPoolsSupported =
      Prop.hostRegisterSupported = 1;
  Prop.canMapHostMemory = Prop.managedMemory = Prop.concurrentManagedAccess =
      Prop.directManagedMemAccessFromHost = Facts.SharesHostMemory;
  Prop.canUseHostPointerForRegisteredMem = reachesRegisteredMemory(Facts);
  Prop.pageableMemoryAccess = Prop.pageableMemoryAccessUsesHostPageTables =
      Prop.hostNativeAtomicSupported = Facts.Memory == MemoryModel::Host;
}

} // namespace

cudaDeviceProp Device::properties() {
  if (!Properties) {
    describeIdentity(Facts, Properties.emplace());
    describeExecution(Facts, *Properties);
    describeMemory(Facts, *Properties);
    describeTextures(*Properties);
  }
  // Host code picks kernels by this, so it is what they were translated for.
  unsigned Arch = runtime().Code.newestArch();
  Properties->major = Arch / 100;
  Properties->minor = Arch / 10 % 10;
  return *Properties;
}

int attributeOf(const cudaDeviceProp &Prop, cudaDeviceAttr Attribute) {
  switch (Attribute) {
#define CUCLID_ATTRIBUTE(Name, DriverName, Value, Member)                      \
  case cudaDevAttr##Name:                                                      \
    return Prop.Member;
#define CUCLID_ABSENT(Name, DriverName, Value)                                 \
  case cudaDevAttr##Name:                                                      \
    return 0;
#include <cuclid/attributes.def>
  }
  fail(cudaErrorInvalidValue);
}

size_t maxSharedBytes(const Hardware &Facts) {
  return std::min<size_t>(Facts.LocalBytes, 227 << 10);
}

unsigned residentBlocks(const Hardware &Facts, unsigned Threads,
                        size_t SharedBytes) {
  if (Threads > MaxBlockThreads || SharedBytes > maxSharedBytes(Facts))
    return 0;
  if (!Facts.has(TakesPtx))
    return 1;
  size_t ByThreads = ResidentThreads / alignUp(Threads, WarpSize);
  size_t ByShared = UsualSharedBytes / alignUp(SharedBytes + 1, 256);
  return std::clamp<size_t>(std::min(ByThreads, ByShared), 1,
                            NvidiaResidentBlocks);
}

} // namespace cuclid

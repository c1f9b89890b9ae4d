/* What describes a device. Part of driver_types.h. */
#ifndef CUCLID_API_DEVICE_TYPES_H
#define CUCLID_API_DEVICE_TYPES_H

#include <stddef.h>

#define cudaDeviceScheduleAuto 0x00
#define cudaDeviceScheduleSpin 0x01
#define cudaDeviceScheduleYield 0x02
#define cudaDeviceScheduleBlockingSync 0x04
#define cudaDeviceBlockingSync 0x04
#define cudaDeviceScheduleMask 0x07
#define cudaDeviceMapHost 0x08
#define cudaDeviceLmemResizeToMax 0x10
#define cudaDeviceSyncMemops 0x80
#define cudaDeviceMask 0xff
#define cudaInitDeviceFlagsAreValid 0x01
#define cudaPeerAccessDefault 0x00
#define cudaCpuDeviceId (-1)
#define cudaInvalidDeviceId (-2)

enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess
};

enum cudaLimit {
  cudaLimitStackSize,
  cudaLimitPrintfFifoSize,
  cudaLimitMallocHeapSize,
  cudaLimitDevRuntimeSyncDepth,
  cudaLimitDevRuntimePendingLaunchCount,
  cudaLimitMaxL2FetchGranularity,
  cudaLimitPersistingL2CacheSize
};

enum cudaDeviceP2PAttr {
  cudaDevP2PAttrPerformanceRank = 1,
  cudaDevP2PAttrAccessSupported,
  cudaDevP2PAttrNativeAtomicSupported
};

enum cudaDeviceAttr {
#define CUCLID_ATTRIBUTE(Name, DriverName, Value, Member)                      \
  cudaDevAttr##Name = Value,
#define CUCLID_ABSENT(Name, DriverName, Value) cudaDevAttr##Name = Value,
#include "../attributes.def"
};

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
  char bytes[16];
} CUuuid;
#endif
typedef struct CUuuid_st cudaUUID_t;

/* CUDA 13's members, and those that it dropped. */
struct cudaDeviceProp {
  char name[256];
  cudaUUID_t uuid;
  int major, minor, computeMode;

  int multiProcessorCount, clockRate, warpSize;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
  int regsPerBlock, regsPerMultiprocessor, singleToDoublePrecisionPerfRatio;

  size_t totalGlobalMem, totalConstMem, memPitch;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin;
  size_t sharedMemPerMultiprocessor, reservedSharedMemPerBlock;
  int memoryClockRate, memoryBusWidth, ECCEnabled;
  int l2CacheSize, persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
  int globalL1CacheSupported, localL1CacheSupported;

  int integrated, unifiedAddressing, canMapHostMemory;
  int managedMemory, concurrentManagedAccess, directManagedMemAccessFromHost;
  int pageableMemoryAccess, pageableMemoryAccessUsesHostPageTables;
  int hostRegisterSupported, hostRegisterReadOnlySupported;
  int canUseHostPointerForRegisteredMem, hostNativeAtomicSupported;
  int memoryPoolsSupported;
  unsigned memoryPoolSupportedHandleTypes;

  int deviceOverlap, asyncEngineCount, concurrentKernels;
  int streamPrioritiesSupported, computePreemptionSupported;
  int kernelExecTimeoutEnabled, ipcEventSupported;
  int cooperativeLaunch, cooperativeMultiDeviceLaunch, clusterLaunch;

  int pciBusID, pciDeviceID, pciDomainID;
  int tccDriver, isMultiGpuBoard, multiGpuBoardGroupID;

  size_t textureAlignment, texturePitchAlignment, surfaceAlignment;
  int maxTexture1D, maxTexture1DMipmap, maxTexture1DLinear;
  int maxTexture2D[2], maxTexture2DMipmap[2], maxTexture2DLinear[3];
  int maxTexture2DGather[2], maxTexture3D[3], maxTexture3DAlt[3];
  int maxTexture1DLayered[2], maxTexture2DLayered[3];
  int maxTextureCubemap, maxTextureCubemapLayered[2];
  int maxSurface1D, maxSurface2D[2], maxSurface3D[3];
  int maxSurface1DLayered[2], maxSurface2DLayered[3];
  int maxSurfaceCubemap, maxSurfaceCubemapLayered[2];
};

#endif

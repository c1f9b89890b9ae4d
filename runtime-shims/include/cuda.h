/* The part of CUDA's driver API that asks about devices and memory. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000
#define CUDAAPI

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
  char bytes[16];
} CUuuid;
#endif

typedef enum cudaError_enum {
#define CUCLID_RESULT(Name, Value) Name = Value,
#include "cuclid/results.def"
} CUresult;

typedef enum CUdevice_attribute_enum {
#define CUCLID_ATTRIBUTE(Name, DriverName, Value, Member)                      \
  CU_DEVICE_ATTRIBUTE_##DriverName = Value,
#define CUCLID_ABSENT(Name, DriverName, Value)                                 \
  CU_DEVICE_ATTRIBUTE_##DriverName = Value,
#include "cuclid/attributes.def"
} CUdevice_attribute;

/* NVIDIA's OpenCL loads the real libcuda, whose symbols must not meet ours. */
#define __CUCLID_DRIVER_API(Name) __asm__("cuclid_" #Name)

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

CUresult cuInit(unsigned flags) __CUCLID_DRIVER_API(cuInit);
CUresult cuDriverGetVersion(int *version)
    __CUCLID_DRIVER_API(cuDriverGetVersion);
CUresult cuGetErrorName(CUresult error, const char **name)
    __CUCLID_DRIVER_API(cuGetErrorName);
CUresult cuGetErrorString(CUresult error, const char **text)
    __CUCLID_DRIVER_API(cuGetErrorString);
CUresult cuDeviceGet(CUdevice *device, int ordinal)
    __CUCLID_DRIVER_API(cuDeviceGet);
CUresult cuDeviceGetCount(int *count) __CUCLID_DRIVER_API(cuDeviceGetCount);
CUresult cuDeviceGetName(char *name, int len, CUdevice device)
    __CUCLID_DRIVER_API(cuDeviceGetName);
CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device)
    __CUCLID_DRIVER_API(cuDeviceGetUuid);
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute,
                              CUdevice device)
    __CUCLID_DRIVER_API(cuDeviceGetAttribute);
CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device)
    __CUCLID_DRIVER_API(cuDeviceComputeCapability);
CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device)
    __CUCLID_DRIVER_API(cuDeviceTotalMem);
CUresult cuCtxGetDevice(CUdevice *device) __CUCLID_DRIVER_API(cuCtxGetDevice);
CUresult cuCtxSynchronize(void) __CUCLID_DRIVER_API(cuCtxSynchronize);
CUresult cuMemGetInfo(size_t *free, size_t *total)
    __CUCLID_DRIVER_API(cuMemGetInfo);
CUresult cuMemGetAddressRange(CUdeviceptr *base, size_t *size,
                              CUdeviceptr pointer)
    __CUCLID_DRIVER_API(cuMemGetAddressRange);

/* Declared but not defined: these link only under --missing=abort. */
CUresult cuModuleLoad(CUmodule *module, const char *path);
CUresult cuModuleLoadData(CUmodule *module, const void *image);
CUresult cuModuleUnload(CUmodule module);
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module,
                             const char *name);
CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY,
                        unsigned gridZ, unsigned blockX, unsigned blockY,
                        unsigned blockZ, unsigned sharedBytes, CUstream stream,
                        void **params, void **extra);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif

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

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

CUresult cuInit(unsigned flags);
CUresult cuDriverGetVersion(int *version);
CUresult cuGetErrorName(CUresult error, const char **name);
CUresult cuGetErrorString(CUresult error, const char **text);
CUresult cuDeviceGet(CUdevice *device, int ordinal);
CUresult cuDeviceGetCount(int *count);
CUresult cuDeviceGetName(char *name, int len, CUdevice device);
CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device);
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute,
                              CUdevice device);
CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device);
CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device);
CUresult cuCtxGetDevice(CUdevice *device);
CUresult cuCtxSynchronize(void);
CUresult cuMemGetInfo(size_t *free, size_t *total);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif

// libcuda: the driver API's queries, answered by the runtime API.
#include <cuclid/opencl.h>
#include <cuda.h>
#include <cuda_runtime_api.h>

#include <atomic>
#include <cstdio>

namespace {

std::atomic<bool> IsInitialised{false};

const char *nameOf(int Code) {
  switch (Code) {
#define CUCLID_RESULT(Name, Value)                                             \
  case Value:                                                                  \
    return #Name;
#include <cuclid/results.def>
  }
  return nullptr;
}

/// Makes a runtime call, which must not show in cudaGetLastError.
template <class Function> CUresult forward(const Function &Call) {
  if (!IsInitialised)
    return CUDA_ERROR_NOT_INITIALIZED;
  cudaError_t Earlier = cudaPeekAtLastError(), Code = Call();
  if (Earlier == cudaSuccess)
    cudaGetLastError();
  return nameOf(Code) ? CUresult(Code) : CUDA_ERROR_UNKNOWN;
}

template <class Function>
CUresult withProperties(CUdevice Device, bool HasResult, const Function &Use) {
  cudaDeviceProp Prop;
  if (CUresult Failed =
          forward([&] { return cudaGetDeviceProperties(&Prop, Device); }))
    return Failed;
  if (!HasResult)
    return CUDA_ERROR_INVALID_VALUE;
  Use(Prop);
  return CUDA_SUCCESS;
}

} // namespace

CUresult cuInit(unsigned Flags) {
  if (Flags)
    return CUDA_ERROR_INVALID_VALUE;
  IsInitialised = true;
  int Count = 0;
  return cuDeviceGetCount(&Count);
}

CUresult cuDriverGetVersion(int *Version) {
  return CUresult(cudaDriverGetVersion(Version));
}

CUresult cuGetErrorName(CUresult Code, const char **Name) {
  return Name && (*Name = nameOf(Code)) ? CUDA_SUCCESS
                                        : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult Code, const char **Text) {
  CUresult Known = cuGetErrorName(Code, Text);
  if (Known == CUDA_SUCCESS)
    *Text = cudaGetErrorString(cudaError_t(Code));
  return Known;
}

CUresult cuDeviceGetCount(int *Count) {
  return forward([&] { return cudaGetDeviceCount(Count); });
}

CUresult cuDeviceGet(CUdevice *Device, int Ordinal) {
  return withProperties(Ordinal, Device,
                        [&](const cudaDeviceProp &) { *Device = Ordinal; });
}

CUresult cuDeviceGetName(char *Name, int Size, CUdevice Device) {
  return withProperties(Device, Name && Size > 0,
                        [&](const cudaDeviceProp &Prop) {
                          std::snprintf(Name, Size, "%s", Prop.name);
                        });
}

CUresult cuDeviceGetUuid(CUuuid *Uuid, CUdevice Device) {
  return withProperties(Device, Uuid,
                        [&](const cudaDeviceProp &Prop) { *Uuid = Prop.uuid; });
}

CUresult cuDeviceGetAttribute(int *Value, CUdevice_attribute Attribute,
                              CUdevice Device) {
  return forward([&] {
    return cudaDeviceGetAttribute(Value, cudaDeviceAttr(Attribute), Device);
  });
}

CUresult cuDeviceComputeCapability(int *Major, int *Minor, CUdevice Device) {
  return withProperties(Device, Major && Minor,
                        [&](const cudaDeviceProp &Prop) {
                          *Major = Prop.major;
                          *Minor = Prop.minor;
                        });
}

CUresult cuDeviceTotalMem(size_t *Bytes, CUdevice Device) {
  return withProperties(Device, Bytes, [&](const cudaDeviceProp &Prop) {
    *Bytes = Prop.totalGlobalMem;
  });
}

CUresult cuCtxGetDevice(CUdevice *Device) {
  return forward([&] { return cudaGetDevice(Device); });
}

CUresult cuCtxSynchronize() { return forward(cudaDeviceSynchronize); }

CUresult cuMemGetInfo(size_t *Free, size_t *Total) {
  return forward([&] { return cudaMemGetInfo(Free, Total); });
}

CUresult cuMemGetAddressRange(CUdeviceptr *Base, size_t *Size,
                              CUdeviceptr Pointer) {
  void *Start = nullptr;
  size_t Bytes = 0;
  if (CUresult Failed = forward([&] {
        return cuclidGetAddressRange(&Start, &Bytes,
                                     reinterpret_cast<void *>(Pointer));
      }))
    return Failed == CUDA_ERROR_INVALID_VALUE ? CUDA_ERROR_NOT_FOUND : Failed;
  if (Base)
    *Base = CUdeviceptr(Start);
  if (Size)
    *Size = Bytes;
  return CUDA_SUCCESS;
}

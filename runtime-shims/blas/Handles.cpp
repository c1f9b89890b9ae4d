// cuBLAS's calls that compute nothing: handles, settings, copies and names.
#include "Call.h"

#include <cublasLt.h>

#include <cstdio>
#include <optional>
#include <utility>

using namespace cuclid;
using cuclid::blas::api;

struct cublasLtContext {};

namespace {

template <class Handle> cublasStatus_t createHandle(Handle **Result) {
  return api([&] {
    expect(Result, CUBLAS_STATUS_INVALID_VALUE);
    expect(hasRuntime(), CUBLAS_STATUS_NOT_INITIALIZED);
    *Result = new Handle;
  });
}

template <class Handle> cublasStatus_t destroyHandle(Handle *Unwanted) {
  if (!Unwanted)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  delete Unwanted;
  return CUBLAS_STATUS_SUCCESS;
}

template <class T>
cublasStatus_t set(cublasHandle_t Handle, T cublasContext::*Setting, T Value,
                   bool IsValid) {
  return api([&] {
    expect(Handle, CUBLAS_STATUS_NOT_INITIALIZED);
    expect(IsValid, CUBLAS_STATUS_INVALID_VALUE);
    Handle->*Setting = Value;
  });
}

template <class T>
cublasStatus_t get(cublasHandle_t Handle, T cublasContext::*Setting, T *Value) {
  return api([&] {
    expect(Handle, CUBLAS_STATUS_NOT_INITIALIZED);
    expect(Value, CUBLAS_STATUS_INVALID_VALUE);
    *Value = Handle->*Setting;
  });
}

/// With no stream, the copy is done on return.
cublasStatus_t copyMatrix(long Rows, long Columns, long Size, const void *From,
                          long FromStep, void *To, long ToStep,
                          std::optional<cudaStream_t> Stream) {
  return api([&] {
    expect(Rows >= 0 && Columns >= 0 && Size > 0 && FromStep > 0 && ToStep > 0,
           CUBLAS_STATUS_INVALID_VALUE);
    if (FromStep == Rows && ToStep == Rows)
      FromStep = ToStep = Rows *= std::exchange(Columns, 1);
    if (!Rows || !Columns)
      return;
    cudaError_t Status =
        Stream ? cudaMemcpy2DAsync(To, ToStep * Size, From, FromStep * Size,
                                   Rows * Size, Columns, cudaMemcpyDefault,
                                   *Stream)
               : cudaMemcpy2D(To, ToStep * Size, From, FromStep * Size,
                              Rows * Size, Columns, cudaMemcpyDefault);
    expect(Status == cudaSuccess, CUBLAS_STATUS_MAPPING_ERROR);
  });
}

struct StatusRow {
  cublasStatus_t Status;
  const char *Name, *Text;
};

StatusRow describe(cublasStatus_t Status) {
#define ROW(Name, Text)                                                        \
  {                                                                            \
    CUBLAS_STATUS_##Name, "CUBLAS_STATUS_" #Name, Text                         \
  }
  static constexpr StatusRow Rows[] = {
      ROW(SUCCESS, "success"),
      ROW(NOT_INITIALIZED, "the library was not initialized"),
      ROW(ALLOC_FAILED, "the resource allocation failed"),
      ROW(INVALID_VALUE,
          "an unsupported value or parameter was passed to the function"),
      ROW(ARCH_MISMATCH, "the function requires an architectural feature "
                         "absent from the device"),
      ROW(MAPPING_ERROR, "an access to GPU memory space failed"),
      ROW(EXECUTION_FAILED, "the function failed to launch on the GPU"),
      ROW(INTERNAL_ERROR, "an internal operation failed"),
      ROW(NOT_SUPPORTED, "the requested functionality is not supported"),
      ROW(LICENSE_ERROR, "the license check failed"),
  };
  for (const StatusRow &Row : Rows)
    if (Row.Status == Status)
      return Row;
  return {Status, "unrecognized status", "unrecognized status"};
}

} // namespace

cublasStatus_t cublasCreate_v2(cublasHandle_t *Result) {
  return createHandle(Result);
}
cublasStatus_t cublasDestroy_v2(cublasHandle_t Handle) {
  return destroyHandle(Handle);
}

cublasStatus_t cublasGetVersion_v2(cublasHandle_t, int *Version) {
  return api([&] {
    expect(Version, CUBLAS_STATUS_INVALID_VALUE);
    *Version = CUBLAS_VERSION;
  });
}

cublasStatus_t cublasGetProperty(libraryPropertyType Part, int *Value) {
  return api([&] {
    getVersionPart(Part, Value,
                   {CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH},
                   CUBLAS_STATUS_INVALID_VALUE);
  });
}

size_t cublasGetCudartVersion() { return CUDART_VERSION; }
const char *cublasGetStatusName(cublasStatus_t Status) {
  return describe(Status).Name;
}
const char *cublasGetStatusString(cublasStatus_t Status) {
  return describe(Status).Text;
}

void cublasXerbla(const char *Routine, int Parameter) {
  std::printf(" ** On entry to %s parameter number %d had an illegal value\n",
              Routine, Parameter);
}

#define SETTING(Name, Suffix, Type, IsValid)                                   \
  cublasStatus_t cublasSet##Name##Suffix(cublasHandle_t Handle, Type Value) {  \
    return set(Handle, &cublasContext::Name, Value, IsValid);                  \
  }                                                                            \
  cublasStatus_t cublasGet##Name##Suffix(cublasHandle_t Handle, Type *Value) { \
    return get(Handle, &cublasContext::Name, Value);                           \
  }
SETTING(Stream, _v2, cudaStream_t, true)
SETTING(PointerMode, _v2, cublasPointerMode_t, unsigned(Value) <= 1)
SETTING(AtomicsMode, , cublasAtomicsMode_t, unsigned(Value) <= 1)
SETTING(MathMode, , cublasMath_t, true)
SETTING(SmCountTarget, , int, Value >= 0)

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t Handle, void *, size_t) {
  return Handle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

// A vector is a matrix of one row.
#define COPIES_IN(Way, Suffix, I, Stream, ...)                                 \
  cublasStatus_t cublas##Way##Vector##Suffix(I N, I Size, const void *From,    \
                                             I FromStep, void *To,             \
                                             I ToStep __VA_ARGS__) {           \
    return copyMatrix(1, N, Size, From, FromStep, To, ToStep, Stream);         \
  }                                                                            \
  cublasStatus_t cublas##Way##Matrix##Suffix(I Rows, I Columns, I Size,        \
                                             const void *From, I FromStep,     \
                                             void *To, I ToStep __VA_ARGS__) { \
    return copyMatrix(Rows, Columns, Size, From, FromStep, To, ToStep,         \
                      Stream);                                                 \
  }
#define COPIES(Way, Wide, I)                                                   \
  COPIES_IN(Way, Wide, I, std::nullopt, )                                      \
  COPIES_IN(Way, Async##Wide, I, Stream, , cudaStream_t Stream)
COPIES(Set, , int)
COPIES(Get, , int)
COPIES(Set, _64, int64_t)
COPIES(Get, _64, int64_t)

cublasStatus_t cublasLtCreate(cublasLtHandle_t *Result) {
  return createHandle(Result);
}
cublasStatus_t cublasLtDestroy(cublasLtHandle_t Handle) {
  return destroyHandle(Handle);
}
size_t cublasLtGetVersion() { return CUBLAS_VERSION; }
size_t cublasLtGetCudartVersion() { return cublasGetCudartVersion(); }
cublasStatus_t cublasLtGetProperty(libraryPropertyType Part, int *Value) {
  return cublasGetProperty(Part, Value);
}
const char *cublasLtGetStatusName(cublasStatus_t Status) {
  return cublasGetStatusName(Status);
}
const char *cublasLtGetStatusString(cublasStatus_t Status) {
  return cublasGetStatusString(Status);
}

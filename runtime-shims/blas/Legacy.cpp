// The state behind cublas.h.
#include "Call.h"

#include <cublas.h>

#include <atomic>

namespace {

cublasContext OnlyHandle;
std::atomic<cublasStatus_t> LastStatus = CUBLAS_STATUS_SUCCESS;

} // namespace

cublasHandle_t cuclidBlasHandle() { return &OnlyHandle; }

void cuclidBlasNote(cublasStatus_t Status) { LastStatus = Status; }

int cuclidBlasChoice(const char *Capitals, char Letter) {
  std::string_view All = Capitals;
  return std::min(All.find(std::toupper(static_cast<unsigned char>(Letter))),
                  All.size());
}

cublasStatus_t cublasInit() {
  return cuclid::hasRuntime() ? CUBLAS_STATUS_SUCCESS
                              : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasShutdown() { return cublasSetKernelStream(nullptr); }

cublasStatus_t cublasGetError() {
  return LastStatus.exchange(CUBLAS_STATUS_SUCCESS);
}

cublasStatus_t cublasGetVersion(int *Version) {
  return cublasGetVersion_v2(&OnlyHandle, Version);
}

cublasStatus_t cublasAlloc(int Count, int Size, void **Memory) {
  if (Count <= 0 || Size <= 0)
    return CUBLAS_STATUS_INVALID_VALUE;
  return cudaMalloc(Memory, size_t(Count) * Size) ? CUBLAS_STATUS_ALLOC_FAILED
                                                  : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasFree(void *Memory) {
  return cudaFree(Memory) ? CUBLAS_STATUS_INTERNAL_ERROR
                          : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetKernelStream(cudaStream_t Stream) {
  return cublasSetStream_v2(&OnlyHandle, Stream);
}

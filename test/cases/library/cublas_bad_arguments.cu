// A bad argument changes nothing, returns cuBLAS's status, and is named by its number on stdout.
// FLAGS: -lcublas
#include "blas_pool.h"

int main() {
  setUp();
  const cublasOperation_t badOp = cublasOperation_t(7);
  const cublasFillMode_t full = CUBLAS_FILL_MODE_FULL;
  Real **list = nullptr, host[8] = {};
  int info = 0;
  SHOW(S(gemm)(nullptr, N, N, 4, 4, 4, &two, a, 4, b, 4, &two, c, 4));
  SHOW(S(gemm)(h, N, badOp, 4, 4, 4, &two, a, 4, b, 4, &two, c, 4));
  SHOW(S(gemm)(h, N, N, 4, 4, -1, &two, a, 3, b, 4, &two, c, 4));
  SHOW(S(gemm)(h, T, N, 4, 4, 5, &two, a, 4, b, 4, &two, c, 3));
  SHOW(S(gemm)(h, N, N, 0, 0, 0, &two, a, 1, b, 1, &two, c, 0));
  SHOW(S(gemm)(h, N, N, 4, 4, 4, nullptr, a, 4, b, 4, &two, c, 4));
  SHOW(S(gemm_64)(h, N, N, 4, 4, 4, &two, a, 4, b, 3, &two, c, 4));
  SHOW(S(gemmBatched)(h, N, N, 4, 4, 4, &two, list, 4, list, 3, &two, list, 4, 1));
  SHOW(S(gemmBatched)(h, N, N, 4, 4, 4, &two, list, 4, list, 4, &two, list, 4, -1));
  SHOW(S(gemmStridedBatched)(h, N, N, 4, 4, 4, &two, a, 4, 16, b, 4, 16, &two, c, 3, 16, 2));
  SHOW(S(gemmStridedBatched)(h, N, N, 4, 4, 4, &two, a, 4, 16, b, 4, 16, &two, c, 4, 16, -2));
  const cudaDataType f32 = CUDA_R_32F;
  SHOW(cublasGemmEx(h, N, N, 4, 4, 4, &two, a, f32, 4, b, f32, 3, &two, c, f32, 4, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  SHOW(cublasGemmEx(h, N, N, 4, 4, 4, &two, a, f32, 4, b, f32, 4, &two, c, f32, 4, CUBLAS_COMPUTE_64F, CUBLAS_GEMM_DEFAULT));
  SHOW(cublasGemmStridedBatchedEx(h, N, N, 4, 4, 4, &two, a, f32, 4, 0, b, f32, 3, 0, &two, c, f32, 4, 0, 1, CUBLAS_COMPUTE_32F,
                                  CUBLAS_GEMM_DEFAULT));
  SHOW(S(gemv)(h, T, 4, 5, &two, a, 3, b, 1, &two, c, 1));
  SHOW(S(gemvBatched)(h, N, 4, 5, &two, list, 4, list, 0, &two, list, 1, 1));
  SHOW(S(gbmv)(h, N, 4, 5, 1, 2, &two, a, 3, b, 1, &two, c, 1));
  SHOW(S(symv)(h, full, 4, &two, a, 4, b, 1, &two, c, 1));
  SHOW(C(hbmv)(h, LOWER, 4, -1, &ctwo, ca, 4, cb, 1, &ctwo, cc, 1));
  SHOW(S(trsv)(h, LOWER, N, cublasDiagType_t(2), 4, a, 4, b, 1));
  SHOW(S(tpmv)(h, LOWER, N, UNIT, 4, a, b, 0));
  SHOW(S(ger)(h, 4, 5, &two, a, 1, b, 1, c, 3));
  SHOW(S(syr2)(h, LOWER, 4, &two, a, 1, b, 0, c, 4));
  SHOW(S(syr2k)(h, LOWER, N, 4, 4, &two, a, 4, b, 3, &two, c, 4));
  SHOW(S(symm)(h, RIGHT, LOWER, 4, 5, &two, a, 4, b, 4, &two, c, 4));
  SHOW(S(trmm)(h, LEFT, LOWER, N, UNIT, 4, 5, &two, a, 4, b, 4, c, 3));
  SHOW(S(trsm)(h, cublasSideMode_t(2), LOWER, N, UNIT, 4, 5, &two, a, 4, b, 4));
  SHOW(S(trsmBatched)(h, LEFT, LOWER, N, UNIT, 4, 5, &two, list, 4, list, 3, 1));
  SHOW(S(geam)(h, N, N, 4, 5, &two, a, 4, &two, b, 3, c, 4));
  SHOW(S(geam)(h, T, N, 4, 4, &two, c, 4, &two, b, 4, c, 4));
  SHOW(S(dgmm)(h, LEFT, 4, 5, a, 3, b, 1, c, 4));
  SHOW(S(tpttr)(h, LOWER, 4, a, c, 3));
  SHOW(S(getrfBatched)(h, 4, list, 3, nullptr, &info, 1));
  SHOW(S(getrsBatched)(h, N, 4, 1, list, 4, nullptr, list, 3, &info, 1));
  printf("info %d\n", info);
  SHOW(S(matinvBatched)(h, 33, list, 33, list, 33, &info, 1));
  SHOW(S(dot)(h, 4, a, 1, b, 1, nullptr));

  SHOW(cublasSetVector(4, sizeof(Real), host, 0, a, 1));
  SHOW(cublasSetMatrix(2, 3, sizeof(Real), host, 2, a, 5));
  SHOW(cublasSetPointerMode(h, cublasPointerMode_t(2)));
  SHOW(cublasSetMathMode(h, cublasMath_t(7)));
  SHOW(cublasSetWorkspace(h, a, 1024));
  SHOW(cublasSetStream(nullptr, nullptr));
  for (int status : {0, 1, 2, 3, 7, 8, 11, 13, 14, 15, 16})
    printf("%s: %s\n", cublasGetStatusName(cublasStatus_t(status)), cublasGetStatusString(cublasStatus_t(status)));
}

// Level 3 on every side, triangle and transposition, and cuBLAS's own matrix routines.
// FLAGS: -lcublas
#include "blas_pool.h"

int main() {
  setUp();
  SHOW_ALL(C(gemm)(h, op, cublasOperation_t(uplo + side), 13, 9, 11, &ctwo, ca, 15, cb, 14, &cminus, cc, 16));
  SHOW(C(gemm3m)(h, N, H, 13, 9, 11, &ctwo, ca, 15, cb, 14, &czero, cnans, 16));
  SHOW(S(gemm)(h, N, N, 13, 9, 11, &zero, nans, 15, nans, 14, &two, c, 16));
  SHOW(S(gemm)(h, N, N, 13, 9, 0, &two, nullptr, 15, nullptr, 14, &zero, nans, 16));
  SHOW(S(gemm_64)(h, T, N, 1, 9, 11, &two, a, 15, b, 14, &minus, c, 1));

  SHOW_ALL(S(symm)(h, side, uplo, 13, 9, &two, a, 15, b, 14, &zero, nans, 16));
  SHOW_ALL(C(hemm)(h, side, uplo, 13, 9, &ctwo, ca, 15, cb, 14, &cminus, cc, 16));
  SHOW_ALL(S(syrk)(h, uplo, op, 13, 9, &two, a, 15, &zero, nans, 16));
  SHOW_ALL(S(syrk)(h, uplo, op, 13, 0, &two, a, 15, &minus, c, 16));
  SHOW_ALL(C(herk)(h, uplo, op, 13, 9, &two, ca, 15, &minus, cc, 16));
  SHOW_ALL(C(syr2k)(h, uplo, op, 13, 9, &ctwo, ca, 15, cb, 14, &cminus, cc, 16));
  SHOW_ALL(C(her2k)(h, uplo, op, 13, 9, &ctwo, ca, 15, cb, 14, &minus, cc, 16));
  SHOW_ALL(S(syrkx)(h, uplo, op, 13, 9, &two, a, 15, b, 14, &zero, nans, 16));
  SHOW_ALL(C(herkx)(h, uplo, op, 13, 9, &ctwo, ca, 15, cb, 14, &minus, cc, 16));

  SHOW_ALL(C(trmm)(h, side, uplo, op, diag, 13, 9, &ctwo, ca, 15, cb, 14, cnans, 16));
  SHOW_ALL(S(trmm)(h, side, uplo, op, diag, 13, 9, &two, a, 15, b, 14, b, 14));
  SHOW_ALL(C(trsm)(h, side, uplo, op, diag, 20, 18, &ctwo, cunits, 21, cb, 22));
  SHOW(C(trsm)(h, LEFT, LOWER, N, NON_UNIT, 20, 18, &czero, cunits, 21, cb, 22));

  SHOW_ALL(C(geam)(h, op, cublasOperation_t(uplo + side), 13, 9, &ctwo, ca, 15, &cminus, cb, 14, cc, 16));
  SHOW(S(geam)(h, T, N, 13, 9, &two, a, 15, &zero, nullptr, 14, c, 16));
  SHOW(S(geam)(h, N, T, 13, 9, &two, c, 16, &minus, b, 14, c, 16));
  SHOW_ALL(C(dgmm)(h, side, 13, 9, ca, 15, cb, diag ? 2 : -1, cc, 16));
  SHOW_ALL(S(tpttr)(h, uplo, 13, a, c, 16));
  SHOW_ALL(C(trttp)(h, uplo, 13, ca, 15, cc));

  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  SHOW(S(gemm)(h, N, T, 13, 9, 11, units, a, 15, b, 14, units + 1, c, 16));
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);

  // A captured call keeps the scalars that it was given, and runs with the graph.
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamCreate(&stream);
  cublasSetStream(h, stream);
  Real alpha = 2;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cublasStatus_t captured = S(gemm)(h, N, N, 13, 9, 11, &alpha, a, 15, b, 14, &alpha, c, 16);
  cudaStreamEndCapture(stream, &graph);
  alpha = 5;
  show("captured", captured);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphLaunch(exec, stream);
  cudaGraphLaunch(exec, stream);
  show("launched twice", cublasDestroy(h));
}

// Batches through pointer arrays and strides, LU factors and what is solved with them, and GemmEx's types.
// FLAGS: -lcublas -lcublasLt
#include "blas_pool.h"

#include <cublasLt.h>

const int BATCH = 3;

template <class Element> Element *toDevice(const std::vector<Element> &values) {
  Element *copy;
  cudaMalloc(&copy, values.size() * sizeof(Element));
  cudaMemcpy(copy, values.data(), values.size() * sizeof(Element), cudaMemcpyDefault);
  return copy;
}

template <class Element> std::vector<Element> toHost(const Element *values, size_t count) {
  std::vector<Element> copy(count);
  cudaMemcpy(copy.data(), values, count * sizeof(Element), cudaMemcpyDefault);
  return copy;
}

template <class Element> Element **scattered(Element *part) { return toDevice<Element *>({part + 601, part, part + 300}); }

static void batches() {
  SHOW_ALL(S(gemmBatched)(h, op, uplo ? T : N, 13, 9, 11, &two, scattered(a), 15, scattered(b), 14, &minus, scattered(c), 16, BATCH));
  SHOW(S(gemmBatched)(h, N, N, 13, 9, 11, &two, scattered(a), 15, scattered(b), 14, &zero, scattered(nans), 16, BATCH));
  SHOW(S(gemmStridedBatched)(h, N, N, 13, 9, 11, &zero, a, 15, 200, b, 14, 0, &two, c, 16, 150, BATCH));
  SHOW(S(gemmStridedBatched)(h, N, N, 13, 9, 11, &two, a, 15, 200, b, 14, 0, &two, c, 16, 150, 0));
  SHOW_ALL(C(gemvBatched)(h, op, 13, 9, &ctwo, scattered(ca), 15, scattered(cb), 2, &cminus, scattered(cc), 1, BATCH));
  SHOW(S(gemvStridedBatched)(h, T, 13, 9, &two, a, 15, 200, b, 1, 0, &zero, nans, 2, 30, BATCH));
  SHOW_ALL(C(trsmBatched)(h, side, uplo, op, diag, 13, 9, &ctwo, scattered(cunits), 15, scattered(cb), 14, BATCH));
}

template <class Element> void print(const char *label, const std::vector<Element> &values, const char *format) {
  printf("%s:", label);
  for (Element value : values) printf(format, value);
  puts("");
}

static void printRounded(const char *label, const Real *values, int count) {
  std::vector<Real> copy = toHost(values, count);
  for (Real &value : copy) value = rint(value * 100 + 0.0137) / 100 + 0;
  print(label, copy, " %.2f");
}

static void factors() {
  const int n = 5, ld = 6;
  std::vector<Real> values(2 * PART);
  for (size_t i = 0; i < values.size(); i++) values[i] = int(hash32(i) % 1999) / Real(100) - 10;
  // The third matrix is singular.
  for (int i = 0; i < n; i++) values[300 + 2 * ld + i] = 0;
  Real *m = toDevice(values);
  int *pivots = toDevice(std::vector<int>(BATCH * n)), *infos = toDevice(std::vector<int>(BATCH, 9)), info = 9;

  printf("getrf %d\n", S(getrfBatched)(h, n, scattered(m), ld, pivots, infos, BATCH));
  print("pivots", toHost(pivots, 2 * n + 3), " %d");
  print("infos", toHost(infos, BATCH), " %d");
  printRounded("factors", m, n * ld);
  for (cublasOperation_t op : {N, T}) {
    int status = S(getrsBatched)(h, op, n, 2, scattered(m), ld, pivots, scattered(b), 7, &info, 2);
    printf("getrs %d %d\n", status, info);
    printRounded("solution", b, 14);
    reset();
  }
  printf("getri %d\n", S(getriBatched)(h, n, scattered(m), ld, pivots, scattered(c), ld, infos, BATCH));
  print("infos", toHost(infos, BATCH), " %d");
  printRounded("inverse", c, n * ld);
  m = toDevice(values);
  printf("matinv %d\n", S(matinvBatched)(h, n, scattered(m), ld, scattered(b), ld, infos, 2));
  printRounded("inverse", b, n * ld);
  printf("unpivoted %d\n", S(getrfBatched)(h, 3, scattered(m), ld, nullptr, infos, 2));
  printRounded("factors", m, 3 * ld);
  reset();

  Complex *z = (Complex *)toDevice(values);
  printf("complex getrf %d\n", C(getrfBatched)(h, 12, scattered(z), 12, pivots, infos, 1));
  print("pivots", toHost(pivots, 12), " %d");
  C(getrsBatched)(h, H, 12, 1, scattered(z), 12, pivots, scattered(cb), 12, &info, 1);
  printRounded("solution", (Real *)(cb + 601), 24);
  reset();
}

template <class In, class Out, class Scalar, class Compute>
void gemmEx(const char *name, cudaDataType in, cudaDataType out, Compute compute) {
  std::vector<In> inputs(1024);
  for (int i = 0; i < 1024; i++) inputs[i] = In(float(int(hash32(i) % 7) - 3));
  In *x = toDevice(inputs);
  Out *y = toDevice(std::vector<Out>(256, Out(1.f)));
  Scalar alpha(2.f), beta(-1.f);
  int status = cublasGemmEx(h, T, N, 8, 6, 12, &alpha, x, in, 12, x + 512, in, 16, &beta, y, out, 8, compute, CUBLAS_GEMM_DEFAULT);
  int batched = cublasGemmStridedBatchedEx(h, T, N, 8, 6, 12, &alpha, x, in, 12, 96, x + 512, in, 16, 0, &beta, y + 64, out, 8,
                                           64, 3, compute, CUBLAS_GEMM_DEFAULT_TENSOR_OP);
  unsigned sum = 17;
  for (Out value : toHost(y, 256)) sum = sum * 1000003u + int(float(value));
  printf("%s: %d %d %08x\n", name, status, batched, sum);
}

static void types() {
  gemmEx<__half, __half, __half>("half", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
  gemmEx<__half, __half, float>("half, in float", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F);
  gemmEx<__half, float, float>("half to float", CUDA_R_16F, CUDA_R_32F, CUDA_R_32F);
  gemmEx<__nv_bfloat16, __nv_bfloat16, float>("bfloat16", CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
  gemmEx<float, float, float>("TF32", CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32);
  gemmEx<signed char, int, int>("int8", CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
  gemmEx<signed char, float, float>("int8 to float", CUDA_R_8I, CUDA_R_32F, CUBLAS_COMPUTE_32F);
  gemmEx<float, __half, float>("float to half", CUDA_R_32F, CUDA_R_16F, CUBLAS_COMPUTE_32F);

  __half one(1.f), *ones = toDevice(std::vector<__half>(48, one));
  int status = cublasHgemm(h, N, N, 4, 4, 4, &one, ones, 4, ones + 16, 4, &one, ones + 32, 4);
  printf("Hgemm: %d %g\n", status, float(toHost(ones + 47, 1)[0]));
}

int main() {
  setUp();
  batches();
  factors();
  types();
  cublasLtHandle_t light;
  int created = cublasLtCreate(&light);
  printf("cublasLt: %d %d\n", created, cublasLtDestroy(light));
}

// Sizes at which the routines work in tiles and blocks, both ragged and whole.
// FLAGS: -lcublas -O2
#define PART 700000
#include "blas_pool.h"

int main() {
  setUp();
  SHOW(S(gemm)(h, N, N, 801, 790, 770, &two, a, 803, b, 771, &minus, c, 802));
  SHOW(S(gemm)(h, T, T, 801, 790, 770, &two, a, 803, b, 790, &zero, nans, 802));
  SHOW(S(gemm)(h, N, T, 768, 768, 768, &two, pool, 768, b, 768, &minus, c, 768));
  SHOW(S(syrk)(h, UPPER, T, 301, 290, &two, a, 303, &minus, c, 302));
  SHOW(S(symm)(h, RIGHT, LOWER, 301, 290, &two, a, 303, b, 301, &minus, c, 302));
  for (cublasOperation_t op : {N, T}) {
    SHOW(S(gemv)(h, op, 512, 768, &two, pool, 512, b, 2, &minus, c, 3));
    SHOW(S(gemv)(h, op, 801, 790, &two, a, 803, b, 1, &zero, nans, 1));
  }
  SHOW(S(ger)(h, 801, 790, &two, a, 2, b, 1, c, 803));
  SHOW(S(axpy)(h, 1 << 19, &two, pool, 1, c, 1));
  SHOW(S(scal)(h, 1 << 19, &two, pool, 1));
  Real dot;
  S(dot)(h, 600001, a, 1, b, 1, &dot);
  printf("dot %.0f\n", dot);

  // Only odd rows and even columns meet off the diagonal, so solutions stay small.
  const int n = 203;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      if (i != j && (i % 2 == 0 || j % 2 == 1))
        for (int part = 0; part < 2; part++) initial[(Real *)(cunits + i + j * n) - pool + part] = 0;
  reset();
  for (cublasFillMode_t uplo : {LOWER, UPPER})
    for (cublasOperation_t op : {N, H}) {
      SHOW(C(trsv)(h, uplo, op, NON_UNIT, n, cunits, n, cb, 1));
      SHOW(C(trsm)(h, LEFT, uplo, op, NON_UNIT, n, 70, &ctwo, cunits, n, cb, n + 1));
      SHOW(C(trsm)(h, RIGHT, uplo, op, UNIT, 70, n, &ctwo, cunits, n, cb, 71));
    }
}

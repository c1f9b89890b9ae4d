// Level 2 in every storage, triangle and transposition. What a routine need not read may be NaN.
// FLAGS: -lcublas
#include "blas_pool.h"

int main() {
  setUp();
  SHOW_ALL(S(gemv)(h, op, 13, 9, &two, a, 15, b, -2, &minus, c, 3));
  SHOW_ALL(C(gemv)(h, op, 13, 9, &ctwo, ca, 15, cb, 1, &czero, cnans, -1));
  SHOW(S(gemv)(h, N, 13, 9, &zero, nans, 15, nans, 1, &two, c, 1));
  SHOW(S(gemv)(h, N, 13, 9, &two, a, 15, b, 0, &two, c, 1));
  SHOW(S(gemv)(h, N, 13, 0, &two, a, 15, b, 1, &two, c, 1));
  SHOW_ALL(C(gbmv)(h, op, 13, 9, 2, 3, &ctwo, ca, 7, cb, 2, &cminus, cc, 1));
  SHOW_ALL(S(gbmv)(h, op, 9, 13, 0, 0, &two, a, 1, b, 1, &zero, nans, 1));

  SHOW_ALL(S(symv)(h, uplo, 13, &two, a, 15, b, 2, &minus, c, -1));
  SHOW_ALL(C(symv)(h, uplo, 13, &ctwo, ca, 15, cb, 2, &czero, cnans, 1));
  SHOW_ALL(C(hemv)(h, uplo, 13, &ctwo, ca, 15, cb, 2, &cminus, cc, 1));
  SHOW_ALL(S(sbmv)(h, uplo, 13, 3, &two, a, 5, b, 2, &minus, c, 1));
  SHOW_ALL(C(hbmv)(h, uplo, 13, 3, &ctwo, ca, 5, cb, 2, &cminus, cc, 1));
  SHOW_ALL(S(spmv)(h, uplo, 13, &two, a, b, 2, &minus, c, 1));
  SHOW_ALL(C(hpmv)(h, uplo, 13, &ctwo, ca, cb, -1, &cminus, cc, 1));

  SHOW_ALL(C(trmv)(h, uplo, op, diag, 13, ca, 15, cb, -2));
  SHOW_ALL(S(tbmv)(h, uplo, op, diag, 13, 3, a, 5, b, 2));
  SHOW_ALL(C(tpmv)(h, uplo, op, diag, 13, ca, cb, 1));
  SHOW_ALL(C(trsv)(h, uplo, op, diag, 20, cunits, 21, cb, 2));
  SHOW_ALL(C(tbsv)(h, uplo, op, diag, 13, 3, cunits, 5, cb, -1));
  SHOW_ALL(S(tpsv)(h, uplo, op, diag, 13, units, b, 2));

  SHOW(S(ger)(h, 13, 9, &two, a, 2, b, -1, c, 15));
  SHOW(C(geru)(h, 13, 9, &ctwo, ca, 2, cb, 1, cc, 15));
  SHOW(C(gerc)(h, 13, 9, &ctwo, ca, 2, cb, 1, cc, 15));
  SHOW_ALL(C(syr)(h, uplo, 13, &ctwo, ca, 2, cc, 15));
  SHOW_ALL(C(her)(h, uplo, 13, &two, ca, -2, cc, 15));
  SHOW_ALL(S(spr)(h, uplo, 13, &two, a, 2, c));
  SHOW_ALL(C(hpr)(h, uplo, 13, &two, ca, 2, cc));
  SHOW_ALL(S(syr2)(h, uplo, 13, &two, a, 2, b, 1, c, 15));
  SHOW_ALL(C(her2)(h, uplo, 13, &ctwo, ca, 2, cb, 1, cc, 15));
  SHOW_ALL(S(spr2)(h, uplo, 13, &two, a, 2, b, -1, c));
  SHOW_ALL(C(hpr2)(h, uplo, 13, &ctwo, ca, 2, cb, 1, cc));
}

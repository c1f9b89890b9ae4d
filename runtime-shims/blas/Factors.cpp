// LU factors of batches of small matrices, and what is solved with them.
#include "Call.h"

namespace cuclid::blas {
namespace {

/// \p Each integers for each matrix of \p A, or none if the pointer is null.
Matrix integers(Data Pointer, long Each, const Matrix &A) {
  return Matrix::dense(Place::at(Pointer.Address), CUDA_R_32I,
                       Pointer.Address ? Each : 0, 1, A.As.batches);
}

void factor(Engine &On, const Matrix &A, const Matrix &Pivots) {
  for (long K = 0, N = A.rows(); K < N; ++K) {
    On.launch("choose_pivot", A.As.batches, A, K, Pivots);
    if (long Rest = N - K - 1)
      On.launch("eliminate", Rest * Rest * A.As.batches, A, K);
  }
}

void findSingular(Engine &On, const Matrix &Factors, Data Infos) {
  if (Infos.Address)
    On.launch("find_singular", Factors.As.batches, Factors,
              integers(Infos, 1, Factors));
}

/// Solves with P' L U, or with its transpose if \p Factors is transposed.
void solve(Engine &On, const Matrix &Factors, const Matrix &Pivots,
           const Matrix &B) {
  long Columns = B.size() / B.rows();
  bool IsTransposed = Factors.has(TRANSPOSED);
  Matrix L = Factors.triangle(false).flipped(UNIT_DIAGONAL),
         U = Factors.triangle(true);
  if (!IsTransposed)
    On.launch("permute", Columns, Pivots, 0, B);
  On.launch("solve", Columns, Number(1), IsTransposed ? U : L, B);
  On.launch("solve", Columns, Number(1), IsTransposed ? L : U, B);
  if (IsTransposed)
    On.launch("permute", Columns, Pivots, 1, B);
}

void invert(Engine &On, const Matrix &Factors, const Matrix &Pivots,
            const Matrix &Out, Data Infos) {
  Matrix Identity = Out.band(0, 0).flipped(UNIT_DIAGONAL);
  On.copy(Identity, Out);
  solve(On, Factors, Pivots, Out);
  findSingular(On, Factors, Infos);
}

void getrf(Call &C, Int N, Data A, Int Lda, Data Pivots, Data Infos,
           Int Count) {
  Matrix Square = C.batch(C.matrix(A, N, N, Lda), Count);
  C.run(Square, [=](Engine &On) {
    factor(On, Square, integers(Pivots, N, Square));
    findSingular(On, Square, Infos);
  });
}

void getrs(Call &C, Int Op, Int N, Int Columns, Data A, Int Lda, Data Pivots,
           Data B, Int Ldb, Data Info, Int Count) {
  expect(Info.Address, CUBLAS_STATUS_INVALID_VALUE);
  Matrix Factors = C.batch(C.matrix(Op, A, N, N, Lda), Count);
  Matrix Out = C.batch(C.matrix(B, N, Columns, Ldb), Count);
  *static_cast<int *>(const_cast<void *>(Info.Address)) = -C.firstBad();
  C.run(Out, [=](Engine &On) {
    solve(On, Factors, integers(Pivots, N, Factors), Out);
  });
}

void getri(Call &C, Int N, Data A, Int Lda, Data Pivots, Data Inverse, Int Ldc,
           Data Infos, Int Count) {
  Matrix Factors = C.batch(C.matrix(A, N, N, Lda), Count);
  Matrix Out = C.batch(C.matrix(Inverse, N, N, Ldc), Count);
  C.run(Out, [=](Engine &On) {
    invert(On, Factors, integers(Pivots, N, Factors), Out, Infos);
  });
}

void matinv(Call &C, Int N, Data A, Int Lda, Data Inverse, Int Ldc, Data Infos,
            Int Count) {
  constexpr long LargestSide = 32;
  expect(N <= LargestSide, CUBLAS_STATUS_INVALID_VALUE);
  Matrix Square = C.batch(C.matrix(A, N, N, Lda), Count);
  Matrix Out = C.batch(C.matrix(Inverse, N, N, Ldc), Count);
  C.run(Out, [=](Engine &On) {
    Matrix Factors = On.copyOf(Square);
    Matrix Pivots = Matrix::dense(On.Turn.scratch(N * Count * sizeof(int)),
                                  CUDA_R_32I, N, 1, Count);
    factor(On, Factors, Pivots);
    invert(On, Factors, Pivots, Out, Infos);
  });
}

} // namespace
} // namespace cuclid::blas

__CUCLID_BLAS_LU(ENTRY, int)

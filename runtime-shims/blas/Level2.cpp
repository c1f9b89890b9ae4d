// The matrix-vector routines. CLBlast does those of one dense matrix. It has
// only some of the others, so one kernel for each operation serves all their
// layouts.
#include "CLBlast.h"
#include "Call.h"

namespace cuclid::blas {
namespace {

/// Y = Alpha A X + Beta Y
void accumulate(Call &C, Data Alpha, const Matrix &A, const Matrix &X,
                Data Beta, const Matrix &Y) {
  C.run(A, [=, Added = C.scalar(Alpha), Kept = C.scalar(Beta)](Engine &On) {
    Number Factor = Added.get(On), Old = Kept.get(On);
    if (Factor == 0.)
      On.scale(Old, Y);
    else if (A.isWhole() && A.As.batches == 1)
      multiplyVector(On, Factor, A, X, Old, Y);
    else
      On.launch("multiply_vector", Y.size(), Factor, A, X, Old, Y);
  });
}

void accumulate(Call &C, Data Alpha, const Matrix &A, Data X, Int IncX,
                Data Beta, Data Y, Int IncY) {
  accumulate(C, Alpha, A, C.vector(X, A.columns(), IncX), Beta,
             C.vector(Y, A.rows(), IncY));
}

void gemvStrided(Call &C, Int Op, Int M, Int N, Data Alpha, Data A, Int Lda,
                 Int StrideA, Data X, Int IncX, Int StrideX, Data Beta, Data Y,
                 Int IncY, Int StrideY, Int Count) {
  // Unlike the BLAS, cuBLAS takes these as empty.
  if (M < 0 || N < 0)
    return;
  Matrix Left = C.applied(Op, C.matrix(A, M, N, Lda));
  accumulate(C, Alpha, C.batch(Left, Count, StrideA),
             C.batch(C.vector(X, Left.columns(), IncX, true), Count, StrideX),
             Beta,
             C.batch(C.vector(Y, Left.rows(), IncY, true), Count, StrideY));
}

void gemv(Call &C, Int Op, Int M, Int N, Data Alpha, Data A, Int Lda, Data X,
          Int IncX, Data Beta, Data Y, Int IncY) {
  gemvStrided(C, Op, M, N, Alpha, A, Lda, {0}, X, IncX, {0}, Beta, Y, IncY, {0},
              {1});
}

void gemvBatched(Call &C, Int Op, Int M, Int N, Data Alpha, Data A, Int Lda,
                 Data X, Int IncX, Data Beta, Data Y, Int IncY, Int Count) {
  C.require(IncX != 0, IncX);
  C.require(IncY != 0, IncY);
  gemvStrided(C, Op, M, N, Alpha, A, Lda, {0}, X, IncX, {0}, Beta, Y, IncY, {0},
              Count);
}

void gbmv(Call &C, Int Op, Int M, Int N, Int Lower, Int Upper, Data Alpha,
          Data A, Int Lda, Data X, Int IncX, Data Beta, Data Y, Int IncY) {
  accumulate(C, Alpha, C.applied(Op, C.banded(A, M, N, Lower, Upper, Lda)), X,
             IncX, Beta, Y, IncY);
}

template <int Mirror>
void symv(Call &C, Int Fill, Int N, Data Alpha, Data A, Int Lda, Data X,
          Int IncX, Data Beta, Data Y, Int IncY) {
  accumulate(C, Alpha, C.triangle(Fill, A, N, Lda).flipped(Mirror), X, IncX,
             Beta, Y, IncY);
}

// A real matrix that is Hermitian is symmetric, so these two serve both kinds.

void sbmv(Call &C, Int Fill, Int N, Int K, Data Alpha, Data A, Int Lda, Data X,
          Int IncX, Data Beta, Data Y, Int IncY) {
  accumulate(C, Alpha, C.bandedTriangle(Fill, A, N, K, Lda).flipped(HERMITIAN),
             X, IncX, Beta, Y, IncY);
}

void spmv(Call &C, Int Fill, Int N, Data Alpha, Data A, Data X, Int IncX,
          Data Beta, Data Y, Int IncY) {
  accumulate(C, Alpha, C.packedTriangle(Fill, A, N).flipped(HERMITIAN), X, IncX,
             Beta, Y, IncY);
}

// Triangles

void multiplyTriangle(Engine &On, const Matrix &A, const Matrix &X) {
  On.launch("multiply_vector", X.size(), Number(1), A, On.copyOf(X), Number(0),
            X);
}

void solveTriangle(Engine &On, const Matrix &A, const Matrix &X) {
  bool IsDense = !A.As.curve && A.As.lower + A.As.upper == A.As.rows;
  if (IsDense)
    solveVector(On, A, X);
  else
    On.launch("solve", 1, Number(1), A, X);
}

using TriangleOperation = void(Engine &, const Matrix &, const Matrix &);

void apply(Call &C, TriangleOperation *Operation, const Matrix &Triangle,
           Int Op, Int Diagonal, Data X, Int IncX) {
  Matrix A = C.triangular(Op, Diagonal, Triangle);
  Matrix Vector = C.vector(X, A.rows(), IncX);
  C.run(Vector, [=](Engine &On) { Operation(On, A, Vector); });
}

template <TriangleOperation Operation>
void dense(Call &C, Int Fill, Int Op, Int Diagonal, Int N, Data A, Int Lda,
           Data X, Int IncX) {
  apply(C, Operation, C.triangle(Fill, A, N, Lda), Op, Diagonal, X, IncX);
}

template <TriangleOperation Operation>
void banded(Call &C, Int Fill, Int Op, Int Diagonal, Int N, Int K, Data A,
            Int Lda, Data X, Int IncX) {
  apply(C, Operation, C.bandedTriangle(Fill, A, N, K, Lda), Op, Diagonal, X,
        IncX);
}

template <TriangleOperation Operation>
void packed(Call &C, Int Fill, Int Op, Int Diagonal, Int N, Data A, Data X,
            Int IncX) {
  apply(C, Operation, C.packedTriangle(Fill, A, N), Op, Diagonal, X, IncX);
}

// Updates of rank one and two

template <bool Conjugates>
void ger(Call &C, Int M, Int N, Data Alpha, Data X, Int IncX, Data Y, Int IncY,
         Data A, Int Lda) {
  Matrix Column = C.vector(X, M, IncX), Row = C.vector(Y, N, IncY);
  Matrix Out = C.matrix(A, M, N, Lda);
  C.run(Out, [=, Factor = C.scalar(Alpha)](Engine &On) {
    if (Number Value = Factor.get(On); Value != 0.)
      addOuterProduct(On, Value, Column, Conjugates, Row, Out);
  });
}

void addProducts(Call &C, int Rank, Data Alpha, Data X, Int IncX, Data Y,
                 Int IncY, const Matrix &Out) {
  Matrix Column = C.vector(X, Out.rows(), IncX),
         Row = C.vector(Y, Out.rows(), IncY);
  C.run(Out, [=, Factor = C.scalar(Alpha)](Engine &On) {
    if (Number Value = Factor.get(On); Value != 0.)
      On.launch("add_products", Out.size(), Value, Column, Row, int(Rank == 2),
                Out);
  });
}

template <int Mirror>
void syr(Call &C, Int Fill, Int N, Data Alpha, Data X, Int IncX, Data A,
         Int Lda) {
  addProducts(C, 1, Alpha, X, IncX, X, IncX,
              C.triangle(Fill, A, N, Lda).flipped(Mirror));
}

template <int Mirror>
void syr2(Call &C, Int Fill, Int N, Data Alpha, Data X, Int IncX, Data Y,
          Int IncY, Data A, Int Lda) {
  addProducts(C, 2, Alpha, X, IncX, Y, IncY,
              C.triangle(Fill, A, N, Lda).flipped(Mirror));
}

void spr(Call &C, Int Fill, Int N, Data Alpha, Data X, Int IncX, Data A) {
  addProducts(C, 1, Alpha, X, IncX, X, IncX,
              C.packedTriangle(Fill, A, N).flipped(HERMITIAN));
}

void spr2(Call &C, Int Fill, Int N, Data Alpha, Data X, Int IncX, Data Y,
          Int IncY, Data A) {
  addProducts(C, 2, Alpha, X, IncX, Y, IncY,
              C.packedTriangle(Fill, A, N).flipped(HERMITIAN));
}

} // namespace
} // namespace cuclid::blas

ENTRIES(__CUCLID_BLAS2, __CUCLID_BLAS2_MORE)

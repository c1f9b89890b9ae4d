// The matrix-matrix routines. Most are a product of general matrices, once a
// symmetric or triangular operand has been written out in full.
#include "CLBlast.h"
#include "Call.h"

#include <algorithm>

namespace cuclid::blas {
namespace {

using Product = void(Engine &, Number Alpha, const Matrix &A, const Matrix &B,
                     Number Beta, const Matrix &Out);

/// Out = Alpha (the product of A and B) + Beta Out
void accumulate(Call &C, Data Alpha, const Matrix &A, const Matrix &B,
                const Scalar &Beta, const Matrix &Out,
                Product *Multiply = multiply) {
  C.run(Out, [=, Added = C.scalar(Alpha)](Engine &On) {
    Number Factor = Added.get(On), Old = Beta.get(On);
    if (Factor == 0. || !A.columns())
      On.scale(Old, Out);
    else
      Multiply(On, Factor, A, B, Old, Out);
  });
}

void products(Call &C, Int OpA, Int OpB, Int M, Int N, Int K, Data Alpha,
              Data A, Int Lda, Int StrideA, Data B, Int Ldb, Int StrideB,
              Data Beta, Data Out, Int Ldc, Int StrideC, Int Count) {
  accumulate(C, Alpha, C.batch(C.matrix(OpA, A, M, K, Lda), Count, StrideA),
             C.batch(C.matrix(OpB, B, K, N, Ldb), Count, StrideB),
             C.scalar(Beta), C.batch(C.matrix(Out, M, N, Ldc), Count, StrideC));
}

void gemmStrided(Call &C, Int OpA, Int OpB, Int M, Int N, Int K, Data Alpha,
                 Data A, Int Lda, Int StrideA, Data B, Int Ldb, Int StrideB,
                 Data Beta, Data Out, Int Ldc, Int StrideC, Int Count) {
  products(C, OpA, OpB, M, N, K, Alpha, A, Lda, StrideA, B, Ldb.numbered(10),
           StrideB, Beta, Out, Ldc.numbered(13), StrideC, Count.numbered(14));
}

void gemmBatched(Call &C, Int OpA, Int OpB, Int M, Int N, Int K, Data Alpha,
                 Data A, Int Lda, Data B, Int Ldb, Data Beta, Data Out, Int Ldc,
                 Int Count) {
  products(C, OpA, OpB, M, N, K, Alpha, A, Lda, {0}, B, Ldb, {0}, Beta, Out,
           Ldc, {0}, Count);
}

void gemm(Call &C, Int OpA, Int OpB, Int M, Int N, Int K, Data Alpha, Data A,
          Int Lda, Data B, Int Ldb, Data Beta, Data Out, Int Ldc) {
  gemmBatched(C, OpA, OpB, M, N, K, Alpha, A, Lda, B, Ldb, Beta, Out, Ldc, {1});
}

// Mixed types

/// The cudaDataType of a compute type, which may be given as one already.
long precisionOf(long Compute) {
  switch (Compute) {
  case CUBLAS_COMPUTE_16F:
  case CUBLAS_COMPUTE_16F_PEDANTIC:
    return CUDA_R_16F;
  case CUBLAS_COMPUTE_32F:
  case CUBLAS_COMPUTE_32F_PEDANTIC:
  case CUBLAS_COMPUTE_32F_FAST_16F:
  case CUBLAS_COMPUTE_32F_FAST_16BF:
  case CUBLAS_COMPUTE_32F_FAST_TF32:
  case CUBLAS_COMPUTE_32F_EMULATED_16BFX9:
  case CUDA_C_32F:
    return CUDA_R_32F;
  case CUBLAS_COMPUTE_64F:
  case CUBLAS_COMPUTE_64F_PEDANTIC:
  case CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT:
  case CUDA_C_64F:
    return CUDA_R_64F;
  case CUBLAS_COMPUTE_32I:
  case CUBLAS_COMPUTE_32I_PEDANTIC:
    return CUDA_R_32I;
  default:
    return Compute;
  }
}

/// The type of alpha and beta. Fails unless cuBLAS has such a product.
cudaDataType scalarType(long Compute, long A, long B, long Out) {
  static constexpr struct {
    cudaDataType Precision, Inputs, Output, Scalars;
  } Rows[] = {
      {CUDA_R_16F, CUDA_R_16F, CUDA_R_16F, CUDA_R_16F},
      {CUDA_R_32I, CUDA_R_8I, CUDA_R_32I, CUDA_R_32I},
      {CUDA_R_32F, CUDA_R_16BF, CUDA_R_16BF, CUDA_R_32F},
      {CUDA_R_32F, CUDA_R_16F, CUDA_R_16F, CUDA_R_32F},
      {CUDA_R_32F, CUDA_R_8I, CUDA_R_32F, CUDA_R_32F},
      {CUDA_R_32F, CUDA_R_16BF, CUDA_R_32F, CUDA_R_32F},
      {CUDA_R_32F, CUDA_R_16F, CUDA_R_32F, CUDA_R_32F},
      {CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
      {CUDA_R_32F, CUDA_C_32F, CUDA_C_32F, CUDA_C_32F},
      {CUDA_R_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F},
      {CUDA_R_64F, CUDA_C_64F, CUDA_C_64F, CUDA_C_64F},
  };
  for (const auto &Row : Rows)
    if (Row.Precision == precisionOf(Compute) && Row.Inputs == A && A == B &&
        Row.Output == Out)
      return Row.Scalars;
  if (A == CUDA_C_8I)
    lack(CUBLAS_STATUS_NOT_SUPPORTED,
         "cuBLAS's products of complex integers are not supported");
  throw Refusal<cublasStatus_t>{CUBLAS_STATUS_NOT_SUPPORTED};
}

void gemmStridedEx(Call &C, Int OpA, Int OpB, Int M, Int N, Int K, Data Alpha,
                   Data A, Int AType, Int Lda, Int StrideA, Data B, Int BType,
                   Int Ldb, Int StrideB, Data Beta, Data Out, Int OutType,
                   Int Ldc, Int StrideC, Int Count, Int Compute, Int) {
  cudaDataType Scalars = scalarType(Compute, AType, BType, OutType);
  products(C, OpA, OpB, M, N, K, Alpha.as(Scalars), A.as(AType), Lda, StrideA,
           B.as(BType), Ldb, StrideB, Beta.as(Scalars), Out.as(OutType), Ldc,
           StrideC, Count);
}

void gemmBatchedEx(Call &C, Int OpA, Int OpB, Int M, Int N, Int K, Data Alpha,
                   Data A, Int AType, Int Lda, Data B, Int BType, Int Ldb,
                   Data Beta, Data Out, Int OutType, Int Ldc, Int Count,
                   Int Compute, Int Algorithm) {
  gemmStridedEx(C, OpA, OpB, M, N, K, Alpha, A, AType, Lda, {0}, B, BType, Ldb,
                {0}, Beta, Out, OutType, Ldc, {0}, Count, Compute, Algorithm);
}

void gemmEx(Call &C, Int OpA, Int OpB, Int M, Int N, Int K, Data Alpha, Data A,
            Int AType, Int Lda, Data B, Int BType, Int Ldb, Data Beta, Data Out,
            Int OutType, Int Ldc, Int Compute, Int Algorithm) {
  gemmBatchedEx(C, OpA, OpB, M, N, K, Alpha, A, AType, Lda, B, BType, Ldb, Beta,
                Out, OutType, Ldc, {1}, Compute, Algorithm);
}

void typedGemmEx(Call &C, Int OpA, Int OpB, Int M, Int N, Int K, Data Alpha,
                 Data A, Int AType, Int Lda, Data B, Int BType, Int Ldb,
                 Data Beta, Data Out, Int OutType, Int Ldc) {
  expect(isComplex(Alpha.Type) == (OutType == CUDA_C_32F),
         CUBLAS_STATUS_NOT_SUPPORTED);
  gemmEx(C, OpA, OpB, M, N, K, Alpha, A, AType, Lda.numbered(8), B, BType,
         Ldb.numbered(10), Beta, Out, OutType, Ldc.numbered(13), {Alpha.Type},
         {CUBLAS_GEMM_DEFAULT});
}

// Symmetric and Hermitian matrices

template <int Mirror>
void symm(Call &C, Int Side, Int Fill, Int M, Int N, Data Alpha, Data A,
          Int Lda, Data B, Int Ldb, Data Beta, Data Out, Int Ldc) {
  bool IsOnRight = C.isSecondOfTwo(Side);
  Matrix Square = C.triangle(Fill, A, IsOnRight ? N : M, Lda).flipped(Mirror);
  Matrix Other = C.matrix(B, M, N, Ldb);
  accumulate(C, Alpha, IsOnRight ? Other : Square, IsOnRight ? Square : Other,
             C.scalar(Beta), C.matrix(Out, M, N, Ldc));
}

/// The transpose that goes with \p Out's kind of symmetry.
Matrix adjoint(const Matrix &A, const Matrix &Out) {
  return A.flipped(Out.has(HERMITIAN) ? TRANSPOSED | CONJUGATED : TRANSPOSED);
}

void square(Engine &On, Number Alpha, const Matrix &A, const Matrix &,
            Number Beta, const Matrix &Out) {
  addSquare(On, Alpha, A, Beta, Out);
}

void oneProduct(Engine &On, Number Alpha, const Matrix &A, const Matrix &B,
                Number Beta, const Matrix &Out) {
  multiply(On, Alpha, A, adjoint(B, Out), Beta, Out);
}

/// The second product is the mirror image of the first.
void twoProducts(Engine &On, Number Alpha, const Matrix &A, const Matrix &B,
                 Number Beta, const Matrix &Out) {
  Matrix First = On.blank(Out);
  multiply(On, Alpha, A, adjoint(B, Out), 0, First);
  On.combine(1, First, Beta, Out, Out);
  On.combine(1, adjoint(First, Out), 1, Out, Out);
}

template <int Mirror, Product Multiply>
void updateRank(Call &C, Int Fill, Int Op, Int N, Int K, Data Alpha, Data A,
                Int Lda, Data B, Int Ldb, Data Beta, Data Out, Int Ldc) {
  // Either transposition stands for the one that keeps the symmetry.
  if (Op == CUBLAS_OP_T || Op == CUBLAS_OP_C)
    Op.Value = Mirror == HERMITIAN ? CUBLAS_OP_C : CUBLAS_OP_T;
  accumulate(C, Alpha, C.matrix(Op, A, N, K, Lda), C.matrix(Op, B, N, K, Ldb),
             C.scalar(Beta), C.triangle(Fill, Out, N, Ldc).flipped(Mirror),
             Multiply);
}

template <int Mirror> constexpr auto &syrkx = updateRank<Mirror, oneProduct>;
template <int Mirror> constexpr auto &syr2k = updateRank<Mirror, twoProducts>;

template <int Mirror>
void syrk(Call &C, Int Fill, Int Op, Int N, Int K, Data Alpha, Data A, Int Lda,
          Data Beta, Data Out, Int Ldc) {
  updateRank<Mirror, square>(C, Fill, Op, N, K, Alpha, A, Lda, A, Lda, Beta,
                             Out, Ldc);
}

// Triangular matrices

/// Out may be the general operand itself.
void multiplyApart(Engine &On, Number Alpha, const Matrix &A, const Matrix &B,
                   Number, const Matrix &Out) {
  Matrix Result = On.blank(Out);
  multiply(On, Alpha, A, B, 0, Result);
  On.copy(Result, Out);
}

void trmm(Call &C, Int Side, Int Fill, Int Op, Int Diagonal, Int M, Int N,
          Data Alpha, Data A, Int Lda, Data B, Int Ldb, Data Out, Int Ldc) {
  bool IsOnRight = C.isSecondOfTwo(Side);
  Matrix Square =
      C.triangular(Op, Diagonal, C.triangle(Fill, A, IsOnRight ? N : M, Lda));
  Matrix Other = C.matrix(B, M, N, Ldb);
  accumulate(C, Alpha, IsOnRight ? Other : Square, IsOnRight ? Square : Other,
             0, C.matrix(Out, M, N, Ldc), multiplyApart);
}

void trsmBatched(Call &C, Int Side, Int Fill, Int Op, Int Diagonal, Int M,
                 Int N, Data Alpha, Data A, Int Lda, Data B, Int Ldb,
                 Int Count) {
  bool IsOnRight = C.isSecondOfTwo(Side);
  Matrix Square = C.batch(
      C.triangular(Op, Diagonal, C.triangle(Fill, A, IsOnRight ? N : M, Lda)),
      Count);
  Matrix Out = C.batch(C.matrix(B, M, N, Ldb), Count);
  C.run(Out, [=, Given = C.scalar(Alpha)](Engine &On) {
    Number Factor = Given.get(On);
    if (Factor == 0.)
      return On.scale(0, Out);
    if (Out.As.batches == 1)
      return solveMatrix(On, IsOnRight, Factor, Square, Out);
    // X A = B is A' X' = B'.
    int Flip = IsOnRight ? TRANSPOSED : 0;
    On.launch("solve", Out.size() / Square.rows(), Factor, Square.flipped(Flip),
              Out.flipped(Flip));
  });
}

void trsm(Call &C, Int Side, Int Fill, Int Op, Int Diagonal, Int M, Int N,
          Data Alpha, Data A, Int Lda, Data B, Int Ldb) {
  trsmBatched(C, Side, Fill, Op, Diagonal, M, N, Alpha, A, Lda, B, Ldb, {1});
}

// Element by element

void geam(Call &C, Int OpA, Int OpB, Int M, Int N, Data Alpha, Data A, Int Lda,
          Data Beta, Data B, Int Ldb, Data Out, Int Ldc) {
  Matrix First = C.matrix(OpA, A, M, N, Lda),
         Second = C.matrix(OpB, B, M, N, Ldb);
  Matrix To = C.matrix(Out, M, N, Ldc);
  C.validate();
  // An operand may be the result itself only in the same layout.
  expect((A.Address != Out.Address || (OpA == CUBLAS_OP_N && Lda == Ldc)) &&
             (B.Address != Out.Address || (OpB == CUBLAS_OP_N && Ldb == Ldc)),
         CUBLAS_STATUS_INVALID_VALUE);
  C.run(To, [=, OfA = C.scalar(Alpha), OfB = C.scalar(Beta)](Engine &On) {
    On.combine(OfA.get(On), First, OfB.get(On), Second, To);
  });
}

void dgmm(Call &C, Int Side, Int M, Int N, Data A, Int Lda, Data X, Int IncX,
          Data Out, Int Ldc) {
  bool IsOnRight = C.isSecondOfTwo(Side);
  Matrix From = C.matrix(A, M, N, Lda), To = C.matrix(Out, M, N, Ldc);
  // The vector, repeated in each column.
  Matrix Factors = C.vector(X, IsOnRight ? N : M, IncX, true);
  Factors.As.columns = Factors.As.upper = IsOnRight ? M : N;
  Factors.As.column_step = 0;
  C.run(To, [=](Engine &On) {
    On.launch("multiply_elements", To.size(), From,
              Factors.flipped(IsOnRight ? TRANSPOSED : 0), To);
  });
}

void copyTriangle(Call &C, const Matrix &From, const Matrix &To) {
  C.run(To, [=](Engine &On) { On.copy(From, To); });
}

void tpttr(Call &C, Int Fill, Int N, Data Packed, Data A, Int Lda) {
  copyTriangle(C, C.packedTriangle(Fill, Packed, N),
               C.triangle(Fill, A, N, Lda));
}

void trttp(Call &C, Int Fill, Int N, Data A, Int Lda, Data Packed) {
  copyTriangle(C, C.triangle(Fill, A, N, Lda),
               C.packedTriangle(Fill, Packed, N));
}

} // namespace
} // namespace cuclid::blas

ENTRIES(__CUCLID_BLAS3, __CUCLID_BLAS3_MORE)

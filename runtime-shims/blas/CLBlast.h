// CLBlast's routines, on operands of any layout and type.
#ifndef CUCLID_BLAS_CLBLAST_H
#define CUCLID_BLAS_CLBLAST_H

#include "Engine.h"

namespace cuclid::blas {

void addVector(Engine &On, Number Alpha, const Matrix &X, const Matrix &Y);
void scaleVector(Engine &On, Number Alpha, const Matrix &X);
void copyVector(Engine &On, const Matrix &X, const Matrix &Y);
void swapVectors(Engine &On, const Matrix &X, const Matrix &Y);
void dotProduct(Engine &On, bool ConjugatesX, const Matrix &X, const Matrix &Y,
                const Matrix &Result);

/// Y = Alpha A X + Beta Y
void multiplyVector(Engine &On, Number Alpha, const Matrix &A, const Matrix &X,
                    Number Beta, const Matrix &Y);
/// A += Alpha X Y'
void addOuterProduct(Engine &On, Number Alpha, const Matrix &X,
                     bool ConjugatesY, const Matrix &Y, const Matrix &A);
/// C = Alpha A B + Beta C
void multiply(Engine &On, Number Alpha, const Matrix &A, const Matrix &B,
              Number Beta, const Matrix &C);
/// C = Alpha A A' + Beta C, for a symmetric or Hermitian C.
void addSquare(Engine &On, Number Alpha, const Matrix &A, Number Beta,
               const Matrix &C);

// These take one triangle of a dense matrix, and put the solution in place.
void solveVector(Engine &On, const Matrix &A, const Matrix &X);
/// A X = Alpha B or, on the right, X A = Alpha B
void solveMatrix(Engine &On, bool IsOnRight, Number Alpha, const Matrix &A,
                 const Matrix &B);

} // namespace cuclid::blas

#endif

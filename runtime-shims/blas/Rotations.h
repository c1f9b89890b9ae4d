// Working out plane rotations, which takes a few scalars and so is done on the
// host.
#ifndef CUCLID_BLAS_ROTATIONS_H
#define CUCLID_BLAS_ROTATIONS_H

#include "Matrix.h"

namespace cuclid::blas {

/// These change their values in place. A Givens rotation's are a, b, c and s.
void makeRealRotation(Number *Values);
void makeComplexRotation(Number *Values);

/// A modified rotation's are d1, d2, x and y, then a flag and a matrix by
/// columns, in which the flag may imply some elements.
void makeModifiedRotation(Number *Values);

constexpr size_t RotationParameters = 5;
/// The whole matrix that such a flag and matrix stand for.
std::array<Number, 4> modifiedRotation(const Number *Parameters);

} // namespace cuclid::blas

#endif

// The operands of a call: batches of matrices, in any layout and element type.
// A vector is a matrix of one column.
#ifndef CUCLID_BLAS_MATRIX_H
#define CUCLID_BLAS_MATRIX_H

#include "Commands.h"
#include "layout.h"

#include <library_types.h>

#include <complex>

namespace cuclid::blas {

/// Holds a scalar of any type exactly.
using Number = std::complex<double>;

size_t sizeOf(cudaDataType Type);
bool isComplex(cudaDataType Type);
/// The type, one of CLBlast's four, that arithmetic on \p Stored is done in.
cudaDataType computedAs(cudaDataType Stored);
Number decode(const void *Bytes, cudaDataType Type);
/// \p Type must be one of CLBlast's.
void encode(Number Value, void *Bytes, cudaDataType Type);

struct Matrix {
  /// Dense and by columns.
  static Matrix dense(Place At, cudaDataType Type, long Rows, long Columns,
                      long Batches = 1);

  cudaDataType type() const { return cudaDataType(As.type); }
  bool has(int Flags) const { return As.flags & Flags; }
  long rows() const { return has(TRANSPOSED) ? As.columns : As.rows; }
  long columns() const { return has(TRANSPOSED) ? As.rows : As.columns; }
  long size() const { return As.rows * As.columns * As.batches; }
  /// Whether all of each matrix is stored, as it is.
  bool isWhole() const;

  /// With these flags changed.
  Matrix flipped(int Flags) const;
  /// Storing only so many diagonals below and above the main one.
  Matrix band(long Lower, long Upper) const;
  Matrix triangle(bool IsUpper) const;

  Place At;
  layout As{};
};

} // namespace cuclid::blas

#endif

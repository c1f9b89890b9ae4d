// Where the elements of a batch of matrices are. This is both C++ and OpenCL C.
#ifndef CUCLID_BLAS_LAYOUT_H
#define CUCLID_BLAS_LAYOUT_H

enum {
  /// The memory is an array of pointers, one for each matrix.
  INDIRECT = 1 << 0,
  /// What is not stored is the mirror image of what is, and not zero.
  SYMMETRIC = 1 << 1,
  /// The same, conjugated. The diagonal is real.
  HERMITIAN = 1 << 2,
  /// The diagonal is 1, whatever is stored.
  UNIT_DIAGONAL = 1 << 3,
  /// These two apply last. All else describes the matrix as it is stored.
  TRANSPOSED = 1 << 4,
  CONJUGATED = 1 << 5,
};

/// Element (i, j) of matrix b is stored if -upper <= i - j <= lower, at
///   origin + i * row_step + j * column_step + b * batch_step
///          + curve * j * (j + 1) / 2
/// which covers vectors, and dense, banded and packed matrices.
typedef struct {
  long rows, columns, batches;
  long origin, row_step, column_step, batch_step, curve;
  long lower, upper;
  int type; ///< A cudaDataType.
  int flags;
} layout;

/// What the `reduce` kernel finds of a vector's magnitudes.
enum { SUM_OF_MAGNITUDES, NORM, LARGEST, SMALLEST };

#endif

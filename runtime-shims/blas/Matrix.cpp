#include "Matrix.h"

#include <cuda_fp16.h>

#include <cstring>

namespace cuclid::blas {
namespace {

template <class T> T read(const void *Bytes) {
  T Value;
  std::memcpy(static_cast<void *>(&Value), Bytes, sizeof Value);
  return Value;
}

} // namespace

size_t sizeOf(cudaDataType Type) {
  switch (Type) {
  case CUDA_R_8I:
    return 1;
  case CUDA_R_16F:
  case CUDA_R_16BF:
    return 2;
  case CUDA_R_32F:
  case CUDA_R_32I:
    return 4;
  case CUDA_C_64F:
    return 16;
  default:
    return 8;
  }
}

bool isComplex(cudaDataType Type) {
  return Type == CUDA_C_32F || Type == CUDA_C_64F;
}

cudaDataType computedAs(cudaDataType Stored) {
  if (Stored == CUDA_R_16F || Stored == CUDA_R_16BF)
    return CUDA_R_32F;
  // Sums of products of bytes are exact in a double.
  return Stored == CUDA_R_32I ? CUDA_R_64F : Stored;
}

Number decode(const void *Bytes, cudaDataType Type) {
  switch (Type) {
  case CUDA_R_16F:
    return __half2float(read<__half>(Bytes));
  case CUDA_R_32I:
    return read<int>(Bytes);
  case CUDA_R_32F:
    return read<float>(Bytes);
  case CUDA_R_64F:
    return read<double>(Bytes);
  case CUDA_C_32F:
    return read<std::complex<float>>(Bytes);
  default:
    return read<Number>(Bytes);
  }
}

void encode(Number Value, void *Bytes, cudaDataType Type) {
  std::complex<float> Narrow(Value);
  bool IsNarrow = Type == CUDA_R_32F || Type == CUDA_C_32F;
  std::memcpy(Bytes, IsNarrow ? static_cast<void *>(&Narrow) : &Value,
              sizeOf(Type));
}

Matrix Matrix::dense(Place At, cudaDataType Type, long Rows, long Columns,
                     long Batches) {
  Matrix Result{At};
  Result.As.rows = Result.As.lower = Result.As.column_step = Rows;
  Result.As.columns = Result.As.upper = Columns;
  Result.As.batches = Batches;
  Result.As.row_step = 1;
  Result.As.batch_step = Batches > 1 ? Rows * Columns : 0;
  Result.As.type = Type;
  return Result;
}

bool Matrix::isWhole() const {
  return As.lower >= As.rows && As.upper >= As.columns &&
         !has(SYMMETRIC | HERMITIAN | UNIT_DIAGONAL);
}

Matrix Matrix::flipped(int Flags) const {
  Matrix Result = *this;
  Result.As.flags ^= Flags;
  return Result;
}

Matrix Matrix::band(long Lower, long Upper) const {
  Matrix Result = *this;
  Result.As.lower = Lower;
  Result.As.upper = Upper;
  return Result;
}

Matrix Matrix::triangle(bool IsUpper) const {
  return IsUpper ? band(0, As.upper) : band(As.lower, 0);
}

} // namespace cuclid::blas

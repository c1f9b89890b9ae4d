#include "Call.h"

#include <algorithm>

namespace cuclid::blas {
namespace {

Matrix single(Data Pointer) {
  return Matrix::dense(Place::at(Pointer.Address), Pointer.Type, 1, 1);
}

/// Prints cuBLAS's message about a bad argument. Most routines go by their
/// names in Fortran, such as "SGEMM ".
void complain(std::string_view Name, int Position) {
  static constexpr struct {
    std::string_view Routine; ///< With or without the letter of its type.
    const char *Label;        ///< Null for silence.
    int Sign = 1;
  } Exceptions[] = {
      {"gemv", nullptr},
      {"gemvBatched", nullptr},
      {"gemvStridedBatched", nullptr},
      {"symv", nullptr},
      {"hemv", nullptr},
      {"syr2", "SYR2  "},
      {"spr2", "SPR2  "},
      {"her2", "HER2  "},
      {"hpr2", "HPR2  "},
      {"Strmm", "TRMM"},
      {"Ctrmm", "TRMM"},
      {"Ssyrkx", "SYRK "},
      {"tpttr", "TPTTR "},
      {"trttp", "TRTTP "},
      {"Cgemm3m", "GEMM "},
      {"Zgemm3m", "GEMM3M "},
      {"gemm3mBatched", "gemm3mBatched"},
      {"gemm3mStridedBatched", "gemm3mStridedBatched"},
      {"gemmEx", "GEMM_EX "},
      {"gemmBatched", "gemmBatched"},
      {"gemmStridedBatched", "gemmStridedBatched"},
      {"trsmBatched", "BATCHED TRSM "},
      {"getrfBatched", "BATCHED_GETRF ", -1},
      {"getriBatched", "BATCHED_GETRI ", -1},
      {"getrsBatched", nullptr},
      {"matinvBatched", "BATCHED_MATINV ", -1},
  };
  if (Name.substr(0, 4) == "Gemm")
    return cublasXerbla("GEMM_EX ", Position);
  for (const auto &Row : Exceptions)
    if (Row.Routine == Name || Row.Routine == Name.substr(1)) {
      if (Row.Label)
        cublasXerbla((Name[0] + std::string(Row.Label)).c_str(),
                     Row.Sign * Position);
      return;
    }
  std::string Label(Name);
  std::transform(Label.begin(), Label.end(), Label.begin(),
                 [](unsigned char Letter) { return std::toupper(Letter); });
  Label.resize(std::max<size_t>(Label.size(), 6), ' ');
  cublasXerbla(Label.c_str(), Position);
}

} // namespace

Number Scalar::get(Engine &On) const {
  return OnDevice.size() ? On.read(OnDevice) : Value;
}

void Call::require(bool Holds, Int Argument) {
  if (!Holds && (!FirstBad || Argument.Position < FirstBad))
    FirstBad = Argument.Position;
}

void Call::validate() const {
  if (FirstBad)
    complain(Name, FirstBad);
  expect(!FirstBad && !LacksScalar, CUBLAS_STATUS_INVALID_VALUE);
}

long Call::count(Int N) {
  require(N >= 0, N);
  return std::max<long>(N, 0);
}

bool Call::isSecondOfTwo(Int Choice) {
  require(Choice == 0 || Choice == 1, Choice);
  return Choice == 1;
}

Matrix Call::vector(Data X, long N, Int Increment, bool MayRepeat) {
  require(Increment != 0 || MayRepeat, Increment);
  Matrix Result =
      Matrix::dense(Place::at(X.Address), X.Type, std::max(N, 0L), 1);
  Result.As.row_step = Increment;
  Result.As.origin = Increment < 0 ? (1 - N) * Increment : 0;
  return Result.flipped(X.IsIndirect ? INDIRECT : 0);
}

Matrix Call::matrix(Data A, Int Rows, Int Columns, Int Leading) {
  require(Leading >= std::max<long>(Rows, 1), Leading);
  Matrix Result =
      Matrix::dense(Place::at(A.Address), A.Type, count(Rows), count(Columns));
  Result.As.column_step = Leading;
  return Result.flipped(A.IsIndirect ? INDIRECT : 0);
}

Matrix Call::matrix(Int Op, Data A, Int Rows, Int Columns, Int Leading) {
  return applied(Op, Op == CUBLAS_OP_N ? matrix(A, Rows, Columns, Leading)
                                       : matrix(A, Columns, Rows, Leading));
}

Matrix Call::banded(Data A, Int Rows, Int Columns, Int Lower, Int Upper,
                    Int Leading) {
  require(Leading > Lower + Upper, Leading);
  Matrix Result =
      Matrix::dense(Place::at(A.Address), A.Type, count(Rows), count(Columns));
  // Each diagonal is stored as a row.
  Result.As.origin = Upper;
  Result.As.column_step = Leading - 1;
  return Result.band(std::min(count(Lower), Rows - 1),
                     std::min(count(Upper), Columns - 1));
}

Matrix Call::applied(Int Op, const Matrix &A) {
  require(Op >= CUBLAS_OP_N && Op <= CUBLAS_OP_C, Op);
  bool Conjugates = Op == CUBLAS_OP_C && isComplex(A.type());
  return A.flipped((Op == CUBLAS_OP_N ? 0 : TRANSPOSED) |
                   (Conjugates ? CONJUGATED : 0));
}

Matrix Call::triangle(Int Fill, Data A, Int N, Int Leading) {
  return matrix(A, N, N, Leading).triangle(isSecondOfTwo(Fill));
}

Matrix Call::bandedTriangle(Int Fill, Data A, Int N, Int K, Int Leading) {
  return isSecondOfTwo(Fill) ? banded(A, N, N, {0}, K, Leading)
                             : banded(A, N, N, K, {0}, Leading);
}

Matrix Call::packedTriangle(Int Fill, Data A, Int N) {
  Matrix Result = triangle(Fill, A, N, {std::max<long>(N, 1)});
  bool IsUpper = Fill == CUBLAS_FILL_MODE_UPPER;
  Result.As.column_step = IsUpper ? 0 : N.Value;
  Result.As.curve = IsUpper ? 1 : -1;
  return Result;
}

Matrix Call::triangular(Int Op, Int Diagonal, const Matrix &Triangle) {
  return applied(Op, Triangle)
      .flipped(isSecondOfTwo(Diagonal) ? UNIT_DIAGONAL : 0);
}

Matrix Call::batch(Matrix First, Int Count, long Stride) {
  First.As.batches = count(Count);
  First.As.batch_step = Stride;
  return First;
}

Scalar Call::scalar(Data Pointer) {
  Scalar Result = 0;
  if (!Pointer.Address)
    LacksScalar = true;
  else if (hasDeviceScalars())
    Result.OnDevice = single(Pointer);
  else
    Result.Value = decode(Pointer.Address, Pointer.Type);
  return Result;
}

void Call::run(const Matrix &Out, std::function<void(Engine &)> Body) const {
  validate();
  if (Out.size())
    RuntimeFailures.check(
        takeTurn(Handle.Stream, [Type = computedAs(Out.type()),
                                 Body = std::move(Body)](Commands &On) {
          Engine Work(On, Type);
          Body(Work);
        }));
}

void Call::runForResult(
    cudaDataType Type, Data Result,
    std::function<void(Engine &, const Matrix &)> Body) const {
  expect(Result.Address, CUBLAS_STATUS_MAPPING_ERROR);
  Matrix Working = single(Result.as(Type));
  if (hasDeviceScalars())
    return run(Working, [Result, Body = std::move(Body)](Engine &On) {
      Body(On, single(Result));
    });

  // The result is due now, so a graph cannot take the call. This wait fails.
  cudaStreamCaptureStatus Capture = cudaStreamCaptureStatusNone;
  RuntimeFailures.check(cudaStreamIsCapturing(Handle.Stream, &Capture));
  if (Capture != cudaStreamCaptureStatusNone)
    RuntimeFailures.check(cudaStreamSynchronize(Handle.Stream));
  run(Working, [&](Engine &On) {
    size_t Bytes = sizeOf(Result.Type);
    Place Kept = On.Turn.scratch(Bytes);
    Body(On, Matrix::dense(Kept, Result.Type, 1, 1));
    On.Turn.read(const_cast<void *>(Result.Address), Kept, Bytes);
  });
}

} // namespace cuclid::blas

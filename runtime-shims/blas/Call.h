// One call of a routine: its handle, and turning its arguments into operands.
#ifndef CUCLID_BLAS_CALL_H
#define CUCLID_BLAS_CALL_H

#include "Engine.h"
#include "LibraryApi.h"

#include <cublas_api.h>

struct cublasContext {
  cudaStream_t Stream = nullptr;
  cublasPointerMode_t PointerMode = CUBLAS_POINTER_MODE_HOST;
  cublasAtomicsMode_t AtomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;
  cublasMath_t MathMode = CUBLAS_DEFAULT_MATH;
  int SmCountTarget = 0;
};

namespace cuclid::blas {

constexpr Failures<cublasStatus_t> RuntimeFailures = {
    CUBLAS_STATUS_ALLOC_FAILED, CUBLAS_STATUS_ARCH_MISMATCH,
    CUBLAS_STATUS_INVALID_VALUE, CUBLAS_STATUS_EXECUTION_FAILED};

template <class Function> cublasStatus_t api(const Function &Body) {
  return libraryApi<CUBLAS_STATUS_ALLOC_FAILED>(Body);
}

/// An integer or enumerator argument. A bad one is reported by its position.
struct Int {
  operator long() const { return Value; }
  /// cuBLAS numbers some routines' arguments as those of a simpler one.
  Int numbered(int Other) const { return {Value, Other}; }

  long Value;
  int Position = 0;
};

/// A pointer argument.
struct Data {
  Data as(long Other) const {
    return {Address, cudaDataType(Other), IsIndirect};
  }

  const void *Address;
  cudaDataType Type;
  bool IsIndirect;
};

/// A scalar as it was at the call, or where it is on the device.
struct Scalar {
  Scalar(double Value) : Value(Value) {}
  Number get(Engine &On) const;

  Number Value;
  Matrix OnDevice;
};

class Call {
public:
  Call(const cublasContext &Handle, const char *Name)
      : Handle(Handle), Name(Name) {}

  void require(bool Holds, Int Argument);
  /// The position of the first bad argument so far, or 0.
  int firstBad() const { return FirstBad; }
  /// Fails if an argument was bad.
  void validate() const;

  // These check their arguments.
  long count(Int N);
  bool isSecondOfTwo(Int Choice);
  Matrix vector(Data X, long N, Int Increment, bool MayRepeat = false);
  Matrix matrix(Data A, Int Rows, Int Columns, Int Leading);
  /// \p Rows and \p Columns are those of the matrix after \p Op.
  Matrix matrix(Int Op, Data A, Int Rows, Int Columns, Int Leading);
  Matrix banded(Data A, Int Rows, Int Columns, Int Lower, Int Upper,
                Int Leading);
  Matrix applied(Int Op, const Matrix &A);
  Matrix triangle(Int Fill, Data A, Int N, Int Leading);
  Matrix bandedTriangle(Int Fill, Data A, Int N, Int K, Int Leading);
  Matrix packedTriangle(Int Fill, Data A, Int N);
  /// A triangle as the trmv and trsm families mean it.
  Matrix triangular(Int Op, Int Diagonal, const Matrix &Triangle);
  Matrix batch(Matrix First, Int Count, long Stride = 0);
  Scalar scalar(Data Pointer);

  /// Unless \p Out is empty, runs \p Body in the handle's stream, computing in
  /// the type that suits \p Out. It must own all that it refers to.
  void run(const Matrix &Out, std::function<void(Engine &)> Body) const;
  /// The same, for a \p Body that writes one value, which goes to \p Result.
  void runForResult(cudaDataType Type, Data Result,
                    std::function<void(Engine &, const Matrix &)> Body) const;

  bool hasDeviceScalars() const {
    return Handle.PointerMode == CUBLAS_POINTER_MODE_DEVICE;
  }

  const cublasContext &Handle;

private:
  std::string_view Name;
  int FirstBad = 0;
  bool LacksScalar = false;
};

/// A void pointer gets its type from another argument.
template <class T> constexpr cudaDataType TypeOf = CUDA_R_8U;
template <> inline constexpr cudaDataType TypeOf<float> = CUDA_R_32F;
template <> inline constexpr cudaDataType TypeOf<double> = CUDA_R_64F;
template <> inline constexpr cudaDataType TypeOf<cuComplex> = CUDA_C_32F;
template <> inline constexpr cudaDataType TypeOf<cuDoubleComplex> = CUDA_C_64F;
template <> inline constexpr cudaDataType TypeOf<__half> = CUDA_R_16F;
template <> inline constexpr cudaDataType TypeOf<int> = CUDA_R_32I;
template <> inline constexpr cudaDataType TypeOf<int64_t> = CUDA_R_64I;

inline Int argument(long Value, int Position) { return {Value, Position}; }
template <class T> Data argument(const T *Pointer, int) {
  return {Pointer, TypeOf<std::remove_const_t<std::remove_pointer_t<T>>>,
          std::is_pointer_v<T>};
}

template <class Routine, class... Args, size_t... Indices>
cublasStatus_t enter(cublasHandle_t Handle, const char *Name, Routine *Function,
                     std::index_sequence<Indices...>, Args... Arguments) {
  if (!Handle)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  return api([&] {
    Call This(*Handle, Name);
    Function(This, argument(Arguments, Indices + 1)...);
  });
}

template <class Routine, class... Args>
cublasStatus_t enter(cublasHandle_t Handle, const char *Name, Routine *Function,
                     Args... Arguments) {
  return enter(Handle, Name, Function, std::index_sequence_for<Args...>(),
               Arguments...);
}

} // namespace cuclid::blas

// These make entry points of the rows that cublas_api.h describes.
#define UNWRAP(...) __VA_ARGS__
#define ENTRY_AS(Symbol, Name, Function, Parameters, Names)                    \
  __CUCLID_BLAS_DECLARE(Symbol, Parameters) {                                  \
    using namespace cuclid::blas;                                              \
    return enter(handle, #Name, &cuclid::blas::Function, UNWRAP Names);        \
  }
#define ENTRY(Name, ...) ENTRY_AS(cublas##Name, Name, __VA_ARGS__)
#define ENTRY_64(Name, ...) ENTRY_AS(cublas##Name##_64, Name, __VA_ARGS__)
#define ENTRY_V2(Name, ...) ENTRY_AS(cublas##Name##_v2, Name, __VA_ARGS__)
#define ENTRY_V2_64(Name, ...) ENTRY_AS(cublas##Name##_v2_64, Name, __VA_ARGS__)
#define ENTRIES(Standard, More)                                                \
  Standard(ENTRY_V2, int) Standard(ENTRY_V2_64, int64_t) More(ENTRY, int)      \
      More(ENTRY_64, int64_t)

#endif

#include "CLBlast.h"

#include "Tuning.h"

#include <clblast.h>

#include <mutex>

namespace cuclid::blas {
namespace {

using clblast::StatusCode;
constexpr auto ByColumns = clblast::Layout::kColMajor;

template <class T> constexpr bool IsReal = std::is_floating_point_v<T>;
template <class T> using RealOf = decltype(std::real(T()));

template <class T> T as(Number Value) {
  if constexpr (IsReal<T>)
    return Value.real();
  else
    return T(Value);
}

/// Calls \p Routine with a zero of the engine's type, and the queue.
template <class Function> void call(Engine &On, const Function &Routine) {
  // Two threads that compile the same routine fail in CLBlast's cache.
  static std::mutex Lock;
  std::unique_lock<std::mutex> Guard(Lock);
  tuneOnce(On.Turn.Facts);
  cl_command_queue *Queue = &On.Turn.Queue;
  StatusCode Status = On.Type == CUDA_R_32F   ? Routine(float(), Queue)
                      : On.Type == CUDA_R_64F ? Routine(double(), Queue)
                      : On.Type == CUDA_C_32F
                          ? Routine(std::complex<float>(), Queue)
                          : Routine(std::complex<double>(), Queue);
  Guard.unlock();
  if (Status >= StatusCode::kInsufficientMemoryA &&
      Status <= StatusCode::kInsufficientMemoryY)
    On.Turn.fail(cudaErrorInvalidDevicePointer,
                 "an operand of cuBLAS reaches past the end of its allocation");
  On.Turn.check(cl_int(Status), "run a routine of CLBlast");
}

// How CLBlast's parameter lists take an operand.
#define VECTOR(X) X.Buffer, X.Offset, X.Increment
#define MATRIX(A) A.Buffer, A.Offset, A.Leading

clblast::Transpose opOf(const Dense &A) {
  if (A.Flags & CONJUGATED)
    return clblast::Transpose::kConjugate;
  return A.Flags & TRANSPOSED ? clblast::Transpose::kYes
                              : clblast::Transpose::kNo;
}

/// A triangle, as the square that it is stored in and what to read of that.
struct Triangle {
  explicit Triangle(const Matrix &A)
      : Square(A.band(A.As.rows, A.As.columns)),
        Half(A.As.lower ? clblast::Triangle::kLower
                        : clblast::Triangle::kUpper),
        Diagonal(A.has(UNIT_DIAGONAL) ? clblast::Diagonal::kUnit
                                      : clblast::Diagonal::kNonUnit) {
    Square.As.flags &= ~(UNIT_DIAGONAL | SYMMETRIC | HERMITIAN);
  }

  Matrix Square;
  clblast::Triangle Half;
  clblast::Diagonal Diagonal;
};

/// Keeps a copy as it is stored, so that it has the same triangle.
Dense storedInput(Engine &On, const Matrix &A) {
  int Op = A.As.flags & (TRANSPOSED | CONJUGATED);
  Dense Result = On.input(A.flipped(Op));
  Result.Flags = Op;
  return Result;
}

/// Above a size, CLBlast's batched product may ignore offsets and strides.
bool canBatch(Engine &On, size_t Volume) {
  std::unordered_map<std::string, size_t> Parameters;
  call(On, [&](auto Zero, auto) {
    int Bits = 8 * sizeof(std::real(Zero));
    return clblast::RetrieveParameters(
        On.Turn.Facts.Id, "GemmRoutine",
        clblast::Precision(IsReal<decltype(Zero)> ? Bits : 101 * Bits),
        Parameters);
  });
  size_t Side = Parameters["XGEMM_MIN_INDIRECT_SIZE"];
  return Volume < Side * Side * Side;
}

/// CLBlast rearranges large operands, in memory that it would otherwise
/// allocate for each call. Null if it needs none, or too little to matter.
cl_mem roomForProduct(Engine &On, size_t M, size_t N, size_t K, const Dense &A,
                      const Dense &B, const Dense &C) {
  size_t Bytes = 0;
  if (M * N * K >= size_t(1) << 27)
    call(On, [&](auto Zero, auto Queue) {
      return clblast::GemmTempBufferSize<decltype(Zero)>(
          ByColumns, opOf(A), opOf(B), M, N, K, A.Offset, A.Leading, B.Offset,
          B.Leading, C.Offset, C.Leading, Queue, Bytes);
    });
  return Bytes ? On.Turn.scratch(Bytes).Buffer : nullptr;
}

} // namespace

void addVector(Engine &On, Number Alpha, const Matrix &X, const Matrix &Y) {
  Dense From = On.input(X, true);
  On.update(Y, true, true, [&](const Dense &To) {
    call(On, [&](auto Zero, auto Queue) {
      return clblast::Axpy(Y.rows(), as<decltype(Zero)>(Alpha), VECTOR(From),
                           VECTOR(To), Queue);
    });
  });
}

void scaleVector(Engine &On, Number Alpha, const Matrix &X) {
  On.update(X, true, true, [&](const Dense &To) {
    call(On, [&](auto Zero, auto Queue) {
      return clblast::Scal(X.rows(), as<decltype(Zero)>(Alpha), VECTOR(To),
                           Queue);
    });
  });
}

void copyVector(Engine &On, const Matrix &X, const Matrix &Y) {
  Dense From = On.input(X, true);
  On.update(Y, true, false, [&](const Dense &To) {
    call(On, [&](auto Zero, auto Queue) {
      return clblast::Copy<decltype(Zero)>(Y.rows(), VECTOR(From), VECTOR(To),
                                           Queue);
    });
  });
}

void swapVectors(Engine &On, const Matrix &X, const Matrix &Y) {
  On.update(X, true, true, [&](const Dense &First) {
    On.update(Y, true, true, [&](const Dense &Second) {
      call(On, [&](auto Zero, auto Queue) {
        return clblast::Swap<decltype(Zero)>(Y.rows(), VECTOR(First),
                                             VECTOR(Second), Queue);
      });
    });
  });
}

void dotProduct(Engine &On, bool ConjugatesX, const Matrix &X, const Matrix &Y,
                const Matrix &Result) {
  Dense First = On.input(X, true), Second = On.input(Y, true);
  On.update(Result, true, false, [&](const Dense &To) {
    call(On, [&](auto Zero, auto Queue) {
      using T = decltype(Zero);
      decltype(clblast::Dot<T>) *Routine = nullptr;
      if constexpr (IsReal<T>)
        Routine = clblast::Dot<T>;
      else
        Routine = ConjugatesX ? clblast::Dotc<T> : clblast::Dotu<T>;
      return Routine(X.rows(), To.Buffer, To.Offset, VECTOR(First),
                     VECTOR(Second), Queue, nullptr);
    });
  });
}

void multiplyVector(Engine &On, Number Alpha, const Matrix &A, const Matrix &X,
                    Number Beta, const Matrix &Y) {
  // CLBlast would multiply Y by the zero, and keep its NaNs.
  if (Beta == 0.)
    On.scale(0, Y);
  Dense Left = storedInput(On, A), Right = On.input(X, true);
  On.update(Y, true, true, [&](const Dense &To) {
    call(On, [&](auto Zero, auto Queue) {
      using T = decltype(Zero);
      return clblast::Gemv(ByColumns, opOf(Left), A.As.rows, A.As.columns,
                           as<T>(Alpha), MATRIX(Left), VECTOR(Right),
                           as<T>(Beta), VECTOR(To), Queue);
    });
  });
}

void addOuterProduct(Engine &On, Number Alpha, const Matrix &X,
                     bool ConjugatesY, const Matrix &Y, const Matrix &A) {
  Dense Column = On.input(X, true), Row = On.input(Y, true);
  On.update(A, false, true, [&](const Dense &To) {
    call(On, [&](auto Zero, auto Queue) {
      using T = decltype(Zero);
      decltype(clblast::Ger<T>) *Routine = nullptr;
      if constexpr (IsReal<T>)
        Routine = clblast::Ger<T>;
      else
        Routine = ConjugatesY ? clblast::Gerc<T> : clblast::Geru<T>;
      return Routine(ByColumns, A.rows(), A.columns(), as<T>(Alpha),
                     VECTOR(Column), VECTOR(Row), MATRIX(To), Queue, nullptr);
    });
  });
}

void multiply(Engine &On, Number Alpha, const Matrix &A, const Matrix &B,
              Number Beta, const Matrix &C) {
  size_t M = C.rows(), N = C.columns(), K = A.columns(), Count = C.As.batches;
  Dense Left = On.input(A), Right = On.input(B);
  On.update(C, false, Beta != 0., [&](Dense To) {
    if (Count > 1 && canBatch(On, M * N * K))
      return call(On, [&](auto Zero, auto Queue) {
        using T = decltype(Zero);
        return clblast::GemmStridedBatched(
            ByColumns, opOf(Left), opOf(Right), M, N, K, as<T>(Alpha),
            MATRIX(Left), Left.Stride, MATRIX(Right), Right.Stride, as<T>(Beta),
            MATRIX(To), To.Stride, Count, Queue);
      });
    for (size_t I = 0; I < Count; ++I) {
      cl_mem Room =
          Count == 1 ? roomForProduct(On, M, N, K, Left, Right, To) : nullptr;
      call(On, [&](auto Zero, auto Queue) {
        using T = decltype(Zero);
        return clblast::Gemm(ByColumns, opOf(Left), opOf(Right), M, N, K,
                             as<T>(Alpha), MATRIX(Left), MATRIX(Right),
                             as<T>(Beta), MATRIX(To), Queue, nullptr, Room);
      });
      for (Dense *Each : {&Left, &Right, &To})
        Each->Offset += Each->Stride;
    }
  });
}

void addSquare(Engine &On, Number Alpha, const Matrix &A, Number Beta,
               const Matrix &C) {
  Triangle Out(C);
  Dense From = On.input(A);
  On.update(Out.Square, false, true, [&](const Dense &To) {
    call(On, [&](auto Zero, auto Queue) {
      using T = decltype(Zero);
      if (C.has(HERMITIAN))
        return clblast::Herk<RealOf<T>>(
            ByColumns, Out.Half, opOf(From), A.rows(), A.columns(),
            Alpha.real(), MATRIX(From), Beta.real(), MATRIX(To), Queue);
      return clblast::Syrk(ByColumns, Out.Half, opOf(From), A.rows(),
                           A.columns(), as<T>(Alpha), MATRIX(From), as<T>(Beta),
                           MATRIX(To), Queue);
    });
  });
}

void solveVector(Engine &On, const Matrix &A, const Matrix &X) {
  Triangle Given(A);
  Dense From = storedInput(On, Given.Square);
  On.updateCopy(X, true, [&](const Dense &To) {
    call(On, [&](auto Zero, auto Queue) {
      return clblast::Trsv<decltype(Zero)>(ByColumns, Given.Half, opOf(From),
                                           Given.Diagonal, X.rows(),
                                           MATRIX(From), VECTOR(To), Queue);
    });
  });
}

void solveMatrix(Engine &On, bool IsOnRight, Number Alpha, const Matrix &A,
                 const Matrix &B) {
  Triangle Given(A);
  Dense From = storedInput(On, Given.Square);
  On.updateCopy(B, true, [&](const Dense &To) {
    call(On, [&](auto Zero, auto Queue) {
      return clblast::Trsm(
          ByColumns, IsOnRight ? clblast::Side::kRight : clblast::Side::kLeft,
          Given.Half, opOf(From), Given.Diagonal, B.rows(), B.columns(),
          as<decltype(Zero)>(Alpha), MATRIX(From), MATRIX(To), Queue);
    });
  });
}

} // namespace cuclid::blas

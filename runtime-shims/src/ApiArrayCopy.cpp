// The API for copying rows and bytes of arrays. Each call finds the array's
// memory and becomes a plain copy. Like ApiWork.cpp, this is compiled twice.
#include "Array.h"
#include "Runtime.h"

using namespace cuclid;

namespace {

/// One end of a copy.
struct End {
  char *Start;
  size_t Pitch;
};

/// Where a copy starts in an array's first slice; X is in bytes.
struct Corner {
  cudaArray_const_t Handle;
  size_t X, Y;

  /// Fails unless the array has these rows from here on.
  End rows(size_t Width, size_t Height) const {
    std::shared_ptr<Array> In = find();
    require(Width <= In->rowBytes() - X && Height <= In->rows() - Y);
    return {In->Memory->Address + Y * In->rowBytes() + X, In->rowBytes()};
  }

  /// Fails unless it has this many bytes, going on from row to row.
  End bytes(size_t Count) const {
    End Found = rows(0, 0);
    require(Count == 0 || X + Count <= Found.Pitch * (find()->rows() - Y));
    return Found;
  }

private:
  std::shared_ptr<Array> find() const {
    std::shared_ptr<Array> In =
        runtime().Arrays[const_cast<cudaArray_t>(Handle)];
    require(X <= In->rowBytes() && Y <= In->rows());
    return In;
  }
};

/// Null for a blocking copy.
using Turn = std::optional<cudaStream_t>;

/// \p Find gives the two ends, target first.
template <class Function>
cudaError_t copy(size_t Width, size_t Height, cudaMemcpyKind Kind, Turn In,
                 const Function &Find) {
  std::array<End, 2> Ends{};
  if (cudaError_t Status = api([&] { Ends = Find(); }))
    return Status;
  auto [To, From] = Ends;
  if (Height == 1)
    To.Pitch = From.Pitch = Width;
  return In ? cudaMemcpy2DAsync(To.Start, To.Pitch, From.Start, From.Pitch,
                                Width, Height, Kind, *In)
            : cudaMemcpy2D(To.Start, To.Pitch, From.Start, From.Pitch, Width,
                           Height, Kind);
}

End memory(const void *Start, size_t Pitch = 0) {
  return {static_cast<char *>(const_cast<void *>(Start)), Pitch};
}

cudaError_t rowsIn(Corner To, End From, size_t Width, size_t Height,
                   cudaMemcpyKind Kind, Turn In) {
  return copy(Width, Height, Kind, In, [&] {
    requireArrayAsTarget(Kind);
    return std::array{To.rows(Width, Height), From};
  });
}

cudaError_t rowsOut(End To, Corner From, size_t Width, size_t Height,
                    cudaMemcpyKind Kind, Turn In) {
  return copy(Width, Height, Kind, In, [&] {
    requireArrayAsSource(Kind);
    return std::array{To, From.rows(Width, Height)};
  });
}

cudaError_t bytesIn(Corner To, const void *From, size_t Count,
                    cudaMemcpyKind Kind, Turn In) {
  return copy(Count, 1, Kind, In, [&] {
    requireArrayAsTarget(Kind);
    return std::array{To.bytes(Count), memory(From)};
  });
}

cudaError_t bytesOut(void *To, Corner From, size_t Count, cudaMemcpyKind Kind,
                     Turn In) {
  return copy(Count, 1, Kind, In, [&] {
    requireArrayAsSource(Kind);
    return std::array{memory(To), From.bytes(Count)};
  });
}

} // namespace

cudaError_t cudaMemcpy2DToArray(cudaArray_t To, size_t X, size_t Y,
                                const void *From, size_t Pitch, size_t Width,
                                size_t Height, cudaMemcpyKind Kind) {
  return rowsIn({To, X, Y}, memory(From, Pitch), Width, Height, Kind, {});
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t To, size_t X, size_t Y,
                                     const void *From, size_t Pitch,
                                     size_t Width, size_t Height,
                                     cudaMemcpyKind Kind, cudaStream_t In) {
  return rowsIn({To, X, Y}, memory(From, Pitch), Width, Height, Kind, In);
}

cudaError_t cudaMemcpy2DFromArray(void *To, size_t Pitch,
                                  cudaArray_const_t From, size_t X, size_t Y,
                                  size_t Width, size_t Height,
                                  cudaMemcpyKind Kind) {
  return rowsOut(memory(To, Pitch), {From, X, Y}, Width, Height, Kind, {});
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *To, size_t Pitch,
                                       cudaArray_const_t From, size_t X,
                                       size_t Y, size_t Width, size_t Height,
                                       cudaMemcpyKind Kind, cudaStream_t In) {
  return rowsOut(memory(To, Pitch), {From, X, Y}, Width, Height, Kind, In);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t To, size_t ToX, size_t ToY,
                                     cudaArray_const_t From, size_t FromX,
                                     size_t FromY, size_t Width, size_t Height,
                                     cudaMemcpyKind Kind) {
  return copy(Width, Height, Kind, {}, [&] {
    requireArrayAsTarget(Kind);
    requireArrayAsSource(Kind);
    return std::array{Corner{To, ToX, ToY}.rows(Width, Height),
                      Corner{From, FromX, FromY}.rows(Width, Height)};
  });
}

cudaError_t cudaMemcpyToArray(cudaArray_t To, size_t X, size_t Y,
                              const void *From, size_t Count,
                              cudaMemcpyKind Kind) {
  return bytesIn({To, X, Y}, From, Count, Kind, {});
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t To, size_t X, size_t Y,
                                   const void *From, size_t Count,
                                   cudaMemcpyKind Kind, cudaStream_t In) {
  return bytesIn({To, X, Y}, From, Count, Kind, In);
}

cudaError_t cudaMemcpyFromArray(void *To, cudaArray_const_t From, size_t X,
                                size_t Y, size_t Count, cudaMemcpyKind Kind) {
  return bytesOut(To, {From, X, Y}, Count, Kind, {});
}

cudaError_t cudaMemcpyFromArrayAsync(void *To, cudaArray_const_t From, size_t X,
                                     size_t Y, size_t Count,
                                     cudaMemcpyKind Kind, cudaStream_t In) {
  return bytesOut(To, {From, X, Y}, Count, Kind, In);
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t To, size_t ToX, size_t ToY,
                                   cudaArray_const_t From, size_t FromX,
                                   size_t FromY, size_t Count,
                                   cudaMemcpyKind Kind) {
  return copy(Count, 1, Kind, {}, [&] {
    requireArrayAsTarget(Kind);
    requireArrayAsSource(Kind);
    return std::array{Corner{To, ToX, ToY}.bytes(Count),
                      Corner{From, FromX, FromY}.bytes(Count)};
  });
}

// Doing a call's arithmetic, during its turn on a stream. CLBlast takes only
// dense matrices of its own four types, in buffers, so any other operand is
// copied into such a one, and a result copied back.
#ifndef CUCLID_BLAS_ENGINE_H
#define CUCLID_BLAS_ENGINE_H

#include "Matrix.h"

#include <tuple>

namespace cuclid::blas {

/// A matrix as CLBlast takes it.
struct Dense {
  cl_mem Buffer;
  size_t Offset, Increment, Leading, Stride;
  int Flags; ///< TRANSPOSED and CONJUGATED
};

class Engine {
public:
  Engine(Commands &Turn, cudaDataType Type);

  Number read(const Matrix &Single);
  void write(const Matrix &Single, Number Value);

  /// Runs a kernel of kernels.cl. A Number is passed in the engine's type.
  template <class... Args>
  void launch(const char *Name, size_t Items, const Args &...Arguments) {
    std::apply(
        [&](const auto &...Flat) {
          Turn.launch(kernel(Name), Items, {bytesOf(Flat)...});
        },
        std::tuple_cat(flatten(Arguments)...));
  }

  /// Out = Alpha A + Beta B, where a factor of zero leaves its matrix unread.
  void combine(Number Alpha, const Matrix &A, Number Beta, const Matrix &B,
               const Matrix &Out);
  void copy(const Matrix &From, const Matrix &To);
  void scale(Number Factor, const Matrix &Out);
  /// Dense scratch memory in the shape of \p Like.
  Matrix blank(const Matrix &Like);
  Matrix copyOf(const Matrix &From);

  /// \p IsVector allows steps between the elements of a column.
  Dense input(const Matrix &From, bool IsVector = false);
  /// Lets \p Change work on \p Out, with its old values if it \p Reads them.
  void update(const Matrix &Out, bool IsVector, bool Reads,
              const std::function<void(const Dense &)> &Change);
  /// The same, always on a copy: some of CLBlast's routines copy all of the
  /// buffer that comes before their operand, and an element after it.
  void updateCopy(const Matrix &Out, bool Reads,
                  const std::function<void(const Dense &)> &Change);

  Commands &Turn;
  const cudaDataType Type;

private:
  struct Encoded {
    alignas(16) char Bytes[16];
  };

  KernelSource kernel(const char *Name) const;
  std::tuple<cl_mem, cl_ulong, layout> flatten(const Matrix &Given) const;
  std::tuple<Encoded> flatten(Number Given) const;
  template <class T> std::tuple<T> flatten(const T &Given) const {
    return Given;
  }
  KernelArgument bytesOf(const Encoded &Given) const;
  template <class T> KernelArgument bytesOf(const T &Given) const {
    return Given;
  }

  bool suitsCLBlast(const Matrix &Located, bool IsVector) const;
  Dense asDense(const Matrix &Located) const;
};

} // namespace cuclid::blas

#endif

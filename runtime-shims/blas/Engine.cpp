#include "Engine.h"

#include <climits>

namespace cuclid::blas {
namespace {

constexpr char KernelText[] =
#include "kernels.inc"
    ;

bool isDouble(cudaDataType Type) {
  return Type == CUDA_R_64F || Type == CUDA_C_64F;
}

/// CLBlast's kernels index with an int.
bool isIndexable(const Matrix &Located) {
  const layout &As = Located.As;
  return Located.At.Offset / sizeOf(Located.type()) +
             (As.rows - 1) * As.row_step + (As.columns - 1) * As.column_step +
             (As.batches - 1) * As.batch_step <
         INT_MAX;
}

} // namespace

Engine::Engine(Commands &Turn, cudaDataType Type) : Turn(Turn), Type(Type) {
  if (isDouble(Type))
    Turn.requireDouble("cuBLAS");
}

KernelSource Engine::kernel(const char *Name) const {
  return {"cuBLAS", KernelText,
          "-DIS_DOUBLE=" + std::to_string(isDouble(Type)) +
              " -DIS_COMPLEX=" + std::to_string(isComplex(Type)),
          Name};
}

std::tuple<cl_mem, cl_ulong, layout>
Engine::flatten(const Matrix &Given) const {
  Place At = Given.size() ? Turn.locate(Given.At) : Place{};
  return {At.Buffer, At.Offset, Given.As};
}

std::tuple<Engine::Encoded> Engine::flatten(Number Given) const {
  Encoded Result{};
  encode(Given, Result.Bytes, Type);
  return Result;
}

KernelArgument Engine::bytesOf(const Encoded &Given) const {
  KernelArgument Result = Given;
  Result.Size = sizeOf(Type);
  return Result;
}

Number Engine::read(const Matrix &Single) {
  Encoded Value{};
  Turn.read(Value.Bytes, Single.At, sizeOf(Single.type()));
  return decode(Value.Bytes, Single.type());
}

void Engine::write(const Matrix &Single, Number Value) {
  Encoded Result{};
  encode(Value, Result.Bytes, Single.type());
  Turn.write(Single.At, Result.Bytes, sizeOf(Single.type()));
}

void Engine::combine(Number Alpha, const Matrix &A, Number Beta,
                     const Matrix &B, const Matrix &Out) {
  launch("combine", Out.size(), Alpha, Alpha == 0. ? Matrix() : A, Beta,
         Beta == 0. ? Matrix() : B, Out);
}

void Engine::copy(const Matrix &From, const Matrix &To) {
  combine(1, From, 0, {}, To);
}

void Engine::scale(Number Factor, const Matrix &Out) {
  if (Factor != 1.)
    combine(Factor, Out, 0, {}, Out);
}

Matrix Engine::blank(const Matrix &Like) {
  return Matrix::dense(Turn.scratch(Like.size() * sizeOf(Type)), Type,
                       Like.rows(), Like.columns(), Like.As.batches);
}

Matrix Engine::copyOf(const Matrix &From) {
  Matrix Result = blank(From);
  copy(From, Result);
  return Result;
}

bool Engine::suitsCLBlast(const Matrix &Located, bool IsVector) const {
  const layout &As = Located.As;
  return Located.At.Buffer && Located.type() == Type &&
         Located.At.Offset % sizeOf(Type) == 0 && Located.isWhole() &&
         !Located.has(INDIRECT) &&
         (Located.has(TRANSPOSED) || !Located.has(CONJUGATED)) && !As.origin &&
         (IsVector ? As.row_step > 0 : As.row_step == 1) &&
         As.batch_step >= 0 && isIndexable(Located);
}

Dense Engine::asDense(const Matrix &Located) const {
  if (!isIndexable(Located))
    Turn.fail(cudaErrorNotSupported,
              "an operand of cuBLAS can have fewer than 2^31 elements here");
  const layout &As = Located.As;
  return {Located.At.Buffer,     Located.At.Offset / sizeOf(Type),
          size_t(As.row_step),   size_t(As.column_step),
          size_t(As.batch_step), As.flags};
}

Dense Engine::input(const Matrix &From, bool IsVector) {
  Matrix Located = {Turn.locate(From.At), From.As};
  // A matrix that the whole batch shares is copied once.
  if (!From.As.batch_step && !From.has(INDIRECT))
    Located.As.batches = 1;
  return asDense(suitsCLBlast(Located, IsVector) ? Located : copyOf(Located));
}

void Engine::update(const Matrix &Out, bool IsVector, bool Reads,
                    const std::function<void(const Dense &)> &Change) {
  Matrix Located = {Turn.locate(Out.At), Out.As};
  if (suitsCLBlast(Located, IsVector))
    Change(asDense(Located));
  else
    updateCopy(Located, Reads, Change);
}

void Engine::updateCopy(const Matrix &Out, bool Reads,
                        const std::function<void(const Dense &)> &Change) {
  Matrix Copy = Reads ? copyOf(Out) : blank(Out);
  Change(asDense(Copy));
  copy(Copy, Out);
}

} // namespace cuclid::blas

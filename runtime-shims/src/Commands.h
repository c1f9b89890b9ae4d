// What the libraries in blas/, fft/ and rand/ use of the runtime: a turn on a
// stream, in which they put their own commands on its OpenCL queue.
#ifndef CUCLID_RUNTIME_COMMANDS_H
#define CUCLID_RUNTIME_COMMANDS_H

#include "Hardware.h"

#include <functional>

namespace cuclid {

class Stream;

/// Memory as a kernel takes it: it starts at `(ulong)Buffer + Offset`. Where no
/// buffer stands for it, that is null and the offset is the address.
struct Place {
  cl_mem Buffer = nullptr;
  cl_ulong Offset = 0;

  static Place at(const void *Address) { return {nullptr, uintptr_t(Address)}; }
};

/// A library's own kernel.
struct KernelSource {
  const char *Library; ///< Stands for the text, in messages and in the cache.
  const char *Text;
  std::string Options;
  const char *Name;
};

struct KernelArgument {
  template <class T>
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a handle.
  KernelArgument(const T &Value) : Bytes(&Value), Size(sizeof Value) {}

  const void *Bytes;
  size_t Size;
};

/// One turn. It runs without the runtime's lock, so it may wait for the queue,
/// but it must not call CUDA's API. Whatever fails throws a Failure.
class __attribute__((visibility("default"))) Commands {
public:
  /// A buffer that the stream keeps between turns.
  struct Spare {
    Owned<cl_mem> Buffer;
    size_t Size;
  };

  Commands(Stream &In, cl_command_queue Queue);
  Commands(const Commands &) = delete;
  Commands &operator=(const Commands &) = delete;
  ~Commands();

  /// Checks that the device can reach \p Given, and finds its buffer.
  Place locate(Place Given) const;
  Owned<cl_mem> createBuffer(size_t Bytes, const void *Initial = nullptr) const;
  /// Memory for the commands of this turn.
  Place scratch(size_t Bytes);
  /// Runs at least \p Items work-items, in one dimension.
  void launch(const KernelSource &Code, size_t Items,
              std::initializer_list<KernelArgument> Arguments) const;

  /// These wait for the commands so far.
  void read(void *To, Place From, size_t Bytes) const;
  void write(Place To, const void *From, size_t Bytes) const;

  /// As the functions of these names in Error.h and OpenCL.h.
  [[noreturn]] void fail(cudaError_t Code, const std::string &Reason) const;
  void check(cl_int Status, const char *Action) const;
  void requireDouble(const char *Library) const;

  const Hardware &Facts;
  cl_context Context;
  cl_command_queue Queue;

private:
  Stream &In;
  std::vector<Spare> Unused, Used;
};

using Turn = std::function<void(Commands &)>;

/// Runs \p Body now or, if the stream is capturing, whenever the graph runs. So
/// it must own all that it refers to.
__attribute__((visibility("default"))) cudaError_t takeTurn(cudaStream_t In,
                                                            Turn Body);

/// Explains on stderr, once, why a call fails that would not under CUDA.
__attribute__((visibility("default"))) void
explainFailure(const std::string &Reason);

} // namespace cuclid

#endif

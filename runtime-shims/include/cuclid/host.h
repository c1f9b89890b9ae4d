// What the C++ that Cuclid writes for a CUDA file calls. It is C++11.
#ifndef CUCLID_HOST_H
#define CUCLID_HOST_H

#include "../cuda_runtime.h"
#include "device/lambdas.h"
#include "module.h"
#include <new>
#include <stdio.h>
#include <stdlib.h>

// The device code is gone, and with it the uses of some of the user's
// declarations. The rest is what nvcc accepts without a word.
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#pragma GCC diagnostic ignored "-Wunknown-pragmas"
#pragma GCC diagnostic ignored "-Wregister"
#ifdef __clang__
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#pragma clang diagnostic ignored "-Wdeprecated-register"
#pragma clang diagnostic ignored "-Wunneeded-internal-declaration"
#pragma clang diagnostic ignored "-Wunused-lambda-capture"
#pragma clang diagnostic ignored "-Wunused-private-field"
#define CUCLID_ALLOW_ANY_TEXT                                                  \
  _Pragma("clang diagnostic ignored \"-Winvalid-source-encoding\"")
#else
#define CUCLID_ALLOW_ANY_TEXT
#endif

/// Comes between the user's code and the table.
#define CUCLID_BEGIN_TABLE                                                     \
  CUCLID_ALLOW_ANY_TEXT                                                        \
  _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")              \
      _Pragma("GCC diagnostic ignored \"-Wfloat-equal\"")                      \
          _Pragma("GCC diagnostic ignored \"-Woverlength-strings\"")

/// Fails the build if what the kernels took for granted is no longer so.
#define CUCLID_BAKED_IN(...)                                                   \
  static_assert(__VA_ARGS__, "the OpenCL kernels rely on " #__VA_ARGS__        \
                             "; translate again, or edit both sides")

/// Defines the string \p Name as the contents of \p File, which the assembler
/// looks for in the current folder and then on the include path.
#define CUCLID_EMBED(Name, File)                                               \
  __asm__(".pushsection .rodata\n.weak " #Name "\n.hidden " #Name "\n" #Name   \
          ":\n.incbin \"" File "\"\n.byte 0\n.popsection");                    \
  extern "C" __attribute__((visibility("hidden"))) const char Name[]

/// After the name of a function-like macro, keeps it from being expanded.
#define CUCLID_NO_EXPANSION

namespace cuclid {

/// What stood between `<<<` and `>>>`. It waits for the next stub that this
/// thread calls, behind any launches that the kernel's arguments make.
class Config {
public:
  Config(dim3 Grid, dim3 Block, size_t Shared = 0, cudaStream_t Queue = nullptr)
      : GridSize(Grid), BlockSize(Block), SharedBytes(Shared), Stream(Queue),
        Outer(waiting()) {
    waiting() = this;
  }
  Config(const Config &) = delete;
  Config &operator=(const Config &) = delete;
  ~Config() {
    if (waiting() == this)
      waiting() = Outer;
  }

  /// The innermost one that waits, if any. It waits no longer.
  static const Config *take() {
    const Config *Taken = waiting();
    if (Taken)
      waiting() = Taken->Outer;
    return Taken;
  }

  const dim3 GridSize;
  const dim3 BlockSize;
  const size_t SharedBytes;
  CUstream_st *const Stream;

private:
  // A launch and its stub may be in different shared libraries.
  __attribute__((visibility("default"))) static const Config *&waiting() {
    static thread_local const Config *Innermost = nullptr;
    return Innermost;
  }

  const Config *const Outer;
};

namespace detail {

template <class Type> struct Unqualified {
  using Result = Type;
};
template <class Type> struct Unqualified<const Type> : Unqualified<Type> {};
template <class Type> struct Unqualified<volatile Type> : Unqualified<Type> {};
template <class Type>
struct Unqualified<const volatile Type> : Unqualified<Type> {};
template <class Type> struct Unqualified<Type *__restrict__> {
  using Result = Type *;
};

template <class> struct IsReference {
  static constexpr bool Answer = false;
};
template <class Type> struct IsReference<Type &> {
  static constexpr bool Answer = true;
};
template <class Type> struct IsReference<Type &&> : IsReference<Type &> {};

template <class... Params> struct KernelOf {
  using Pointer = void (*)(typename Unqualified<Params>::Result...);
};

// Static, as cudaLaunchKernel depends on the file's choice of default stream.
static inline void launch(const void *Stub, void **Arguments) {
  if (const Config *How = Config::take())
    cudaLaunchKernel(Stub, How->GridSize, How->BlockSize, Arguments,
                     How->SharedBytes, How->Stream);
  else // Called like a function. An empty grid leaves the error to be found.
    cudaLaunchKernel(Stub, dim3(0), dim3(0), Arguments, 0, nullptr);
}

} // namespace detail

/// The address by which the runtime knows a variable's host twin.
template <class Type> void *variable(Type &Twin) {
  // Under -Wcast-qual, GCC refuses every direct cast from `__restrict__`.
  return reinterpret_cast<void *>(
      reinterpret_cast<__UINTPTR_TYPE__>(__builtin_addressof(Twin)));
}

/// The address by which the runtime knows a kernel.
template <class Signature> const void *kernel(Signature *Stub) {
  return reinterpret_cast<const void *>(Stub);
}

/// The body of a kernel on the host, given the kernel and its parameters. Their
/// types must be given too if any is a reference, which goes as a pointer.
template <class... Params>
static void stub(typename detail::KernelOf<Params...>::Pointer Self,
                 Params &...Arguments) {
  void *Objects[] = {cuclid::variable(Arguments)..., nullptr};
  void **Next = Objects;
  void *Addresses[] = {
      (detail::IsReference<Params>::Answer ? Next++ : *Next++)..., *Next};
  detail::launch(cuclid::kernel(Self), Addresses);
}

/// The body of a `__device__` function on the host.
template <class... Params> [[noreturn]] void deviceOnly(const Params &...) {
  fputs("cuclid: host code called a __device__ function\n", stderr);
  abort();
}

/// The object that host and device share for a `__managed__` variable.
template <class Type> Type &managed(const Module *Code, const char *LinkName) {
  return *static_cast<Type *>(managedAddress(Code, LinkName));
}

namespace {
/// Names a lambda by its place, and by the template arguments around it.
template <unsigned Place, class... Context> struct Site {};
} // namespace

/// Template arguments that are not types, as types.
template <class Type, Type> struct ValueArgument {};
template <template <class...> class> struct TemplateArgument {};

namespace detail {

/// A closure's bytes and nothing else, as the device reads them. What else is
/// known of its type is kept once for each site.
template <class Where, size_t Size, size_t Align> class Closure {
public:
  template <class Real> Closure(const Real &Original, void (*Call)()) {
    operations({&copy<Real>, &destroy<Real>, Call}).Copy(Bytes, &Original);
  }
  Closure(const Closure &Other) { operations().Copy(Bytes, Other.Bytes); }
  Closure &operator=(const Closure &) = delete;
  ~Closure() { operations().Destroy(Bytes); }

protected:
  struct Operations {
    void (*Copy)(void *, const void *);
    void (*Destroy)(void *);
    void (*Call)();
  };

  static const Operations &operations(Operations First = {}) {
    static const Operations Kept = First;
    return Kept;
  }

  alignas(Align) mutable unsigned char Bytes[Size];

private:
  template <class Real> static void copy(void *To, const void *From) {
    ::new (To) Real(*static_cast<const Real *>(From));
  }
  template <class Real> static void destroy(void *Object) {
    static_cast<Real *>(Object)->~Real();
  }
};

template <class Class, class Result, class... Params>
auto signatureOf(Result (Class::*)(Params...)) -> Result (*)(Params...);
template <class Class, class Result, class... Params>
auto signatureOf(Result (Class::*)(Params...) const) -> Result (*)(Params...);

} // namespace detail

/// An extended lambda, under a type that the table of kernels can name. Only
/// the device may call this one.
template <class Where, size_t Size, size_t Align, class Signature = void>
struct Lambda : detail::Closure<Where, Size, Align> {
  template <class Real>
  Lambda(Where, const Real &Original)
      : detail::Closure<Where, Size, Align>(Original, nullptr) {}

  static constexpr LambdaKind Kind = DeviceOnly;

  template <class... Params> int operator()(Params &&...) const {
    deviceOnly();
  }
};

/// One that host code may call too.
template <class Where, size_t Size, size_t Align, class Result, class... Params>
struct Lambda<Where, Size, Align, Result (*)(Params...)>
    : detail::Closure<Where, Size, Align> {
  template <class Real>
  Lambda(Where, const Real &Original)
      : detail::Closure<Where, Size, Align>(
            Original, reinterpret_cast<void (*)()>(&call<Real>)) {}

  static constexpr LambdaKind Kind = HostAndDevice;

  Result operator()(Params... Arguments) const {
    auto *Call = reinterpret_cast<Result (*)(void *, Params &&...)>(
        this->operations().Call);
    return Call(this->Bytes, static_cast<Params &&>(Arguments)...);
  }

private:
  template <class Real>
  static Result call(void *Object, Params &&...Arguments) {
    return (*static_cast<Real *>(Object))(static_cast<Params &&>(Arguments)...);
  }
};

/// One for the device alone, of which the host knows the result's type.
template <class Signature> struct Typed;
template <class Where, size_t Size, size_t Align, class Signature>
struct Lambda<Where, Size, Align, Typed<Signature>>
    : Lambda<Where, Size, Align, Signature> {
  template <class Real>
  Lambda(Where Place, const Real &Original)
      : Lambda<Where, Size, Align, Signature>(Place, Original) {}

  static constexpr LambdaKind Kind = DeviceWithResult;
};

template <class Where, size_t Size, size_t Align, class Signature>
struct __kind_of_lambda<Lambda<Where, Size, Align, Signature>> {
  enum : unsigned { Kind = Lambda<Where, Size, Align, Signature>::Kind };
};

template <class Where, class Real>
Lambda<Where, sizeof(Real), alignof(Real),
       Typed<decltype(detail::signatureOf(&Real::operator()))>>
typedLambda(const Real &Original) {
  return {Where(), Original};
}

template <class Where, class Real>
Lambda<Where, sizeof(Real), alignof(Real)> deviceLambda(const Real &Original) {
  return {Where(), Original};
}

template <class Where, class Real>
Lambda<Where, sizeof(Real), alignof(Real),
       decltype(detail::signatureOf(&Real::operator()))>
callableLambda(const Real &Original) {
  return {Where(), Original};
}

} // namespace cuclid

#endif

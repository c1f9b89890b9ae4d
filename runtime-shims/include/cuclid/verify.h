// What the C++ that `cuclid-nvcc --verify` writes also calls. It is C++11.
#ifndef CUCLID_VERIFY_H
#define CUCLID_VERIFY_H

#include "host.h"

namespace cuclid {

/// Has the launches of \p Code checked for the life of this object.
class __attribute__((visibility("default"))) Verification {
public:
  /// \p Verifier is the path of the library that does the checking. The bytes
  /// at \p Reference are a shared library of the original device code.
  Verification(const Module *Code, const char *Verifier, const char *Reference,
               size_t Size);
  Verification(const Verification &) = delete;
  Verification &operator=(const Verification &) = delete;
  ~Verification();

private:
  const Module *const Code;
};

/// Has all kernels include \p Text in place of the runtime's helper \p Name.
__attribute__((visibility("default"))) void replaceHelper(const char *Name,
                                                          const char *Text);

struct LaunchPlace {
  const char *File;
  unsigned Line;
};

/// Where the launch that this thread is making stands, if that is known.
__attribute__((visibility("default"))) LaunchPlace &launchPlace();

/// For its life, launches and kernel nodes are made where it was written.
class Placed {
public:
  explicit Placed(const char *File = __builtin_FILE(),
                  unsigned Line = __builtin_LINE())
      : Enclosing(launchPlace()) {
    launchPlace() = {File, Line};
  }
  ~Placed() { launchPlace() = Enclosing; }

private:
  const LaunchPlace Enclosing;
};

class PlacedConfig : Config, Placed {
public:
  PlacedConfig(dim3 Grid, dim3 Block, size_t Shared = 0,
               cudaStream_t Queue = nullptr,
               const char *File = __builtin_FILE(),
               unsigned Line = __builtin_LINE())
      : Config(Grid, Block, Shared, Queue), Placed(File, Line) {}
};

} // namespace cuclid

#endif

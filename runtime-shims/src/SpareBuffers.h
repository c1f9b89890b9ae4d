// A new buffer costs a kernel to learn its address, and the driver may map
// memory for it. Loops free and allocate the same sizes, so a device keeps the
// last large buffer that the program freed, and the last few small ones.
#ifndef CUCLID_RUNTIME_SPAREBUFFERS_H
#define CUCLID_RUNTIME_SPAREBUFFERS_H

#include "OpenCL.h"

#include <vector>

namespace cuclid {

class Allocation;

class SpareBuffers {
public:
  /// May keep the buffer of \p Freed, which nothing is using.
  void take(Allocation &Freed);
  /// Returns false if it has no buffer for \p Fresh.
  bool give(Allocation &Fresh);

private:
  struct Spare {
    Owned<cl_mem> Buffer;
    char *Address;
    size_t Size;
  };
  std::vector<Spare> Small, Large;
};

} // namespace cuclid

#endif

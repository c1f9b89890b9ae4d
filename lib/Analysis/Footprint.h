// Whether the runtime may give a kernel a replica of managed memory, at another
// address, in place of the memory itself; and what must then be written back.
//
//   void scale(float *out, const float *in)    // `out` gets stores of 4 bytes
//   void wait(volatile int *flag)              // must see the host's stores
//   void link(Node *a, Node *b) { a->next = b; }   // must store b's address
//   void hop(int *a, long *far) { a[*far] = 1; }   // may leave a's allocation
#ifndef CUCLID_ANALYSIS_FOOTPRINT_H
#define CUCLID_ANALYSIS_FOOTPRINT_H

#include "IR/Module.h"

namespace cuclid {

struct Footprint {
  struct Param {
    /// Each store through it covers aligned pieces of this many bytes. 0 if
    /// there is no store.
    uint8_t Grain = 0;
    /// Each is to one word for the grid or the block, as that of a flag is.
    bool IsFlag = false;
    /// Its integers of 64 bits may be added to a pointer.
    bool IsStride = false;
  };

  /// All `__managed__` variables count as the last.
  std::array<Param, 64> Params;
  bool HasAtomics = false; ///< Through one of them.
};

/// Null unless \p Kernel reaches global memory through its parameters and
/// variables alone, lets no address out, and neither waits for the host or
/// another kernel nor tells them anything before it ends. Needs the shared
/// passes.
std::optional<Footprint> footprintOf(ir::Function *Kernel);

} // namespace cuclid

#endif

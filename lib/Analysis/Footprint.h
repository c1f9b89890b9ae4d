// Whether the runtime may give a kernel a replica of managed memory, at another
// address, in place of the memory itself; and what must then be written back.
//
//   void scale(float *out, const float *in)    // `out` gets stores of 4 bytes
//   void wait(volatile int *flag)              // must see the host's stores
//   void link(Node *a, Node *b) { a->next = b; }   // must store b's address
#ifndef CUCLID_ANALYSIS_FOOTPRINT_H
#define CUCLID_ANALYSIS_FOOTPRINT_H

#include "IR/Module.h"

namespace cuclid {

struct Footprint {
  /// All `__managed__` variables count as this parameter.
  static constexpr unsigned ManagedVariables = 63;

  /// By parameter: each store through it covers aligned pieces of this many
  /// bytes. 0 if there is no store.
  std::array<uint8_t, ManagedVariables + 1> Grains{};
  bool HasAtomics = false; ///< Through one of them.
};

/// Null unless \p Kernel reaches global memory through its parameters and
/// variables alone, lets no address out, and neither waits for the host or
/// another kernel nor tells them anything before it ends. Needs the shared
/// passes.
std::optional<Footprint> footprintOf(ir::Function *Kernel);

} // namespace cuclid

#endif

// The stacks of all fibers. They are kept from launch to launch, since fresh
// pages are slow, and cost only what is touched.
#ifndef CUCLID_VERIFY_STACKS_H
#define CUCLID_VERIFY_STACKS_H

#include "Verifier.h"

namespace cuclid::verify {

/// Number \p Index of those with this \p Size.
Region stackAt(size_t Index, size_t Size);

bool isOnStack(uintptr_t Address);

} // namespace cuclid::verify

#endif

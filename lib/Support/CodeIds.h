#ifndef CUCLID_SUPPORT_CODEIDS_H
#define CUCLID_SUPPORT_CODEIDS_H

#include "llvm/Support/xxhash.h"

namespace cuclid {

/// What device memory holds for a pointer to the function or vtable with this
/// link name. It is the same in every file, is never 0, and has no tag if seen
/// as a pointer.
inline int64_t codeId(llvm::StringRef LinkName) {
  return static_cast<int64_t>((llvm::xxh3_64bits(LinkName) >> 2) | 1);
}

} // namespace cuclid

#endif

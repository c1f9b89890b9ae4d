#ifndef CUCLID_FRONTEND_LACKING_H
#define CUCLID_FRONTEND_LACKING_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cuclid {

/// Clang reports a part of CUDA that Cuclid lacks as a missing file or an
/// unknown name, which reads like the user's mistake. If \p Message quotes such
/// a name, gives a hint that says whose gap it is; otherwise nothing.
std::string hintForLacking(llvm::StringRef Message);

} // namespace cuclid

#endif

// Only the active branches of a file are translated. A team that owns the
// result may turn on another, or give a macro a new meaning, and the kernels
// would not follow.
#ifndef CUCLID_HOST_BRANCHES_H
#define CUCLID_HOST_BRANCHES_H

#include "Host/Checks.h"

namespace cuclid {

/// Warns of each inactive branch that holds CUDA, or is a part of device code.
void warnOfUnportedBranches(const ParsedUnit &Unit, Diagnostics &Diags);

/// The same for a C or C++ file.
void warnOfUnportedBranches(const clang::SourceManager &Sources,
                            const Transcript &Read, Diagnostics &Diags);

/// Text for the end of the host code, which stops its build if a macro that
/// shaped the \p Device code no longer is as \p View has it. Leaves the values
/// that \p Checks cover to them.
std::string guardMacros(const ParsedUnit &Device, const ParsedUnit &View,
                        llvm::ArrayRef<Check> Checks);

} // namespace cuclid

#endif

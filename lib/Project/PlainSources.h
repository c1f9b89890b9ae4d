#ifndef CUCLID_PROJECT_PLAINSOURCES_H
#define CUCLID_PROJECT_PLAINSOURCES_H

#include "Driver/Toolkit.h"
#include "Project/Database.h"
#include "Support/Diagnostics.h"

namespace cuclid {

/// A C or C++ file needs no translation, but it may call CUDA. Reports the
/// headers and names of CUDA's that it uses and Cuclid lacks, and nothing else:
/// the rest is for its own compiler to judge.
void checkPlainSource(const SourceUnit &Unit, const Toolkit &Kit,
                      Diagnostics &Diags);

} // namespace cuclid

#endif

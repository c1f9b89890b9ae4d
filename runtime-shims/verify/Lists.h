#ifndef CUCLID_VERIFY_LISTS_H
#define CUCLID_VERIFY_LISTS_H

#include "Compare.h"

namespace cuclid::verify {

/// Compares a buffer with \p Actual as multisets of its elements. Returns the
/// first element of the reference's that the device lacks.
std::optional<Difference> compareAsLists(const Memory &Global, const Buffer &In,
                                         const char *Actual,
                                         const OrderStudy &Orders,
                                         const Tolerance &Allowed);

} // namespace cuclid::verify

#endif

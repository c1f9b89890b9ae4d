// Whether edited OpenCL text defines its constants and types as the host does.
// Only the driver can say what the text means, so a small kernel measures them.
#ifndef CUCLID_RUNTIME_AGREEMENT_H
#define CUCLID_RUNTIME_AGREEMENT_H

#include <cuclid/edits.h>

#include <string>
#include <vector>

namespace cuclid {

class Device;

/// The first of \p Facts that does not hold in the module's portable text, as a
/// sentence; empty if all do. The facts have the text's names, and those that
/// it does not define are passed over.
std::string findDisagreement(const Device &On, const Module &Code,
                             const std::vector<Fact> &Facts);

} // namespace cuclid

#endif

// The host's half of device printf.
#ifndef CUCLID_RUNTIME_FORMAT_H
#define CUCLID_RUNTIME_FORMAT_H

#include <cstdint>
#include <string>
#include <vector>

namespace cuclid {

/// Formats one call. \p Strings is the format and then the text of each %s,
/// each ended by a zero. \p Args are integers extended to 64 bits, or the bits
/// of doubles. A conversion that is unknown or has no argument is kept as is.
std::string formatRecord(std::string_view Strings,
                         const std::vector<uint64_t> &Args);

} // namespace cuclid

#endif

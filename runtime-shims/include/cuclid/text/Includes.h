#ifndef CUCLID_TEXT_INCLUDES_H
#define CUCLID_TEXT_INCLUDES_H

#include <optional>
#include <string>
#include <vector>

namespace cuclid::text {

/// The whole of a file; nothing if it cannot be read.
std::optional<std::string> readWhole(const std::string &Path);

/// The text of a `.cl` file, with that of each header in place of its
/// `#include`. Cuclid's helpers are left for the runtime to include. Adds the
/// files that it reads to \p Read.
std::optional<std::string> readWithHeaders(const std::string &Path,
                                           std::vector<std::string> &Read);

/// A `#line` directive that any driver takes, whatever is in \p Name.
std::string lineDirective(size_t Number, std::string_view Name);

} // namespace cuclid::text

#endif

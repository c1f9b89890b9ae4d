#ifndef CUCLID_HOST_HEADERS_H
#define CUCLID_HOST_HEADERS_H

#include "Host/Editor.h"
#include "Host/Host.h"

namespace cuclid {

/// The edited source, and what it includes.
struct EditedFiles {
  /// Starts with the pre-included headers and a `#line` directive.
  std::string Source;
  std::vector<HostCode::File> Headers;
};

/// An edited header becomes a copy named NAME.HEADER, beside NAME.cpp. So does
/// each header that includes one, since its directive must name the copy. The
/// source's own folder is expected on the host compiler's -iquote path.
EditedFiles copyEditedFiles(const ParsedUnit &Unit, TextEdits Edits,
                            const HostOptions &Options);

} // namespace cuclid

#endif

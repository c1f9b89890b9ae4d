// The facts of a translation, as the editor of one open file shows them.
#ifndef CUCLID_IDE_PRESENTATION_H
#define CUCLID_IDE_PRESENTATION_H

#include "Project/Facts.h"
#include "llvm/Support/LSP/Protocol.h"

namespace cuclid {

struct OpenFile {
  llvm::StringRef Path;
  llvm::StringRef Text;
};

/// Those that lie in \p File. If it is the translated source, an error in a
/// header also shows, at the call or the #include that leads there.
std::vector<llvm::lsp::Diagnostic> diagnosticsFor(OpenFile File,
                                                  const FileFacts &Facts);

/// The OpenCL of the kernel that is named at \p At, or defined around it.
std::optional<llvm::lsp::Hover> hoverFor(OpenFile File, const FileFacts &Facts,
                                         llvm::lsp::Position At);

} // namespace cuclid

#endif

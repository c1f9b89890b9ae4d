// What became of each source of a project. `cuclid check`, the report of
// `cuclid port` and the language server all show these facts.
#ifndef CUCLID_PROJECT_FACTS_H
#define CUCLID_PROJECT_FACTS_H

#include "Driver/Kernels.h"
#include "llvm/Support/JSON.h"

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace cuclid {

enum class Outcome : uint8_t {
  Ported,
  Unchanged, ///< Plain C or C++, which needs no translation.
  Failed,    ///< The diagnostics say why, a crash included.
};

struct FileFacts {
  std::string Source;
  /// Tells apart the configurations of one source, such as by their targets.
  std::string Configuration;
  Outcome Result = Outcome::Failed;
  /// As Diagnostics::all() has them: each note follows what it explains.
  std::vector<Diagnostic> Messages;
  std::vector<KernelFacts> Kernels;
  /// The files written for it, relative to the ported tree.
  std::vector<std::string> Outputs;
};

/// The facts of a translation, which failed if \p Diags has an error. Each
/// diagnostic gets its excerpt, from \p Files or else from the disk.
FileFacts gatherFacts(llvm::StringRef Source, const Diagnostics &Diags,
                      std::vector<KernelFacts> Kernels,
                      llvm::vfs::FileSystem *Files = nullptr);

/// The facts of a source that never got as far as diagnostics of its own:
/// \p Why is SourceUnit::Problem, or how its worker died.
FileFacts failedFacts(llvm::StringRef Source, llvm::StringRef Why);

/// Respells every path in \p Facts, inside messages too, that lies in the
/// folder \p From: "From/a.cu" becomes "To/a.cu", or "a.cu" if \p To is empty.
void movePaths(FileFacts &Facts, llvm::StringRef From, llvm::StringRef To = "");

/// Reads as Latin-1 those of \p Bytes that are not UTF-8.
std::string asUTF8(llvm::StringRef Bytes);

/// The columns of editors and of SARIF count these units.
size_t lengthInUTF16(llvm::StringRef UTF8);

/// A file's entry in cuclid-report.json.
/// `llvm::json::parse<FileFacts>` reads it back.
llvm::json::Value toJSON(const FileFacts &Facts);
bool fromJSON(const llvm::json::Value &Value, FileFacts &Facts,
              llvm::json::Path Where);

} // namespace cuclid

#endif

#ifndef CUCLID_FRONTEND_PARSE_H
#define CUCLID_FRONTEND_PARSE_H

#include "Frontend/Options.h"
#include "Frontend/ParsedUnit.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace cuclid {

struct ParseRequest {
  std::string Path;
  const Options &Opts;
  /// The folder that holds our cuda_runtime.h.
  std::string IncludeDir;
  /// Parse without `__CUDA_ARCH__`, to see what the host compiler will see.
  bool AsHost = false;
  /// What to read instead of the disk.
  llvm::vfs::FileSystem *Files = nullptr;
  /// Called before the first token is read, and after the last.
  llvm::function_ref<void(clang::Preprocessor &)> Prepare;
  llvm::function_ref<void(clang::Sema &)> AtEnd;
  /// For ParsedUnit::Id. By default, one is made from the path and the options.
  std::string Id;
};

/// The folder with Thrust, CUB and libcu++, which is searched after the user's.
/// Their newer releases refuse a \p Standard before C++17, so those get
/// another.
std::string ccclDir(llvm::StringRef IncludeDir, llvm::StringRef Standard = "");

struct FileRead {
  std::string Path;
  bool IsSystem;
};

/// Parses one CUDA file as nvcc would and, if it has no error, calls \p Use
/// while its AST is alive. Returns the files that were read, the source first.
std::vector<FileRead> parse(const ParseRequest &Request, Diagnostics &Diags,
                            llvm::function_ref<void(const ParsedUnit &)> Use);

} // namespace cuclid

#endif

// How Clang is asked to parse CUDA.
//
// Most of a small file's parse would go on cuclid/prelude.h and the standard
// headers that it brings, so that is precompiled once, into the user's cache.
#ifndef CUCLID_FRONTEND_INVOCATION_H
#define CUCLID_FRONTEND_INVOCATION_H

#include "Frontend/Parse.h"
#include <memory>

namespace clang {
class CompilerInstance;
class CompilerInvocation;
class DiagnosticConsumer;
} // namespace clang

namespace cuclid {

/// Reads the prelude from \p Precompiled or, if that is empty, as text. Returns
/// null if Clang refuses the options.
std::shared_ptr<clang::CompilerInvocation>
parseInvocation(const ParseRequest &Request, llvm::StringRef Precompiled,
                clang::DiagnosticConsumer &Errors);

/// For a C or C++ file, with the host compiler's \p Flags. Those that Clang
/// does not know are errors, which do not stop it.
std::shared_ptr<clang::CompilerInvocation>
plainInvocation(const Options::Input &Source, llvm::ArrayRef<std::string> Flags,
                clang::DiagnosticConsumer &Errors);

/// The command line that comes closest to our parse in a stock Clang, which may
/// be an older one.
Options::Strings stockClangCommand(const ParseRequest &Request);

/// Where the prelude for these options is kept. Empty if there is no cache.
std::string precompiledPreludePath(const ParseRequest &Request);

bool precompilePrelude(const ParseRequest &Request, llvm::StringRef Path);

/// The headers that \p Clang has read in precompiled form.
std::vector<std::string> precompiledFiles(clang::CompilerInstance &Clang);

} // namespace cuclid

#endif

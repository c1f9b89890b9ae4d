// The steps that take one source file.
#ifndef CUCLID_DRIVER_SOURCES_H
#define CUCLID_DRIVER_SOURCES_H

#include "Driver/Job.h"
#include "Host/Host.h"

namespace cuclid {

/// Translates \p Source if it is CUDA, and compiles it. Under -MD, returns
/// the files that it depends on, itself first.
llvm::Expected<Strings> compileSource(Job &J, const Options::Input &Source,
                                      llvm::StringRef Object);

/// Writes \p Code to \p Folder and compiles it. Under -MD, returns the files
/// that the host compiler read.
llvm::Expected<Strings> compileGenerated(Job &J, const HostCode &Code,
                                         llvm::StringRef Folder,
                                         llvm::StringRef Object);

struct Preprocessed {
  std::string Text;
  /// The files that the source depends on, itself first.
  Strings Read;
};

/// A CUDA file's text is the device's view, as with nvcc. Caches such as ccache
/// take that text and the files it names for the whole file, so it ends with a
/// digest of the host's view and the names of the files that only the host
/// read.
llvm::Expected<Preprocessed> preprocessSource(Job &J,
                                              const Options::Input &Source);

} // namespace cuclid

#endif

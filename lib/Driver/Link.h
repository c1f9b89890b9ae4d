// The steps that take object files.
#ifndef CUCLID_DRIVER_LINK_H
#define CUCLID_DRIVER_LINK_H

#include "Driver/Job.h"

namespace cuclid {

/// Makes the object that holds the device code of \p Objects and the libraries.
llvm::Error linkDevice(Job &J, const Strings &Objects, llvm::StringRef Output);

/// Makes a program or a shared library, with a device link if one is needed.
llvm::Error linkHost(Job &J, const Strings &Objects, llvm::StringRef Output);

/// For --missing=abort where another program will link: gives \p Object its own
/// stand-ins for the functions that it calls and we lack.
llvm::Error addMissingToObject(Job &J, const std::string &Object);

llvm::Error makeArchive(Job &J, const Strings &Objects, llvm::StringRef Output);

/// The files that the -l flags may stand for, in the user's -L folders.
Strings findLibraries(const Options &Opts);

} // namespace cuclid

#endif

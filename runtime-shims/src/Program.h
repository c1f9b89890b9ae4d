// From OpenCL C to a program that a device can run.
#ifndef CUCLID_RUNTIME_PROGRAM_H
#define CUCLID_RUNTIME_PROGRAM_H

#include "OpenCL.h"

namespace cuclid {

class Device;

/// Replaces each `#include` of a helper file by its text. Drivers differ in
/// whether they can take headers from memory, and in whether they then cache.
std::string expandHelpers(std::string_view Name, std::string_view Source);

/// Compiles \p Source, or loads the result of doing so earlier. \p Name is for
/// messages.
Owned<cl_program> buildProgram(const Device &For, const std::string &Name,
                               std::string_view Source,
                               const std::string &Options);

std::string binaryOf(cl_program Program);
/// Null if the driver refuses \p Binary.
Owned<cl_program> loadBinary(const Device &For, const std::string &Binary,
                             const std::string &Options);

} // namespace cuclid

#endif

// From OpenCL C to a program that a device can run.
#ifndef CUCLID_RUNTIME_PROGRAM_H
#define CUCLID_RUNTIME_PROGRAM_H

#include "OpenCL.h"

#include <functional>

namespace cuclid {

class Device;

/// Replaces each `#include` of a helper file by its text. Drivers differ in
/// whether they can take headers from memory, and in whether they then cache.
std::string expandHelpers(std::string_view Name, std::string_view Source);

/// The text of a file of runtime-shims/device.
const char *helperText(std::string_view Name);

struct Recipe {
  std::string Name; ///< For messages.
  std::string Options;
  /// One line that stands for the next two, which a cached program never needs.
  std::string Identity;
  std::function<std::string()> Source;
  std::function<void(std::string &Ptx)> Edit; ///< May be null. See Ptx.h.
};

/// The same with its source worked out, so that it outlives its module.
Recipe detached(Recipe How);

/// Stands for \p Text in an identity.
std::string digestOf(std::string_view Text);
/// All that decides what comes of \p How, in one line. The options come first,
/// and end at a tab.
std::string keyOf(const Device &For, const Recipe &How);

/// Compiles, or loads the result of doing so earlier. These need no lock.
Owned<cl_program> buildProgram(const Device &For, const Recipe &How);
Owned<cl_program> buildProgram(const Device &For, const std::string &Name,
                               std::string_view Source,
                               const std::string &Options);

Owned<cl_kernel> createKernel(cl_program Program, const std::string &Name);

/// Null unless the cache has it.
Owned<cl_program> loadProgram(const Device &For, const std::string &Key);

} // namespace cuclid

#endif

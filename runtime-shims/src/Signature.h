// Matches the parameters of a kernel's OpenCL text with those of its host stub.
#ifndef CUCLID_RUNTIME_SIGNATURE_H
#define CUCLID_RUNTIME_SIGNATURE_H

#include <cuclid/text/KernelText.h>

#include <cuclid/edits.h>

#include <string>

namespace cuclid {

struct Parameter {
  text::Word Name;
  /// Its type's words, without qualifiers or stars.
  std::string TypeName;
  /// A size of 0 is one that only the driver can tell.
  HostType Type;
  bool IsLocal;
};

std::vector<Parameter> parametersOf(const text::Definition &Kernel,
                                    const text::KernelText &In);

/// How the two types differ, to follow "the parameter is"; empty if they agree
/// as far as can be told.
std::string differenceOf(const Parameter &InKernel, const HostType &OnHost);

/// As in "a 4-byte integer".
std::string describe(Sort Kind, size_t Size);

} // namespace cuclid

#endif

// NVIDIA's driver generates code for every kernel of a program, launched or
// not, and a Thrust file has dozens. So a text is built a kernel at a time.
#ifndef CUCLID_RUNTIME_EXCERPTS_H
#define CUCLID_RUNTIME_EXCERPTS_H

#include <cuclid/text/KernelText.h>

#include <string>

namespace cuclid {

/// Needs a text as the translator wrote it, which outlives this object.
class Excerpts {
public:
  explicit Excerpts(std::string_view Source) : Source(Source), Parts(Source) {}

  /// The text without the functions that \p Kernel does not reach. Lines keep
  /// their numbers.
  std::string of(std::string_view Kernel) const;

private:
  std::string_view Source;
  text::KernelText Parts;
};

} // namespace cuclid

#endif

// What kernels print. Threads print in no fixed order, so the calls of a launch
// are compared as a multiset.
#ifndef CUCLID_VERIFY_PRINTING_H
#define CUCLID_VERIFY_PRINTING_H

#include "Machine.h"
#include "Settings.h"

namespace cuclid::verify {

/// Reads a call from CUDA's buffer of arguments. \p ReadText reads at most so
/// many characters from an address.
PrintCall
readPrintCall(uintptr_t Format, const char *Arguments,
              const std::function<std::string(uintptr_t, size_t)> &ReadText);

class Transcript {
public:
  Transcript() = default;
  explicit Transcript(const std::vector<Printed> &OfReference);
  explicit Transcript(const std::vector<PrintCall> &OfDevice);

  /// What is first wrong with \p Actual, if this is the reference's.
  std::optional<Finding> compare(const Transcript &Actual,
                                 const Tolerance &Allowed) const;

private:
  struct Line {
    std::string Shape; ///< The text with zero for each real number and pointer.
    std::vector<double> Reals;
    std::string Text;
    std::optional<Actor> By;
  };

  void add(const PrintCall &Call, std::optional<Actor> By);

  std::vector<Line> Lines; ///< In the order of printing.
};

} // namespace cuclid::verify

#endif

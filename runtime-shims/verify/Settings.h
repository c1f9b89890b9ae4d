// The options of a verified program, which it reads from its environment.
#ifndef CUCLID_VERIFY_SETTINGS_H
#define CUCLID_VERIFY_SETTINGS_H

#include "Types.h"

namespace cuclid::verify {

struct Tolerance {
  std::optional<double> Relative; ///< By default, it goes by the type.
  double Absolute = 0;

  /// \p Scale is what the error is relative to, if that is larger than both.
  bool accepts(Sort Of, double Expected, double Actual, double Scale = 0) const;
};

struct Settings {
  /// Throws std::invalid_argument if a variable is wrong.
  static Settings fromEnvironment();

  bool selects(const std::string &Kernel) const;

  bool IsStrict = false, IsReferenceOnly = false;
  std::vector<std::string> Only, Skip;
  uint64_t Launches = UINT64_MAX, Blocks = UINT64_MAX;
  Tolerance Allowed;
  double TimeoutSeconds = 120;
  std::string JsonFile, JUnitFile;
  std::string VerdictFile; ///< Where `cuclid verify` looks for the exit code.
};

} // namespace cuclid::verify

#endif

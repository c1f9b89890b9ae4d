// Stands between the runtime and the OpenCL loader, to count objects and to
// make calls fail.
#ifndef CUCLID_TEST_RUNTIME_FAULTS_H
#define CUCLID_TEST_RUNTIME_FAULTS_H

#include <cuclid/opencl.h>

namespace cuclid::test {

/// While this lives, the driver fails after so many more calls.
class Faults {
public:
  enum Extent {
    Once,
    ForGood,
    /// For good, and waits return while the work is still to be done.
    Abruptly,
  };

  Faults(long GoodCalls, cl_int Status, Extent How);
  Faults(const Faults &) = delete;
  ~Faults();

  /// The first function that has failed, or null.
  const char *struck() const;
};

/// How many of the driver's objects have been made and not released.
long liveObjects();
/// The same for programs and kernels, which a reset keeps.
long liveCode();

} // namespace cuclid::test

#endif

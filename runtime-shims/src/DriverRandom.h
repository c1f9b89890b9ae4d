// Drivers' compilers seed and draw from the C library's `rand`, which CUDA
// leaves alone. So the runtime defines `rand` and `srand`, and gives a thread
// that is working for it a sequence apart from the program's.
#ifndef CUCLID_RUNTIME_DRIVERRANDOM_H
#define CUCLID_RUNTIME_DRIVERRANDOM_H

namespace cuclid {

/// For its life, the calling thread does not disturb the program's `rand`.
class DriverRandom {
public:
  /// Not \p IsApart, to call the program back from within another of these.
  explicit DriverRandom(bool IsApart = true);
  DriverRandom(const DriverRandom &) = delete;
  DriverRandom &operator=(const DriverRandom &) = delete;
  ~DriverRandom();

private:
  const bool WasApart;
};

} // namespace cuclid

#endif

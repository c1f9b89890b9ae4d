// A generator's place in its sequence, and filling memory from there.
#ifndef CUCLID_RAND_SEQUENCE_H
#define CUCLID_RAND_SEQUENCE_H

#include "Commands.h"
#include "lanes.h"

namespace cuclid::rand {

using namespace __cuclid_rand;

/// What to fill. Bits go to memory of the same width as `Real`.
template <class Real> struct Order {
  void *Out;
  size_t Count;
  int Distribution;
  Real Mean = 0, Deviation = 1;
};

class Sequence {
public:
  explicit Sequence(int Engine);

  int engine() const { return Next.engine; }
  bool isQuasirandom() const { return Next.engine >= SOBOL32; }
  /// Counts of values must be multiples of this.
  size_t granule(int Distribution) const;

  // As in cuRAND, a new seed does not go back to the start.
  void setSeed(uint64_t Seed);
  void setLanes(size_t Count);
  void setLegacyOrder(bool IsLegacy);
  void setPosition(uint64_t Position);

  template <class Real> void fillOnHost(const Order<Real> &Wanted);
  template <class Real> void fill(Commands &On, const Order<Real> &Wanted);
  void fillPoissonOnHost(unsigned *Out, size_t Count, double Mean);
  void fillPoisson(Commands &On, unsigned *Out, size_t Count, double Mean);

private:
  KernelSource kernel(const Commands &On, const char *Name,
                      bool IsDouble) const;
  void restart();
  void advance();

  request Next{};
  /// cuRAND's Philox adds turns, not values, to the position that it takes up
  /// again after a change of seed.
  uint64_t PhiloxRestart = 0;
  bool IsStarted = false;
  std::vector<lane> HostTable;
  std::vector<unsigned long long> Vectors; ///< Sobol's.
  Owned<cl_mem> Table; ///< On a device: the lanes' states, or those vectors.

  /// The table of the last Poisson distribution on a device.
  double PoissonMean = 0;
  unsigned PoissonLength = 0;
  Owned<cl_mem> PoissonColumns;
};

} // namespace cuclid::rand

#endif

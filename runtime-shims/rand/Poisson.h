// The table that the host API and curand_discrete draw Poisson values from.
#ifndef CUCLID_RAND_POISSON_TABLE_H
#define CUCLID_RAND_POISSON_TABLE_H

#include <cuclid/rand/engines.h>

#include <vector>

namespace cuclid::rand {

/// Empty for a large mean, whose values are rounded normal ones.
std::vector<__cuclid_rand::alias_column> poissonTable(double Mean);

} // namespace cuclid::rand

#endif

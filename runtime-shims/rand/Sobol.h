// Sobol's direction vectors, from the numbers of S. Joe and F. Y. Kuo,
// "Constructing Sobol sequences with better two-dimensional projections"
// (2008), as Boost.Random carries them.
#ifndef CUCLID_RAND_SOBOL_H
#define CUCLID_RAND_SOBOL_H

#include <curand.h>

namespace cuclid::rand {

/// Of the dimensions that cuRAND has, we have the first ones.
constexpr unsigned CurandDimensions = 20000, SobolDimensions = 3667;

/// These last until the process ends. Reading a dimension that we lack faults.
curandDirectionVectors32_t *directionVectors32();
curandDirectionVectors64_t *directionVectors64();

} // namespace cuclid::rand

#endif

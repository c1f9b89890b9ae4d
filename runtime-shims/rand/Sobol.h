// Sobol's direction vectors, from the numbers of S. Joe and F. Y. Kuo in
// joe_kuo.inc.
#ifndef CUCLID_RAND_SOBOL_H
#define CUCLID_RAND_SOBOL_H

#include <vector>

namespace cuclid::rand {

constexpr unsigned SobolDimensions = 20000;

/// For each of the first dimensions, as many vectors as a word has bits.
template <class Word> std::vector<Word> directionVectors(unsigned Dimensions);

} // namespace cuclid::rand

#endif

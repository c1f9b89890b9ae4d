// Better parameters for CLBlast's matrix product, on devices for which its own
// table has only a guess.
#ifndef CUCLID_BLAS_TUNING_H
#define CUCLID_BLAS_TUNING_H

#include "Hardware.h"

namespace cuclid::blas {

/// Calls must not overlap with each other, or with any of CLBlast.
void tuneOnce(const Hardware &Device);

} // namespace cuclid::blas

#endif

// cuRAND's device API. It is ordinary CUDA, needs no library, and host code may
// call it too.
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include "cuclid/rand/distributions.h"
#include "cuclid/rand/poisson.h"
#include "cuclid/rand/states.h"

#endif

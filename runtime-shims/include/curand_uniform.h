/* Part of cuRAND's device API, which some programs include by itself. */
#include "curand_kernel.h"

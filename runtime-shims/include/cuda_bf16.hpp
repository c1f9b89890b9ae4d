/* Some programs include this name. */
#include "cuda_bf16.h"

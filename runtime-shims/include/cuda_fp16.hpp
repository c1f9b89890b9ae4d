/* Some programs include this name. */
#include "cuda_fp16.h"

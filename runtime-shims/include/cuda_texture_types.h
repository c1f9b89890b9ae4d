// Programs include this name for a part of what cuda_runtime.h declares.
#include "cuda_runtime.h"

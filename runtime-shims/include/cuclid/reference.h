// What the built-ins mean to `cuclid verify`, which runs the original device
// code on the host. Only a parse under --verify reads this.
//
// A built-in means the function of namespace __cuclid_reference that has the
// name of its row and the same parameters, or else its own body. These are
// written from CUDA's documentation, and apart from the OpenCL helpers, so that
// a mistake in either shows as a difference.
#ifndef CUCLID_REFERENCE_H
#define CUCLID_REFERENCE_H

#include "reference/atomics.h"
#include "reference/integer.h"
#include "reference/math.h"
#include "reference/rounding.h"
#include "reference/system.h"
#include "reference/warp.h"

#endif

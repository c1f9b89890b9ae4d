// On a CPU, neighbouring threads run together in the lanes of vectors. Such a
// gang is part of one row of its block. Its width, CUCLID_LANES, is chosen when
// the OpenCL is built, and is a warp wherever threads vote or shuffle.
#ifndef CUCLID_TRANSFORM_GANGS_PASSES_H
#define CUCLID_TRANSFORM_GANGS_PASSES_H

#include "IR/Module.h"

namespace cuclid {

/// Adds a copy of each kernel that may run in lock-step, with its functions
/// inlined and its records taken apart.
///
///   total += scaled(offset, w);   =>   total_x += offset_x * w;
///                                      total_y += offset_y * w;
void copyForGangs(ir::Module &M, Diagnostics &Diags);

/// Makes each such copy, once masked, run a whole block in vectors; and notes
/// for which launches that is right, and faster than loops over threads.
///
///   int i = base + threadIdx.x;       int i = base + gang.x;
///   if (i < n)                   =>   uint in_if = bits(i + lane < n);
///     out[i] = 2 * in[i];             if (in_if)
///                                       store(&out[i], 2 * load(&in[i],
///                                       in_if),
///                                             in_if);
void vectorizeGangs(ir::Module &M, Diagnostics &Diags);

} // namespace cuclid

#endif

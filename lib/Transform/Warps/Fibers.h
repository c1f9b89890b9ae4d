#ifndef CUCLID_TRANSFORM_WARPS_FIBERS_H
#define CUCLID_TRANSFORM_WARPS_FIBERS_H

#include "IR/Module.h"

namespace cuclid {

/// Gives \p Kernels the resumable form.
///
/// The functions with sync points that they call are inlined. But a library's
/// layers would multiply, so those of its functions that are called from
/// several places become resumable in their own right, each with a frame inside
/// its caller's, and sites that are numbered on from where its call stands:
///
///   sum = reduce(x);   =>     cuclid_begin_call(fiber);
///                           resume_3:
///                             sum = reduce_resume(fiber, &frame->reduce, 2,
///                             x); if (cuclid_is_waiting(fiber)) return;
void makeFibers(ir::Module &M, llvm::ArrayRef<ir::Function *> Kernels);

} // namespace cuclid

#endif

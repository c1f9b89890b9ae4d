// The passes that make threads meet as they do on an NVIDIA GPU, in the order
// in which they run. All need address spaces resolved and recursion removed.
#ifndef CUCLID_TRANSFORM_WARPS_PASSES_H
#define CUCLID_TRANSFORM_WARPS_PASSES_H

#include "IR/Module.h"

namespace cuclid {

/// Old code counts on a warp's lanes running in step through volatile shared
/// memory, and some code does without `volatile`, or in global memory. Says so
/// with sync points.
///
///                              lock_step(); int sum = v[t] + v[t + 16];
///   v[t] += v[t + 16];    =>   lock_step(); v[t] = sum;
///                              lock_step();
void markLockStep(ir::Module &M, Diagnostics &Diags);

/// A thread that spins on memory must let the others run, or they may never
/// write what it waits for.
///
///   while (atomicCAS(&lock, 0, 1)) {}    =>    while (...) { yield(); }
///
/// Leaves alone lock-free retries, probes of a table, work queues and loops
/// that hold a barrier: those end without help.
void markWaits(ir::Module &M, Diagnostics &Diags);

/// A short loop that a vote ends spends much of each round on its two branches,
/// and NVIDIA's compiler neither joins them nor unrolls it.
///
///   while (n < most) {                   if (n < most)
///     ...                                  #pragma unroll 2
///     if (__all_sync(...)) break;   =>     do { ... } while (n < most);
///   }
void rotateVoteLoops(ir::Module &M, Diagnostics &Diags);

/// For NVIDIA, whose hardware does the meeting: spells sync points as our
/// inline PTX, and drops the implied ones. Control flow stays as it is.
void useHardwareWarps(ir::Module &M, Diagnostics &Diags);

/// A vote among the lanes that are present needs no meeting to find them first.
///
///   __any_sync(__activemask(), p)    =>    __any(p)
void voteAmongPresent(ir::Module &M, Diagnostics &Diags);

/// A variable is uniform or not for its whole life, and C-style code reuses its
/// counters. So a loop with a sync point gets its own, if nothing reads it
/// after.
///
///   i = threadIdx.x; a[i] = 0;            i = threadIdx.x; a[i] = 0;
///   for (i = 8; i; i /= 2) ...      =>    for (int i = 8; i; i /= 2) ...
void separateCounters(ir::Module &M, Diagnostics &Diags);

/// Gives the resumable form, which is always right but slow, to each kernel
/// that has an obstacle to the masked one. A thread's variables move to a
/// frame, and its code to a function that returns at each sync point.
///
///   int x = f();                frame->x = f();
///   __syncthreads();      =>    cuclid_wait(fiber, 1, CUCLID_FOR_BLOCK, 0);
///   g(x);                       return;
///                             resume_1:
///                               g(frame->x);
///
/// The kernel becomes a loop that resumes the threads whose wait is over.
void resumeWhereNeeded(ir::Module &M, Diagnostics &Diags);

/// Likewise, and also to a kernel with so many votes and shuffles that a driver
/// would take too long over their loops.
void resumeWhereNeededOrLarge(ir::Module &M, Diagnostics &Diags);

/// Gives every kernel with a sync point the resumable form.
void resumeAll(ir::Module &M, Diagnostics &Diags);

/// The masked form. OpenCL needs the whole work-group at a barrier, so threads
/// that would have gone elsewhere come along, idle.
///
///   if (i >= n) return;         bool active = i < n;
///   tile[t] = a[i];       =>    if (active) tile[t] = a[i];
///   __syncthreads();            syncthreads(active);
///
/// Each sync point gets its thread's flag as a first operand. Control flow that
/// is the same for the block, or that no sync point can follow, is untouched.
void maskWorkItems(ir::Module &M, Diagnostics &Diags);

/// The masked form for loopOverLanes: with every sync point inlined, and the
/// variables that the block can share marked as uniform.
void maskLanes(ir::Module &M, Diagnostics &Diags);

/// Spells the masked form's sync points for work-items: barriers as OpenCL's,
/// and the rest as helpers that meet in local memory.
///
///   any_sync(active, FULL, p)   =>   cuclid_any_sync(&warp, active, FULL, p)
void meetInLocalMemory(ir::Module &M, Diagnostics &Diags);

/// Makes one work-item run a whole block. The code between two barriers becomes
/// a loop over warps, and that between two warp operations a loop over lanes.
/// Variables that cross from one loop to another become arrays.
///
///   int x = a[t];               for (lanes) { x[lane] = a[t];
///   int v = ballot(x);    =>                  votes |= !!x[lane] << lane; }
///   a[t] = v + x;               for (lanes) a[t] = votes + x[lane];
void loopOverLanes(ir::Module &M, Diagnostics &Diags);

/// Moves each kernel's body to a function that is never inlined, since PoCL
/// miscompiles loops in a kernel. If it has a copy in gangs, the build of the
/// OpenCL program chooses between the two.
void makeBlockFunctions(ir::Module &M, Diagnostics &Diags);

/// One work-item has a block's shared memory to itself. So its atomics become
/// plain, and the kernel offers room for it in private memory, which is used if
/// the device has too little local memory. Runs on the finished kernels.
void ownSharedMemory(ir::Module &M, Diagnostics &Diags);

} // namespace cuclid

#endif

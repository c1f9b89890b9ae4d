// The verifier's functions that the reference's device library calls.
#ifndef CUCLID_REFERENCE_HOOKS_H
#define CUCLID_REFERENCE_HOOKS_H

#include "../../host_defines.h"
#include "protocol.h"

#define __CUCLID_MEANS __device__ inline
/// A last parameter that tells the verifier where it is called from.
#define __CUCLID_HERE unsigned = cuclid_ref_site()

extern "C" {
__device__ unsigned cuclid_ref_site();

/// Returns how many of the block's threads said yes.
__device__ unsigned cuclid_ref_barrier(bool yes, __CUCLID_HERE);
/// Returns the lanes that came here together.
__device__ unsigned cuclid_ref_converge(__CUCLID_HERE);
__device__ unsigned cuclid_ref_meet(int meeting, unsigned mask, unsigned value,
                                    unsigned source, __CUCLID_HERE);
__device__ void cuclid_ref_grid_sync(unsigned blocks, __CUCLID_HERE);
__device__ bool cuclid_ref_is_cooperative();
/// Says that the thread may be waiting for another.
__device__ void cuclid_ref_poll(__CUCLID_HERE);

__device__ void *cuclid_ref_malloc(unsigned long size, __CUCLID_HERE);
__device__ void cuclid_ref_free(void *block, __CUCLID_HERE);
__device__ int cuclid_ref_space(const void *pointer);
__device__ long cuclid_ref_clock(__CUCLID_HERE);
/// A cell that the thread has to itself, the same for the same name.
__device__ unsigned long *cuclid_ref_register(const char *name, __CUCLID_HERE);

/// Ends the thread.
__device__ void cuclid_ref_exit();
/// Ends the launch as a fault of the program.
__device__ void cuclid_ref_fault(const char *what, const char *detail,
                                 __CUCLID_HERE);
/// Ends the launch as one that cannot be checked.
__device__ void cuclid_ref_lacking(const char *what, __CUCLID_HERE);

/// Takes a __cuclid::Rounding, and returns the earlier one.
__device__ int cuclid_ref_set_rounding(int mode);
/// Zero, or while rounding is being perturbed, a number between -1 and 1.
__device__ double cuclid_ref_noise();
}

#endif

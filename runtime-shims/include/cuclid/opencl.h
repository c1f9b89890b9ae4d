/* From CUDA's objects to the OpenCL objects behind them, for a program's own
 * OpenCL code. The runtime keeps ownership of every handle it gives out. */
#ifndef CUCLID_OPENCL_H
#define CUCLID_OPENCL_H

#include "../driver_types.h"

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

struct cuclidDeviceInfo {
  cl_device_id id;
  const char *name, *platform, *driver;
  const char *kind;   /* "GPU", "CPU" or "accelerator" */
  const char *target; /* What kernels run as by default. */
  size_t memoryBytes;
  unsigned computeUnits;
  int hasDouble;
  int ordinal; /* Its number for cudaSetDevice, or -1 if it is not chosen. */
};

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* Every OpenCL device, in the order that CUCLID_DEVICE counts them. If none is
 * chosen, says why on stderr and returns cudaErrorNoDevice with the list set.
 */
cudaError_t cuclidGetDevices(const struct cuclidDeviceInfo **devices,
                             int *count);

/* The in-order queue of a stream. Commands on it are work in the stream. A
 * blocking stream waits for the legacy stream at this call, not at each
 * command. */
cudaError_t cuclidGetQueue(cl_command_queue *queue, cudaStream_t stream);

/* The buffer that holds a device pointer, and the pointer's offset in it. */
cudaError_t cuclidGetBuffer(cl_mem *buffer, size_t *offset, const void *devPtr);

/* The start and size of the allocation that holds a pointer. */
cudaError_t cuclidGetAddressRange(void **start, size_t *size, const void *ptr);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif

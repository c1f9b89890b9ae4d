// The kernels of device/address.cl, which learn and use the addresses of plain
// buffers. OpenCL does not promise that those last, so the constructor tests
// it.
#ifndef CUCLID_RUNTIME_ADDRESSKERNELS_H
#define CUCLID_RUNTIME_ADDRESSKERNELS_H

#include "OpenCL.h"

namespace cuclid {

class Device;

class AddressKernels {
public:
  explicit AddressKernels(const Device &Owner);
  char *addressOf(cl_mem Buffer);

  /// Beyond this, the driver's own copies and fills are faster.
  static constexpr size_t MostBytes = 64 << 10;
  void copy(cl_command_queue Queue, void *To, const void *From, cl_uint Bytes);
  /// Repeats the four bytes of \p Pattern.
  void fill(cl_command_queue Queue, void *To, cl_uint Pattern, cl_uint Bytes);

  /// Takes the list of a Batch.
  cl_int copyEach(cl_command_queue Queue, const void *List, cl_uint Bytes);

private:
  cl_ulong run(cl_kernel Probe);

  const Device &Owner;
  Owned<cl_kernel> ReadAddress, Copy, CopyEach, Fill;
  Owned<cl_mem> Result;
};

} // namespace cuclid

#endif

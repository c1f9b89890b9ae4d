#include "AddressKernels.h"

#include "Device.h"
#include "Program.h"

namespace cuclid {

AddressKernels::AddressKernels(const Device &Owner)
    : Owner(Owner),
      Result(Owner.createBuffer(CL_MEM_READ_WRITE, sizeof(cl_ulong))) {
  Owned<cl_program> Program = buildProgram(Owner, "the runtime's own kernels",
                                           "#include \"address.cl\"\n", "");
  auto Kernel = [&](const char *Name) {
    return createKernel(Program.get(), Name);
  };
  ReadAddress = Kernel("cuclid_read_address");
  Copy = Kernel("cuclid_copy");
  CopyEach = Kernel("cuclid_copy_each");
  Fill = Kernel("cuclid_fill");
  Owned<cl_kernel> Follow = Kernel("cuclid_follow_address");

  constexpr cl_ulong Pattern = 0x0123456789abcdef;
  Owned<cl_mem> First =
      Owner.createBuffer(CL_MEM_COPY_HOST_PTR, sizeof Pattern, &Pattern);
  Owned<cl_mem> Second = Owner.createBuffer(CL_MEM_READ_WRITE, sizeof Pattern);
  char *Address = addressOf(First.get());
  check(clSetKernelArg(Follow.get(), 0, sizeof Address, &Address),
        "pass an address");
  if (addressOf(Second.get()) == Address || run(Follow.get()) != Pattern)
    fail(cudaErrorDevicesUnavailable,
         "memory on " + Owner.Facts.Name +
             " has no lasting addresses, which CUDA's pointers need; choose "
             "another device with CUCLID_DEVICE");
}

char *AddressKernels::addressOf(cl_mem Buffer) {
  check(clSetKernelArg(ReadAddress.get(), 0, sizeof(cl_mem), &Buffer),
        "pass a buffer");
  return reinterpret_cast<char *>(run(ReadAddress.get()));
}

/// Runs \p Writer with a work-item for each byte.
template <class Source>
static void writeBytes(cl_command_queue Queue, cl_kernel Writer, void *To,
                       const Source &From, cl_uint Bytes) {
  size_t Local = 256, Global = alignUp(Bytes, Local);
  check(setArguments(Writer, To, From, Bytes), "pass arguments to a kernel");
  check(clEnqueueNDRangeKernel(Queue, Writer, 1, nullptr, &Global, &Local, 0,
                               nullptr, nullptr),
        "write memory");
}

void AddressKernels::copy(cl_command_queue Queue, void *To, const void *From,
                          cl_uint Bytes) {
  writeBytes(Queue, Copy.get(), To, From, Bytes);
}

void AddressKernels::fill(cl_command_queue Queue, void *To, cl_uint Pattern,
                          cl_uint Bytes) {
  writeBytes(Queue, Fill.get(), To, Pattern, Bytes);
}

cl_int AddressKernels::copyEach(cl_command_queue Queue, const void *List,
                                cl_uint Bytes) {
  size_t Items = 256;
  if (cl_int Status = setArguments(CopyEach.get(), List, Bytes))
    return Status;
  return clEnqueueNDRangeKernel(Queue, CopyEach.get(), 1, nullptr, &Items,
                                &Items, 0, nullptr, nullptr);
}

cl_ulong AddressKernels::run(cl_kernel Probe) {
  cl_mem Out = Result.get();
  size_t One = 1;
  cl_ulong Value = 0;
  check(clSetKernelArg(Probe, 1, sizeof(cl_mem), &Out), "pass a buffer");
  check(clEnqueueNDRangeKernel(Owner.serviceQueue(), Probe, 1, nullptr, &One,
                               &One, 0, nullptr, nullptr),
        "allocate device memory");
  check(clEnqueueReadBuffer(Owner.serviceQueue(), Out, CL_TRUE, 0, sizeof Value,
                            &Value, 0, nullptr, nullptr),
        "allocate device memory");
  return Value;
}

} // namespace cuclid

// NVIDIA's OpenCL gives out a built program as PTX and takes it back. These
// edits lift limits that its OpenCL has and its CUDA does not.
#ifndef CUCLID_RUNTIME_PTX_H
#define CUCLID_RUNTIME_PTX_H

#include <string>

namespace cuclid {

struct ChainLayout;

/// Turns `__global` pointer parameters into 8-byte values. As pointers they
/// could not be null, in pinned memory, or just outside a buffer.
///   .param .u64 .ptr .global .align 4 k_param_0  =>  .param .u64 k_param_0
void passPointersAsValues(std::string &Ptx);

/// Picks the instructions that nvcc does under --use_fast_math. The driver's
/// take care over subnormals and huge divisors, whatever its options.
void useFastMath(std::string &Ptx);

/// Makes \p Kernel spill, if it must, so that large blocks of it fit.
void limitRegisters(std::string &Ptx, const std::string &Kernel,
                    unsigned PerThread);

/// Replaces the `__local` parameter of \p Kernel, which must stay under 48 KB,
/// by a static array, which need not. The parameter remains as an unused value.
void makeSharedMemoryStatic(std::string &Ptx, const std::string &Kernel,
                            size_t Bytes);

/// Makes \p Kernel the body of device/chain.ptx. It must have no barrier, warp
/// operation or shared memory.
void loopOverLaunches(std::string &Ptx, const std::string &Kernel,
                      const ChainLayout &Layout);

} // namespace cuclid

#endif

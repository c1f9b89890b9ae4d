// The C++ overloads of the runtime API. Part of cuda_runtime.h.
#ifndef CUCLID_API_OVERLOADS_H
#define CUCLID_API_OVERLOADS_H

#include "../../cuda_runtime_api.h"

// Allocation into a pointer of any type.

template <class Type>
static cudaError_t cudaMalloc(Type **devPtr, size_t size) {
  return ::cudaMalloc((void **)devPtr, size);
}
template <class Type>
static cudaError_t cudaMallocPitch(Type **devPtr, size_t *pitch, size_t width,
                                   size_t height) {
  return ::cudaMallocPitch((void **)devPtr, pitch, width, height);
}
template <class Type>
static cudaError_t cudaMallocManaged(Type **devPtr, size_t size,
                                     unsigned flags = cudaMemAttachGlobal) {
  return ::cudaMallocManaged((void **)devPtr, size, flags);
}
template <class Type>
static cudaError_t cudaMallocHost(Type **ptr, size_t size, unsigned flags = 0) {
  return ::cudaHostAlloc((void **)ptr, size, flags);
}
template <class Type>
static cudaError_t cudaHostAlloc(Type **ptr, size_t size, unsigned flags) {
  return ::cudaHostAlloc((void **)ptr, size, flags);
}
template <class Type>
static cudaError_t cudaHostGetDevicePointer(Type **devPtr, void *ptr,
                                            unsigned flags) {
  return ::cudaHostGetDevicePointer((void **)devPtr, ptr, flags);
}
template <class Type>
static cudaError_t cudaMallocAsync(Type **devPtr, size_t size,
                                   cudaStream_t stream) {
  return ::cudaMallocAsync((void **)devPtr, size, stream);
}
template <class Type>
static cudaError_t cudaMallocAsync(Type **devPtr, size_t size,
                                   cudaMemPool_t pool, cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void **)devPtr, size, pool, stream);
}
template <class Type>
static cudaError_t cudaMallocFromPoolAsync(Type **devPtr, size_t size,
                                           cudaMemPool_t pool,
                                           cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void **)devPtr, size, pool, stream);
}

// Variables, given by name.

#define __CUCLID_SYMBOL(Name) ((const void *)__builtin_addressof(Name))
template <class Type>
static cudaError_t
cudaMemcpyToSymbol(const Type &symbol, const void *src, size_t count,
                   size_t offset = 0,
                   cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return ::cudaMemcpyToSymbol(__CUCLID_SYMBOL(symbol), src, count, offset,
                              kind);
}
template <class Type>
static cudaError_t cudaMemcpyToSymbolAsync(
    const Type &symbol, const void *src, size_t count, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
  return ::cudaMemcpyToSymbolAsync(__CUCLID_SYMBOL(symbol), src, count, offset,
                                   kind, stream);
}
template <class Type>
static cudaError_t
cudaMemcpyFromSymbol(void *dst, const Type &symbol, size_t count,
                     size_t offset = 0,
                     cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return ::cudaMemcpyFromSymbol(dst, __CUCLID_SYMBOL(symbol), count, offset,
                                kind);
}
template <class Type>
static cudaError_t cudaMemcpyFromSymbolAsync(
    void *dst, const Type &symbol, size_t count, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
  return ::cudaMemcpyFromSymbolAsync(dst, __CUCLID_SYMBOL(symbol), count,
                                     offset, kind, stream);
}
template <class Type>
static cudaError_t cudaGetSymbolAddress(void **devPtr, const Type &symbol) {
  return ::cudaGetSymbolAddress(devPtr, __CUCLID_SYMBOL(symbol));
}
template <class Type>
static cudaError_t cudaGetSymbolSize(size_t *size, const Type &symbol) {
  return ::cudaGetSymbolSize(size, __CUCLID_SYMBOL(symbol));
}
template <class Type>
static cudaError_t
cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                               const cudaGraphNode_t *dependencies,
                               size_t numDependencies, const Type &symbol,
                               const void *src, size_t count, size_t offset,
                               cudaMemcpyKind kind) {
  return ::cudaGraphAddMemcpyNodeToSymbol(
      node, graph, dependencies, numDependencies, __CUCLID_SYMBOL(symbol), src,
      count, offset, kind);
}
template <class Type>
static cudaError_t cudaGraphAddMemcpyNodeFromSymbol(
    cudaGraphNode_t *node, cudaGraph_t graph,
    const cudaGraphNode_t *dependencies, size_t numDependencies, void *dst,
    const Type &symbol, size_t count, size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphAddMemcpyNodeFromSymbol(
      node, graph, dependencies, numDependencies, dst, __CUCLID_SYMBOL(symbol),
      count, offset, kind);
}
#undef __CUCLID_SYMBOL

// Kernels, given by name.

template <class Kernel>
static cudaError_t cudaLaunchKernel(Kernel *func, dim3 gridDim, dim3 blockDim,
                                    void **args, size_t sharedMem = 0,
                                    cudaStream_t stream = 0) {
  return ::cudaLaunchKernel((const void *)func, gridDim, blockDim, args,
                            sharedMem, stream);
}
template <class Kernel>
static cudaError_t cudaLaunchCooperativeKernel(Kernel *func, dim3 gridDim,
                                               dim3 blockDim, void **args,
                                               size_t sharedMem = 0,
                                               cudaStream_t stream = 0) {
  return ::cudaLaunchCooperativeKernel((const void *)func, gridDim, blockDim,
                                       args, sharedMem, stream);
}
#if __cplusplus >= 201103L
template <class... Params, class... Args>
static cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                      void (*kernel)(Params...),
                                      Args &&...args) {
  return [&](Params... converted) {
    void *addresses[] = {(void *)__builtin_addressof(converted)..., nullptr};
    return ::cudaLaunchKernelExC(config, (const void *)kernel, addresses);
  }(static_cast<Args &&>(args)...);
}
#endif
template <class Kernel>
static cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attr,
                                         Kernel *func) {
  return ::cudaFuncGetAttributes(attr, (const void *)func);
}
template <class Kernel>
static cudaError_t cudaFuncGetName(const char **name, Kernel *func) {
  return ::cudaFuncGetName(name, (const void *)func);
}
template <class Kernel>
static cudaError_t cudaFuncSetAttribute(Kernel *func, cudaFuncAttribute attr,
                                        int value) {
  return ::cudaFuncSetAttribute((const void *)func, attr, value);
}
template <class Kernel>
static cudaError_t cudaFuncSetCacheConfig(Kernel *func, cudaFuncCache config) {
  return ::cudaFuncSetCacheConfig((const void *)func, config);
}
template <class Kernel>
static cudaError_t cudaFuncSetSharedMemConfig(Kernel *func,
                                              cudaSharedMemConfig config) {
  return ::cudaFuncSetSharedMemConfig((const void *)func, config);
}

// Occupancy.

template <class Kernel>
static cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(
    int *numBlocks, Kernel func, int blockSize, size_t dynamicSMemSize) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      numBlocks, (const void *)func, blockSize, dynamicSMemSize);
}
template <class Kernel>
static cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *numBlocks, Kernel func, int blockSize, size_t dynamicSMemSize,
    unsigned flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      numBlocks, (const void *)func, blockSize, dynamicSMemSize, flags);
}

/// Finds the largest block size that keeps the most threads resident.
template <class SharedFor, class Kernel>
static cudaError_t
cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *minGridSize, int *blockSize,
                                               Kernel func, SharedFor sharedFor,
                                               int blockSizeLimit = 0) {
  if (!minGridSize || !blockSize)
    return cudaErrorInvalidValue;
  cudaFuncAttributes attr;
  int device = 0, processors = 0, mostThreads = 0;
  if (cudaError_t error = ::cudaFuncGetAttributes(&attr, (const void *)func))
    return error;
  ::cudaGetDevice(&device);
  ::cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);
  if (blockSizeLimit <= 0 || blockSizeLimit > attr.maxThreadsPerBlock)
    blockSizeLimit = attr.maxThreadsPerBlock;

  *minGridSize = *blockSize = 0;
  for (int size = blockSizeLimit; size > 0; size = (size - 1) / 32 * 32) {
    int blocks = 0;
    if (cudaError_t error = ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(
            &blocks, (const void *)func, size, sharedFor(size)))
      return error;
    if (blocks * size > mostThreads) {
      mostThreads = blocks * size;
      *minGridSize = blocks * processors;
      *blockSize = size;
    }
  }
  return cudaSuccess;
}

struct __cuclid_fixed_shared {
  size_t bytes;
  size_t operator()(int) const { return bytes; }
};
template <class Kernel>
static cudaError_t
cudaOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize,
                                   Kernel func, size_t dynamicSMemSize = 0,
                                   int blockSizeLimit = 0) {
  __cuclid_fixed_shared sharedFor = {dynamicSMemSize};
  return ::cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      minGridSize, blockSize, func, sharedFor, blockSizeLimit);
}

static inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
  return ::cudaEventCreateWithFlags(event, flags);
}

// Signatures from before CUDA 13.

static inline cudaMemLocation __cuclid_location(int device) {
  cudaMemLocation location = {device == cudaCpuDeviceId
                                  ? cudaMemLocationTypeHost
                                  : cudaMemLocationTypeDevice,
                              device};
  return location;
}
static inline cudaError_t cudaMemAdvise(const void *devPtr, size_t count,
                                        cudaMemoryAdvise advice, int device) {
  return ::cudaMemAdvise(devPtr, count, advice, __cuclid_location(device));
}
static inline cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count,
                                               int device,
                                               cudaStream_t stream = 0) {
  return ::cudaMemPrefetchAsync(devPtr, count, __cuclid_location(device), 0,
                                stream);
}
static inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec,
                                               cudaGraph_t graph,
                                               cudaGraphNode_t *, char *,
                                               size_t) {
  return ::cudaGraphInstantiate(exec, graph, 0);
}
static inline cudaError_t
cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                    cudaGraphNode_t *errorNode,
                    cudaGraphExecUpdateResult *result) {
  cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, 0, 0};
  cudaError_t error = ::cudaGraphExecUpdate(exec, graph, &info);
  if (errorNode)
    *errorNode = info.errorNode;
  if (result)
    *result = info.result;
  return error;
}
static inline cudaError_t cudaGraphAddNode(cudaGraphNode_t *node,
                                           cudaGraph_t graph,
                                           const cudaGraphNode_t *dependencies,
                                           size_t count,
                                           cudaGraphNodeParams *params) {
  return ::cudaGraphAddNode(node, graph, dependencies, 0, count, params);
}
static inline cudaError_t cudaGraphGetEdges(cudaGraph_t graph,
                                            cudaGraphNode_t *from,
                                            cudaGraphNode_t *to,
                                            size_t *count) {
  return ::cudaGraphGetEdges(graph, from, to, 0, count);
}
static inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph,
                                                   const cudaGraphNode_t *from,
                                                   const cudaGraphNode_t *to,
                                                   size_t count) {
  return ::cudaGraphAddDependencies(graph, from, to, 0, count);
}
static inline cudaError_t
cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                            const cudaGraphNode_t *to, size_t count) {
  return ::cudaGraphRemoveDependencies(graph, from, to, 0, count);
}
static inline cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node,
                                                       cudaGraphNode_t *nodes,
                                                       size_t *count) {
  return ::cudaGraphNodeGetDependencies(node, nodes, 0, count);
}
static inline cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node,
                                                         cudaGraphNode_t *nodes,
                                                         size_t *count) {
  return ::cudaGraphNodeGetDependentNodes(node, nodes, 0, count);
}

#endif

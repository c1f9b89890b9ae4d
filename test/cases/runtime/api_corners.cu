// What the runtime returns for arguments at the edges of its documentation.
#include <cstdio>
#include <cuda_runtime.h>

#define SHOW(call) (printf("%s: %s\n", #call, cudaGetErrorName(call)), cudaGetLastError())

__device__ int table[4];
__global__ void nothing() {}

static void devices() {
  size_t size;
  int value;
  SHOW(cudaDeviceSetLimit(cudaLimitMaxL2FetchGranularity, 32));
  SHOW(cudaDeviceGetLimit(&size, cudaLimitMaxL2FetchGranularity));
  SHOW(cudaDeviceSetLimit(cudaLimitMaxL2FetchGranularity, 256));
  SHOW(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, 0));
  SHOW(cudaDeviceGetLimit(&size, cudaLimitPersistingL2CacheSize));
  SHOW(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 4096));
  SHOW(cudaDeviceGetLimit(&size, cudaLimitDevRuntimePendingLaunchCount));
  SHOW(cudaDeviceSetCacheConfig(cudaFuncCache(7)));
  SHOW(cudaFuncSetCacheConfig(nothing, cudaFuncCache(7)));
  SHOW(cudaSetDevice(-1));
  SHOW(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
  SHOW(cudaInitDevice(0, 0, 2));
  SHOW(cudaDeviceGetAttribute(&value, cudaDeviceAttr(0), 0));
  SHOW(cudaDeviceCanAccessPeer(&value, 0, 0));
  SHOW(cudaDeviceEnablePeerAccess(0, 0));
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&value, nothing, 0, 0));
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&value, nothing, 32, 0, 2));
}

static void memory() {
  char *device, *pinned, *managed, host[64] = {};
  void *other;
  unsigned flags;
  size_t pitch;
  cudaMalloc(&device, 4096);
  cudaMallocHost(&pinned, 4096);
  cudaMallocManaged(&managed, 4096);
  SHOW(cudaMallocManaged(&other, 0));
  SHOW(cudaMallocManaged(&other, 16, 0));
  SHOW(cudaMallocPitch(&other, &pitch, 0, 4));
  SHOW(cudaHostAlloc(&other, 16, 8));
  SHOW(cudaFree(device + 16));
  SHOW(cudaFree(pinned));
  SHOW(cudaFreeHost(device));
  SHOW(cudaFreeHost(managed));
  SHOW(cudaHostRegister(host, 0, 0));
  SHOW(cudaHostRegister(pinned, 16, 0));
  SHOW(cudaHostUnregister(host));
  SHOW(cudaHostUnregister(pinned));
  SHOW(cudaHostGetFlags(&flags, host));
  SHOW(cudaHostGetFlags(&flags, managed));
  SHOW(cudaHostGetDevicePointer(&other, host, 0));
  SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyDefault));
  SHOW(cudaMemcpy(device, host, 0, cudaMemcpyKind(7)));
  SHOW(cudaMemcpy2D(device, 8, host, 16, 16, 1, cudaMemcpyDefault));
  SHOW(cudaMemcpy2D(device, 8, host, 16, 16, 0, cudaMemcpyDefault));
  SHOW(cudaMemcpyToSymbol(table, host, 0, 32));
  SHOW(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyHostToHost));
  SHOW(cudaMemset(nullptr, 0, 0));
  SHOW(cudaMemset(device + 4090, 0, 7));
  SHOW(cudaMemset2D(device, 8, 0, 16, 1));
  SHOW(cudaMemset2D(device, 8, 0, 16, 2));
  cudaMemLocation first = {cudaMemLocationTypeDevice, 0}, nowhere = {};
  SHOW(cudaMemPrefetchAsync(managed, 0, first, 0));
  SHOW(cudaMemPrefetchAsync(managed, 16, nowhere, 0));
  SHOW(cudaMemPrefetchAsync(device, 16, first, 0));
  SHOW(cudaMemAdvise(managed, 0, cudaMemAdviseSetReadMostly, first));
  SHOW(cudaStreamAttachMemAsync(nullptr, managed, 16, cudaMemAttachGlobal));
  SHOW(cudaFreeAsync(pinned, nullptr));
  SHOW(cudaFreeAsync(managed, nullptr));
}

static void streams() {
  cudaStream_t stream;
  cudaEvent_t event, untimed;
  cudaGraph_t graph;
  float time;
  SHOW(cudaStreamCreateWithFlags(&stream, 2));
  SHOW(cudaStreamDestroy(nullptr));
  SHOW(cudaEventCreateWithFlags(&event, cudaEventInterprocess));
  SHOW(cudaEventCreateWithFlags(&event, 8));
  SHOW(cudaEventDestroy(nullptr));
  cudaStreamCreate(&stream);
  cudaEventCreate(&event);
  cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
  SHOW(cudaEventQuery(event));
  SHOW(cudaEventElapsedTime(&time, event, event));
  SHOW(cudaStreamWaitEvent(stream, event, 2));
  SHOW(cudaEventRecordWithFlags(event, stream, cudaEventRecordExternal));
  SHOW(cudaStreamWaitEvent(stream, event, cudaEventWaitExternal));
  SHOW(cudaStreamEndCapture(stream, &graph));
  SHOW(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));

  cudaStreamCaptureStatus status;
  SHOW(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  SHOW(cudaStreamIsCapturing(nullptr, &status));
  SHOW(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  SHOW(cudaStreamEndCapture(stream, &graph));
  SHOW(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaStreamEndCapture(stream, &graph));

  cudaLaunchHostFunc(stream, [](void *own) { SHOW(cudaStreamSynchronize(cudaStream_t(own))); }, stream);
  SHOW(cudaStreamSynchronize(stream));
}

int main() {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  devices();
  memory();
  streams();
}

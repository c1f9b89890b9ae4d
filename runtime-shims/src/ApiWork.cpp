// The API calls that can use the default stream. This file is compiled twice:
// with CUDA_API_PER_THREAD_DEFAULT_STREAM, the header renames each function.
#include "Graph.h"
#include "Runtime.h"

using namespace cuclid;

namespace {

std::shared_ptr<Stream> streamOf(cudaStream_t Handle) {
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  if (!Handle)
    Handle = cudaStreamPerThread;
#endif
  return findStream(Handle);
}

std::shared_ptr<Stream> capturing(cudaStream_t Handle) {
  std::shared_ptr<Stream> Found = streamOf(Handle);
  require(Found->Capturing != nullptr, cudaErrorIllegalState);
  return Found;
}

/// The stream of a copy or fill. The blocking calls have no parameter for it.
struct Turn {
  cudaStream_t Handle;
  Completion When;
};
constexpr Turn Blocking = {nullptr, Completion::BeforeReturn};
Turn async(cudaStream_t Handle) { return {Handle, Completion::InOrder}; }

void copyRow(void *To, const void *From, size_t Bytes, cudaMemcpyKind Kind,
             Turn In) {
  submit(*streamOf(In.Handle), linearCopy(To, From, Bytes, Kind, In.When));
}

void copyRows(void *To, size_t ToPitch, const void *From, size_t FromPitch,
              size_t Width, size_t Height, cudaMemcpyKind Kind, Turn In) {
  require(!Height || Width <= std::min(ToPitch, FromPitch),
          Height == 1 ? cudaErrorInvalidValue : cudaErrorInvalidPitchValue);
  Copy Item = linearCopy(To, From, Width, Kind, In.When);
  Item.Shape.dstPtr.pitch = ToPitch;
  Item.Shape.srcPtr.pitch = FromPitch;
  Item.Shape.dstPtr.ysize = Item.Shape.srcPtr.ysize = Item.Shape.extent.height =
      Height;
  submit(*streamOf(In.Handle), Item);
}

void copyBox(const cudaMemcpy3DParms &Shape, Turn In) {
  submit(*streamOf(In.Handle), Copy{Shape, In.When});
}

/// A blocking copy between devices follows all the work on both.
void meet(int First, int Second, Turn In) {
  for (Device *Each : {&deviceAt(First), &deviceAt(Second)})
    if (In.When == Completion::BeforeReturn)
      Each->synchronize();
}

void copyPeerRow(void *To, int ToDevice, const void *From, int FromDevice,
                 size_t Bytes, Turn In) {
  meet(ToDevice, FromDevice, In);
  copyRow(To, From, Bytes, cudaMemcpyDeviceToDevice, In);
}

void copyPeerBox(const cudaMemcpy3DPeerParms &Peer, Turn In) {
  meet(Peer.dstDevice, Peer.srcDevice, In);
  copyBox({Peer.srcArray, Peer.srcPos, Peer.srcPtr, Peer.dstArray, Peer.dstPos,
           Peer.dstPtr, Peer.extent, cudaMemcpyDeviceToDevice},
          In);
}

void copyToSymbol(const void *Symbol, const void *From, size_t Bytes,
                  size_t Offset, cudaMemcpyKind Kind, Turn In) {
  submit(*streamOf(In.Handle),
         toSymbol(Symbol, Offset, From, Bytes, Kind, In.When));
}

void copyFromSymbol(void *To, const void *Symbol, size_t Bytes, size_t Offset,
                    cudaMemcpyKind Kind, Turn In) {
  submit(*streamOf(In.Handle),
         fromSymbol(To, Symbol, Offset, Bytes, Kind, In.When));
}

cudaError_t fillBox(cudaPitchedPtr To, int Value, cudaExtent Extent, Turn In) {
  return api([&] {
    submit(*streamOf(In.Handle), Fill{To, Extent, Value & 0xffU, 1, In.When});
  });
}

cudaError_t fillRows(void *To, size_t Pitch, int Value, size_t Width,
                     size_t Height, Turn In) {
  return fillBox({To, Pitch, Width, Height}, Value, {Width, Height, 1}, In);
}

void apply(const cudaLaunchAttribute &Attribute, Launch &Item) {
  if (Attribute.id == cudaLaunchAttributeCooperative)
    Item.IsCooperative = Attribute.val.cooperative;
  // The others only allow kernels to start sooner.
  const auto &Cluster = Attribute.val.clusterDim;
  if (Attribute.id == cudaLaunchAttributeClusterDimension &&
      Cluster.x * Cluster.y * Cluster.z > 1)
    fail(cudaErrorInvalidClusterSize, "clusters of blocks are not supported");
}

void allocateInOrder(void **Pointer, size_t Size, cudaMemPool_t PoolHandle,
                     Stream &In) {
  std::shared_ptr<Pool> From =
      In.Capturing ? In.Owner.GraphMemory : runtime().Pools[PoolHandle];
  deref(Pointer) = nullptr;
  if (!Size)
    return;
  std::shared_ptr<Allocation> Memory =
      In.Capturing ? nullptr : In.reuse(*From, Size);
  if (!Memory)
    Memory = allocateFrom(From, Size);
  submit(In, Acquire{Memory});
  *Pointer = Memory->Address;
}

cudaStreamCaptureStatus captureStatus(const Stream &In) {
  if (In.isLegacy())
    for (const std::shared_ptr<Stream> &Other : In.Owner.streams())
      require(!Other->Capturing || !Other->isBlocking(),
              cudaErrorStreamCaptureImplicit);
  if (!In.Capturing)
    return cudaStreamCaptureStatusNone;
  return In.Capturing->IsSpoilt ? cudaStreamCaptureStatusInvalidated
                                : cudaStreamCaptureStatusActive;
}

template <class T> void setIfWanted(T *Result, T Value) {
  if (Result)
    *Result = Value;
}

} // namespace

cudaError_t cudaLaunchKernel(const void *Stub, dim3 Grid, dim3 Block,
                             void **Args, size_t SharedBytes,
                             cudaStream_t Handle) {
  return api([&] {
    submit(*streamOf(Handle),
           Launch{Stub, Grid, Block, SharedBytes, Args, false});
  });
}

cudaError_t cudaLaunchCooperativeKernel(const void *Stub, dim3 Grid, dim3 Block,
                                        void **Args, size_t SharedBytes,
                                        cudaStream_t Handle) {
  return api([&] {
    submit(*streamOf(Handle),
           Launch{Stub, Grid, Block, SharedBytes, Args, true});
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *Config,
                                const void *Stub, void **Args) {
  return api([&] {
    require(Config && (Config->attrs || !Config->numAttrs));
    Launch Item{
        Stub, Config->gridDim, Config->blockDim, Config->dynamicSmemBytes, Args,
        false};
    for (unsigned I = 0; I < Config->numAttrs; ++I)
      apply(Config->attrs[I], Item);
    submit(*streamOf(Config->stream), Item);
  });
}

cudaError_t cudaMemcpy(void *To, const void *From, size_t Bytes,
                       cudaMemcpyKind Kind) {
  return api([&] { copyRow(To, From, Bytes, Kind, Blocking); });
}

cudaError_t cudaMemcpyAsync(void *To, const void *From, size_t Bytes,
                            cudaMemcpyKind Kind, cudaStream_t Handle) {
  return api([&] { copyRow(To, From, Bytes, Kind, async(Handle)); });
}

cudaError_t cudaMemcpy2D(void *To, size_t ToPitch, const void *From,
                         size_t FromPitch, size_t Width, size_t Height,
                         cudaMemcpyKind Kind) {
  return api([&] {
    copyRows(To, ToPitch, From, FromPitch, Width, Height, Kind, Blocking);
  });
}

cudaError_t cudaMemcpy2DAsync(void *To, size_t ToPitch, const void *From,
                              size_t FromPitch, size_t Width, size_t Height,
                              cudaMemcpyKind Kind, cudaStream_t Handle) {
  return api([&] {
    copyRows(To, ToPitch, From, FromPitch, Width, Height, Kind, async(Handle));
  });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *Shape) {
  return api([&] { copyBox(deref(Shape), Blocking); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *Shape,
                              cudaStream_t Handle) {
  return api([&] { copyBox(deref(Shape), async(Handle)); });
}

cudaError_t cudaMemcpyPeer(void *To, int ToDevice, const void *From,
                           int FromDevice, size_t Bytes) {
  return api(
      [&] { copyPeerRow(To, ToDevice, From, FromDevice, Bytes, Blocking); });
}

cudaError_t cudaMemcpyPeerAsync(void *To, int ToDevice, const void *From,
                                int FromDevice, size_t Bytes,
                                cudaStream_t Handle) {
  return api([&] {
    copyPeerRow(To, ToDevice, From, FromDevice, Bytes, async(Handle));
  });
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms *Shape) {
  return api([&] { copyPeerBox(deref(Shape), Blocking); });
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms *Shape,
                                  cudaStream_t Handle) {
  return api([&] { copyPeerBox(deref(Shape), async(Handle)); });
}

cudaError_t cudaMemcpyToSymbol(const void *Symbol, const void *From,
                               size_t Bytes, size_t Offset,
                               cudaMemcpyKind Kind) {
  return api(
      [&] { copyToSymbol(Symbol, From, Bytes, Offset, Kind, Blocking); });
}

cudaError_t cudaMemcpyToSymbolAsync(const void *Symbol, const void *From,
                                    size_t Bytes, size_t Offset,
                                    cudaMemcpyKind Kind, cudaStream_t Handle) {
  return api(
      [&] { copyToSymbol(Symbol, From, Bytes, Offset, Kind, async(Handle)); });
}

cudaError_t cudaMemcpyFromSymbol(void *To, const void *Symbol, size_t Bytes,
                                 size_t Offset, cudaMemcpyKind Kind) {
  return api(
      [&] { copyFromSymbol(To, Symbol, Bytes, Offset, Kind, Blocking); });
}

cudaError_t cudaMemcpyFromSymbolAsync(void *To, const void *Symbol,
                                      size_t Bytes, size_t Offset,
                                      cudaMemcpyKind Kind,
                                      cudaStream_t Handle) {
  return api(
      [&] { copyFromSymbol(To, Symbol, Bytes, Offset, Kind, async(Handle)); });
}

cudaError_t cudaMemset(void *To, int Value, size_t Bytes) {
  return fillRows(To, Bytes, Value, Bytes, 1, Blocking);
}

cudaError_t cudaMemsetAsync(void *To, int Value, size_t Bytes,
                            cudaStream_t Handle) {
  return fillRows(To, Bytes, Value, Bytes, 1, async(Handle));
}

cudaError_t cudaMemset2D(void *To, size_t Pitch, int Value, size_t Width,
                         size_t Height) {
  return fillRows(To, Pitch, Value, Width, Height, Blocking);
}

cudaError_t cudaMemset2DAsync(void *To, size_t Pitch, int Value, size_t Width,
                              size_t Height, cudaStream_t Handle) {
  return fillRows(To, Pitch, Value, Width, Height, async(Handle));
}

cudaError_t cudaMemset3D(cudaPitchedPtr To, int Value, cudaExtent Extent) {
  return fillBox(To, Value, Extent, Blocking);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr To, int Value, cudaExtent Extent,
                              cudaStream_t Handle) {
  return fillBox(To, Value, Extent, async(Handle));
}

cudaError_t cudaMallocAsync(void **Pointer, size_t Size, cudaStream_t Handle) {
  return api([&] {
    std::shared_ptr<Stream> In = streamOf(Handle);
    allocateInOrder(Pointer, Size, currentPool(In->Owner), *In);
  });
}

cudaError_t cudaMallocFromPoolAsync(void **Pointer, size_t Size,
                                    cudaMemPool_t From, cudaStream_t Handle) {
  return api([&] { allocateInOrder(Pointer, Size, From, *streamOf(Handle)); });
}

cudaError_t cudaFreeAsync(void *Pointer, cudaStream_t Handle) {
  return api([&] {
    std::shared_ptr<Stream> In = streamOf(Handle);
    if (Pointer)
      submit(*In, freeOf(Pointer));
  });
}

cudaError_t cudaStreamGetId(cudaStream_t Handle, unsigned long long *Id) {
  return api([&] { deref(Id) = streamOf(Handle)->Id; });
}

cudaError_t cudaStreamSynchronize(cudaStream_t Handle) {
  return api([&] { streamOf(Handle)->synchronize(); });
}

cudaError_t cudaStreamQuery(cudaStream_t Handle) {
  return api([&] { streamOf(Handle)->query(); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t Handle, cudaEvent_t Source,
                                unsigned Flags) {
  return api([&] {
    require(Flags <= cudaEventWaitExternal);
    if (Flags)
      submit(*capturing(Handle), WaitForEvent{runtime().Events[Source]});
    else
      waitForEvent(*streamOf(Handle), *runtime().Events[Source]);
  });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t Target, cudaStream_t Handle,
                                     unsigned Flags) {
  return api([&] {
    require(Flags <= cudaEventRecordExternal);
    if (Flags)
      submit(*capturing(Handle), RecordEvent{runtime().Events[Target]});
    else
      recordEvent(*streamOf(Handle), *runtime().Events[Target]);
  });
}

cudaError_t cudaEventRecord(cudaEvent_t Target, cudaStream_t Handle) {
  return cudaEventRecordWithFlags(Target, Handle, cudaEventRecordDefault);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t Handle, cudaHostFn_t Function,
                               void *Data) {
  return api([&] {
    require(Function != nullptr);
    submit(*streamOf(Handle), HostCall{{Function, Data}});
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t Handle,
                                  cudaStreamCallback_t Callback, void *Data,
                                  unsigned Flags) {
  return api([&] {
    require(Callback && Flags == 0);
    streamOf(Handle)->callProgram(
        [=](cudaError_t Status) { Callback(Handle, Status, Data); });
  });
}

cudaError_t cudaStreamBeginCapture(cudaStream_t Handle,
                                   cudaStreamCaptureMode Mode) {
  return api([&] { beginCapture(*streamOf(Handle), Mode); });
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t Handle, cudaGraph_t Into,
                                          const cudaGraphNode_t *After,
                                          const cudaGraphEdgeData *,
                                          size_t Count,
                                          cudaStreamCaptureMode Mode) {
  return api([&] {
    require(Into && (After || !Count));
    beginCapture(*streamOf(Handle), Mode, Into, NodeList(After, After + Count));
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t Handle, cudaGraph_t *Result) {
  return api([&] {
    setIfWanted<cudaGraph_t>(Result, nullptr);
    std::shared_ptr<Stream> In = streamOf(Handle);
    require(Result || (In->Capturing && In->Capturing->IsIntoGivenGraph));
    setIfWanted(Result, endCapture(*In));
  });
}

cudaError_t
cudaStreamGetCaptureInfo(cudaStream_t Handle, cudaStreamCaptureStatus *Status,
                         unsigned long long *Id, cudaGraph_t *Result,
                         const cudaGraphNode_t **Dependencies,
                         const cudaGraphEdgeData **EdgeData, size_t *Count) {
  return api([&] {
    std::shared_ptr<Stream> In = streamOf(Handle);
    deref(Status) = captureStatus(*In);
    if (*Status != cudaStreamCaptureStatusActive)
      return;
    setIfWanted<unsigned long long>(Id, uintptr_t(In->Capturing->Handle));
    setIfWanted(Result, In->Capturing->Handle);
    setIfWanted<const cudaGraphNode_t *>(Dependencies, In->CaptureTail.data());
    setIfWanted<const cudaGraphEdgeData *>(EdgeData, nullptr);
    setIfWanted(Count, In->CaptureTail.size());
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t Handle,
                                  cudaStreamCaptureStatus *Status) {
  return cudaStreamGetCaptureInfo(Handle, Status);
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t Handle,
                                                cudaGraphNode_t *Nodes,
                                                const cudaGraphEdgeData *,
                                                size_t Count, unsigned Flags) {
  return api([&] {
    std::shared_ptr<Stream> In = capturing(Handle);
    require((Nodes || !Count) && Flags <= cudaStreamSetCaptureDependencies);
    NodeList Added(Nodes, Nodes + Count);
    if (Flags == cudaStreamSetCaptureDependencies)
      In->CaptureTail.clear();
    captureAfter(*In, Added);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t Exec, cudaStream_t Handle) {
  return api([&] {
    std::shared_ptr<Stream> In = streamOf(Handle);
    std::shared_ptr<GraphExec> Launched = runtime().GraphExecs[Exec];
    // A capture keeps the graph as it is now.
    submit(*In,
           ChildGraph{In->Capturing ? std::make_shared<GraphExec>(*Launched)
                                    : Launched});
  });
}

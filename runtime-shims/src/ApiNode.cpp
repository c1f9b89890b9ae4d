// The API for adding nodes to graphs, and for their parameters.
#include "Conditional.h"
#include "Graph.h"
#include "Runtime.h"

using namespace cuclid;

namespace {

Launch workFor(const cudaKernelNodeParams &Params) {
  if (Params.extra)
    fail(cudaErrorNotSupported,
         "a kernel node's arguments must be in kernelParams, not in extra");
  return {Params.func,           Params.gridDim,      Params.blockDim,
          Params.sharedMemBytes, Params.kernelParams, false};
}

Copy workFor(const cudaMemcpy3DParms &Params) {
  return {Params, Completion::InGraph};
}

Fill workFor(const cudaMemsetParams &Params) {
  size_t Bytes = checkedProduct(Params.width, Params.elementSize);
  return {{Params.dst, Params.pitch, Bytes, Params.height},
          {Bytes, Params.height, 1},
          Params.value,
          Params.elementSize,
          Completion::InGraph};
}

HostCall workFor(const cudaHostNodeParams &Params) { return {Params}; }

cudaMemcpy3DParms rowOf(void *To, const void *From, size_t Bytes,
                        cudaMemcpyKind Kind) {
  return linearCopy(To, From, Bytes, Kind, Completion::InGraph).Shape;
}

ChildGraph childOf(cudaGraph_t Handle) {
  runtime().Graphs[Handle]->requireCopyable();
  return {std::make_shared<GraphExec>(*runtime().Graphs[Handle])};
}

/// Where a new node goes.
struct Position {
  cudaGraphNode_t *Result;
  cudaGraph_t In;
  const cudaGraphNode_t *Dependencies;
  size_t Count;
};

template <class Function>
cudaError_t addNode(Position At, const Function &Describe) {
  return api([&] {
    require(At.Result && (At.Dependencies || !At.Count));
    std::shared_ptr<Graph> In = runtime().Graphs[At.In];
    *At.Result = In->add(prepareNode(currentDevice(), Describe()),
                         NodeList(At.Dependencies, At.Dependencies + At.Count));
  });
}

template <class Params>
cudaError_t addNodeWith(Position At, const Params *Given) {
  return addNode(At, [&] { return workFor(deref(Given)); });
}

Node &findExecNode(cudaGraphExec_t Exec, cudaGraphNode_t Handle) {
  return (*runtime().GraphExecs[Exec])[Handle];
}

template <class Kind> Kind &itemOf(cudaGraphNode_t Handle) {
  return deref(std::get_if<Kind>(&findNode(Handle).Item));
}

void replaceItem(Node &Changed, Work Item) {
  require(Item.index() == Changed.Item.index());
  if (auto *Kernel = std::get_if<Launch>(&Item))
    Kernel->IsCooperative = std::get<Launch>(Changed.Item).IsCooperative;
  Changed.Item = prepareNode(currentDevice(), std::move(Item));
}

template <class Params>
cudaError_t setParams(cudaGraphNode_t Handle, const Params *Given) {
  return api([&] { replaceItem(findNode(Handle), workFor(deref(Given))); });
}

template <class Params>
cudaError_t setParams(cudaGraphExec_t Exec, cudaGraphNode_t Handle,
                      const Params *Given) {
  return api(
      [&] { replaceItem(findExecNode(Exec, Handle), workFor(deref(Given))); });
}

} // namespace

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *Result, cudaGraph_t In,
                                  const cudaGraphNode_t *After, size_t Count) {
  return addNode({Result, In, After, Count}, [] { return Nothing{}; });
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *Result, cudaGraph_t In,
                                   const cudaGraphNode_t *After, size_t Count,
                                   const cudaKernelNodeParams *Params) {
  return addNodeWith({Result, In, After, Count}, Params);
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *Result, cudaGraph_t In,
                                   const cudaGraphNode_t *After, size_t Count,
                                   const cudaMemcpy3DParms *Params) {
  return addNodeWith({Result, In, After, Count}, Params);
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *Result, cudaGraph_t In,
                                     const cudaGraphNode_t *After, size_t Count,
                                     void *To, const void *From, size_t Bytes,
                                     cudaMemcpyKind Kind) {
  return addNode({Result, In, After, Count},
                 [&] { return workFor(rowOf(To, From, Bytes, Kind)); });
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *Result,
                                           cudaGraph_t In,
                                           const cudaGraphNode_t *After,
                                           size_t Count, const void *Symbol,
                                           const void *From, size_t Bytes,
                                           size_t Offset, cudaMemcpyKind Kind) {
  return addNode({Result, In, After, Count}, [&] {
    return toSymbol(Symbol, Offset, From, Bytes, Kind, Completion::InGraph);
  });
}

cudaError_t
cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *Result, cudaGraph_t In,
                                 const cudaGraphNode_t *After, size_t Count,
                                 void *To, const void *Symbol, size_t Bytes,
                                 size_t Offset, cudaMemcpyKind Kind) {
  return addNode({Result, In, After, Count}, [&] {
    return fromSymbol(To, Symbol, Offset, Bytes, Kind, Completion::InGraph);
  });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *Result, cudaGraph_t In,
                                   const cudaGraphNode_t *After, size_t Count,
                                   const cudaMemsetParams *Params) {
  return addNodeWith({Result, In, After, Count}, Params);
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *Result, cudaGraph_t In,
                                 const cudaGraphNode_t *After, size_t Count,
                                 const cudaHostNodeParams *Params) {
  return addNodeWith({Result, In, After, Count}, Params);
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *Result, cudaGraph_t In,
                                       const cudaGraphNode_t *After,
                                       size_t Count, cudaGraph_t Child) {
  return addNode({Result, In, After, Count}, [&] { return childOf(Child); });
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t *Result, cudaGraph_t In,
                                        const cudaGraphNode_t *After,
                                        size_t Count, cudaEvent_t Target) {
  return addNode({Result, In, After, Count},
                 [&] { return RecordEvent{runtime().Events[Target]}; });
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t *Result, cudaGraph_t In,
                                      const cudaGraphNode_t *After,
                                      size_t Count, cudaEvent_t Source) {
  return addNode({Result, In, After, Count},
                 [&] { return WaitForEvent{runtime().Events[Source]}; });
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *Result, cudaGraph_t In,
                                     const cudaGraphNode_t *After, size_t Count,
                                     cudaMemAllocNodeParams *Params) {
  return addNode({Result, In, After, Count}, [&] {
    const cudaMemLocation &Where = deref(Params).poolProps.location;
    require(Params->bytesize && Where.type == cudaMemLocationTypeDevice);
    Acquire Item{
        allocateFrom(deviceAt(Where.id).GraphMemory, Params->bytesize)};
    Params->dptr = Item.Memory->Address;
    return Item;
  });
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *Result, cudaGraph_t In,
                                    const cudaGraphNode_t *After, size_t Count,
                                    void *Pointer) {
  return addNode({Result, In, After, Count}, [&] { return freeOf(Pointer); });
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *Result,
                                             cudaGraph_t In, unsigned Default,
                                             unsigned Flags) {
  return api([&] {
    require(Result && Flags <= cudaGraphCondAssignDefault);
    *Result = addCondition(*runtime().Graphs[In],
                           Flags ? std::optional(Default) : std::nullopt);
  });
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t *Result, cudaGraph_t In,
                             const cudaGraphNode_t *After,
                             const cudaGraphEdgeData *, size_t Count,
                             cudaGraphNodeParams *Params) {
  const Position At{Result, In, After, Count};
  auto Refuse = [] { fail(cudaErrorInvalidValue); };
  if (!Params)
    return api(Refuse);
  switch (Params->type) {
  case cudaGraphNodeTypeKernel:
    return addNodeWith(At, &Params->kernel);
  case cudaGraphNodeTypeMemcpy:
    return addNodeWith(At, &Params->memcpy.copyParams);
  case cudaGraphNodeTypeMemset:
    return addNodeWith(At, &Params->memset);
  case cudaGraphNodeTypeHost:
    return addNodeWith(At, &Params->host);
  case cudaGraphNodeTypeGraph:
    return cudaGraphAddChildGraphNode(Result, In, After, Count,
                                      Params->graph.graph);
  case cudaGraphNodeTypeEmpty:
    return cudaGraphAddEmptyNode(Result, In, After, Count);
  case cudaGraphNodeTypeWaitEvent:
    return cudaGraphAddEventWaitNode(Result, In, After, Count,
                                     Params->eventWait.event);
  case cudaGraphNodeTypeEventRecord:
    return cudaGraphAddEventRecordNode(Result, In, After, Count,
                                       Params->eventRecord.event);
  case cudaGraphNodeTypeMemAlloc:
    return cudaGraphAddMemAllocNode(Result, In, After, Count, &Params->alloc);
  case cudaGraphNodeTypeMemFree:
    return cudaGraphAddMemFreeNode(Result, In, After, Count, Params->free.dptr);
  case cudaGraphNodeTypeConditional:
    return api([&] {
      require(Result && (After || !Count));
      *Result =
          addConditional(*runtime().Graphs[In], NodeList(After, After + Count),
                         Params->conditional);
    });
  }
  return api(Refuse);
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t Handle,
                                         cudaKernelNodeParams *Params) {
  return api([&] {
    const auto &Item = itemOf<Launch>(Handle);
    deref(Params) = {const_cast<void *>(Item.Stub), Item.Grid, Item.Block,
                     unsigned(Item.SharedBytes),    Item.Args, nullptr};
  });
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t Handle,
                                         cudaMemcpy3DParms *Params) {
  return api([&] { deref(Params) = itemOf<Copy>(Handle).Shape; });
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t Handle,
                                         cudaMemsetParams *Params) {
  return api([&] {
    const auto &Item = itemOf<Fill>(Handle);
    deref(Params) = {Item.To.ptr,
                     Item.To.pitch,
                     Item.Value,
                     Item.ElementBytes,
                     Item.Extent.width / Item.ElementBytes,
                     Item.Extent.height};
  });
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t Handle,
                                       cudaHostNodeParams *Params) {
  return api([&] { deref(Params) = itemOf<HostCall>(Handle).Call; });
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t Handle,
                                           cudaMemAllocNodeParams *Params) {
  return api([&] {
    const Allocation &Memory = *itemOf<Acquire>(Handle).Memory;
    cudaMemPoolProps Props = {
        cudaMemAllocationTypePinned,
        cudaMemHandleTypeNone,
        {cudaMemLocationTypeDevice, Memory.Owner.Ordinal}};
    deref(Params) = {Props, nullptr, 0, Memory.Size, Memory.Address};
  });
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t Handle,
                                          void *Pointer) {
  return api([&] {
    deref(static_cast<void **>(Pointer)) = itemOf<Free>(Handle).Memory->Address;
  });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t Handle,
                                         const cudaKernelNodeParams *Params) {
  return setParams(Handle, Params);
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t Handle,
                                         const cudaMemcpy3DParms *Params) {
  return setParams(Handle, Params);
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t Handle, void *To,
                                           const void *From, size_t Bytes,
                                           cudaMemcpyKind Kind) {
  cudaMemcpy3DParms Params = rowOf(To, From, Bytes, Kind);
  return setParams(Handle, &Params);
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t Handle,
                                         const cudaMemsetParams *Params) {
  return setParams(Handle, Params);
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t Handle,
                                       const cudaHostNodeParams *Params) {
  return setParams(Handle, Params);
}

cudaError_t
cudaGraphExecKernelNodeSetParams(cudaGraphExec_t Exec, cudaGraphNode_t Handle,
                                 const cudaKernelNodeParams *Params) {
  return setParams(Exec, Handle, Params);
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t Exec,
                                             cudaGraphNode_t Handle,
                                             const cudaMemcpy3DParms *Params) {
  return setParams(Exec, Handle, Params);
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t Exec,
                                               cudaGraphNode_t Handle, void *To,
                                               const void *From, size_t Bytes,
                                               cudaMemcpyKind Kind) {
  cudaMemcpy3DParms Params = rowOf(To, From, Bytes, Kind);
  return setParams(Exec, Handle, &Params);
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t Exec,
                                             cudaGraphNode_t Handle,
                                             const cudaMemsetParams *Params) {
  return setParams(Exec, Handle, Params);
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t Exec,
                                           cudaGraphNode_t Handle,
                                           const cudaHostNodeParams *Params) {
  return setParams(Exec, Handle, Params);
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t Exec,
                                                 cudaGraphNode_t Handle,
                                                 cudaGraph_t Child) {
  return api([&] { replaceItem(findExecNode(Exec, Handle), childOf(Child)); });
}

cudaError_t cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t Exec,
                                                 cudaGraphNode_t Handle,
                                                 cudaEvent_t Target) {
  return api([&] {
    replaceItem(findExecNode(Exec, Handle),
                RecordEvent{runtime().Events[Target]});
  });
}

cudaError_t cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t Exec,
                                               cudaGraphNode_t Handle,
                                               cudaEvent_t Source) {
  return api([&] {
    replaceItem(findExecNode(Exec, Handle),
                WaitForEvent{runtime().Events[Source]});
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t Exec,
                                    cudaGraphNode_t Handle,
                                    unsigned IsEnabled) {
  return api([&] {
    Node &Changed = findExecNode(Exec, Handle);
    require(typeOf(Changed.Item) <= cudaGraphNodeTypeMemset);
    Changed.IsEnabled = IsEnabled;
  });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t Exec,
                                    cudaGraphNode_t Handle,
                                    unsigned *IsEnabled) {
  return api([&] { deref(IsEnabled) = findExecNode(Exec, Handle).IsEnabled; });
}

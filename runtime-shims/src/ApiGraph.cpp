// The API for building, inspecting and updating graphs.
#include "Graph.h"
#include "Runtime.h"

#include <algorithm>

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

Node &findNode(cudaGraphNode_t Handle) { return graphOf(Handle)[Handle]; }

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
  return api([&] {
    replaceItem((*runtime().GraphExecs[Exec])[Handle], workFor(deref(Given)));
  });
}

/// Fills an array of \p Count nodes, or with no array says how many there are.
void listNodes(const NodeList &Nodes, cudaGraphNode_t *Out,
               cudaGraphEdgeData *EdgeData, size_t *Count) {
  size_t Room = deref(Count);
  *Count = Out ? std::min(Room, Nodes.size()) : Nodes.size();
  if (!Out)
    return;
  std::fill(std::copy_n(Nodes.begin(), *Count, Out), Out + Room, nullptr);
  if (EdgeData)
    std::fill_n(EdgeData, Room, cudaGraphEdgeData{});
}

cudaError_t listNodesOf(cudaGraph_t Handle, bool OnlyRoots,
                        cudaGraphNode_t *Out, size_t *Count) {
  return api([&] {
    NodeList Nodes;
    for (const auto &[Member, Each] : runtime().Graphs[Handle]->Nodes)
      if (!OnlyRoots || Each.Dependencies.empty())
        Nodes.push_back(Member);
    listNodes(Nodes, Out, nullptr, Count);
  });
}

cudaError_t changeEdges(cudaGraph_t Handle, const cudaGraphNode_t *From,
                        const cudaGraphNode_t *To, size_t Count, bool Add) {
  return api([&] {
    Graph &Changed = *runtime().Graphs[Handle];
    require(!Count || (From && To));
    for (size_t I = 0; I < Count; ++I) {
      NodeList &Edges = Changed[To[I]].Dependencies;
      auto Found = std::find(Edges.begin(), Edges.end(), From[I]);
      require(Changed.Nodes.count(From[I]) && From[I] != To[I] &&
              Add == (Found == Edges.end()));
      if (Add)
        Edges.push_back(From[I]);
      else
        Edges.erase(Found);
    }
  });
}

} // namespace

cudaError_t cudaGraphCreate(cudaGraph_t *Handle, unsigned Flags) {
  return api([&] {
    require(Handle && Flags == 0);
    *Handle = runtime().Graphs.add(std::make_shared<Graph>());
  });
}

cudaError_t cudaGraphClone(cudaGraph_t *Clone, cudaGraph_t Original) {
  return api([&] {
    require(Clone != nullptr);
    *Clone = runtime().Graphs.add(runtime().Graphs[Original]->clone());
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t Handle) {
  return api([&] { runtime().Graphs.remove(Handle); });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t Handle, cudaGraphNode_t *Nodes,
                              size_t *Count) {
  return listNodesOf(Handle, /*OnlyRoots=*/false, Nodes, Count);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t Handle, cudaGraphNode_t *Nodes,
                                  size_t *Count) {
  return listNodesOf(Handle, /*OnlyRoots=*/true, Nodes, Count);
}

cudaError_t cudaGraphGetEdges(cudaGraph_t Handle, cudaGraphNode_t *From,
                              cudaGraphNode_t *To, cudaGraphEdgeData *EdgeData,
                              size_t *Count) {
  return api([&] {
    require(!From == !To);
    NodeList Starts, Ends;
    for (const auto &[Member, Each] : runtime().Graphs[Handle]->Nodes) {
      Starts.insert(Starts.end(), Each.Dependencies.begin(),
                    Each.Dependencies.end());
      Ends.resize(Starts.size(), Member);
    }
    size_t Room = deref(Count);
    listNodes(Starts, From, nullptr, &Room);
    listNodes(Ends, To, EdgeData, Count);
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t Handle,
                                     const cudaGraphNode_t *From,
                                     const cudaGraphNode_t *To,
                                     const cudaGraphEdgeData *, size_t Count) {
  return changeEdges(Handle, From, To, Count, /*Add=*/true);
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t Handle,
                                        const cudaGraphNode_t *From,
                                        const cudaGraphNode_t *To,
                                        const cudaGraphEdgeData *,
                                        size_t Count) {
  return changeEdges(Handle, From, To, Count, /*Add=*/false);
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t Handle,
                                         cudaGraphNode_t *Nodes,
                                         cudaGraphEdgeData *EdgeData,
                                         size_t *Count) {
  return api([&] {
    listNodes(findNode(Handle).Dependencies, Nodes, EdgeData, Count);
  });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t Handle,
                                           cudaGraphNode_t *Nodes,
                                           cudaGraphEdgeData *EdgeData,
                                           size_t *Count) {
  return api([&] {
    listNodes(graphOf(Handle).dependentsOf(Handle), Nodes, EdgeData, Count);
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t Handle,
                                 cudaGraphNodeType *Type) {
  return api([&] { deref(Type) = typeOf(findNode(Handle).Item); });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *Result,
                                     cudaGraphNode_t Original,
                                     cudaGraph_t Clone) {
  return api([&] {
    const NodeMap &Nodes = runtime().Graphs[Clone]->Nodes;
    auto Found =
        std::find_if(Nodes.begin(), Nodes.end(), [&](const auto &Each) {
          return Each.second.ClonedFrom == Original;
        });
    require(Original && Found != Nodes.end());
    deref(Result) = Found->first;
  });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t Handle) {
  return api([&] { graphOf(Handle).remove(Handle); });
}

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
  return addNode({Result, In, After, Count}, [&] {
    return ChildGraph{std::make_shared<GraphExec>(*runtime().Graphs[Child])};
  });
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

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *Exec, cudaGraph_t Handle,
                                 unsigned long long Flags) {
  return api([&] {
    require(Exec != nullptr);
    *Exec = runtime().GraphExecs.add(std::make_shared<GraphExec>(
        *runtime().Graphs[Handle],
        Flags & cudaGraphInstantiateFlagAutoFreeOnLaunch));
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *Exec,
                                          cudaGraph_t Handle,
                                          unsigned long long Flags) {
  return cudaGraphInstantiate(Exec, Handle, Flags);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t Exec) {
  return api([&] { runtime().GraphExecs.remove(Exec); });
}

// A graph stays on the host, so it is as ready as it can be.
cudaError_t cudaGraphUpload(cudaGraphExec_t Exec, cudaStream_t Handle) {
  return api([&] {
    runtime().GraphExecs[Exec];
    findStream(Handle);
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t Exec, cudaGraph_t Handle,
                                cudaGraphExecUpdateResultInfo *Info) {
  return api([&] {
    require(Info != nullptr);
    *Info = runtime().GraphExecs[Exec]->update(*runtime().Graphs[Handle]);
    require(Info->result == cudaGraphExecUpdateSuccess,
            cudaErrorGraphExecUpdateFailure);
  });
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

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t Exec,
                                    cudaGraphNode_t Handle,
                                    unsigned IsEnabled) {
  return api([&] {
    Node &Changed = (*runtime().GraphExecs[Exec])[Handle];
    require(typeOf(Changed.Item) <= cudaGraphNodeTypeMemset);
    Changed.IsEnabled = IsEnabled;
  });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t Exec,
                                    cudaGraphNode_t Handle,
                                    unsigned *IsEnabled) {
  return api([&] {
    deref(IsEnabled) = (*runtime().GraphExecs[Exec])[Handle].IsEnabled;
  });
}

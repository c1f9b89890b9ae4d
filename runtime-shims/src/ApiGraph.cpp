// The API for graphs as wholes: their shape, copies and executable forms.
#include "Graph.h"
#include "Runtime.h"

#include <algorithm>

using namespace cuclid;

namespace {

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
  return api([&] {
    require(!runtime().Graphs[Handle]->Parent);
    destroyGraph(Handle);
  });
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

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *Exec, cudaGraph_t Handle,
                                 unsigned long long Flags) {
  return api([&] {
    require(Exec && !runtime().Graphs[Handle]->Parent);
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

// Graphs, and capturing them from streams. A launch runs a graph's nodes one
// after another in its stream, which is one of the orders that CUDA allows.
#ifndef CUCLID_RUNTIME_GRAPH_H
#define CUCLID_RUNTIME_GRAPH_H

#include "Work.h"

#include <optional>

namespace cuclid {

using NodeList = std::vector<cudaGraphNode_t>;

struct Node {
  Work Item;
  NodeList Dependencies;
  cudaGraphNode_t ClonedFrom = nullptr;
  bool IsEnabled = true;
};

/// Handles grow, so this is in order of creation.
using NodeMap = std::map<cudaGraphNode_t, Node>;

/// What a kernel sets, and a conditional node reads.
struct Condition {
  std::shared_ptr<Allocation> Value;
  /// Each launch starts by assigning this.
  std::optional<unsigned> Default;
};

struct Graph {
  Graph() = default;
  Graph(const Graph &) = delete;
  Graph &operator=(const Graph &) = delete;
  ~Graph();

  cudaGraphNode_t add(Work Item, NodeList Dependencies);
  void remove(cudaGraphNode_t Removed);
  Node &operator[](cudaGraphNode_t Handle);
  NodeList dependentsOf(cudaGraphNode_t Handle) const;
  std::shared_ptr<Graph> clone() const;
  /// Fails if it has conditions, which two graphs cannot share.
  void requireCopyable() const;

  NodeMap Nodes;
  std::vector<Condition> Conditions;
  /// Of a body, the graph that has its conditional node.
  Graph *Parent = nullptr;
};

void destroyGraph(cudaGraph_t Handle);
Graph &graphOf(cudaGraphNode_t Handle);
inline Node &findNode(cudaGraphNode_t Handle) {
  return graphOf(Handle)[Handle];
}

/// A copy of a graph's nodes, under their own handles, and an order for them.
struct GraphExec {
  explicit GraphExec(const Graph &Source, bool FreesOnLaunch = false);

  void run(Stream &In) const;
  Node &operator[](cudaGraphNode_t Handle);
  /// Takes the parameters of a graph of the same shape.
  cudaGraphExecUpdateResultInfo update(const Graph &Source);

  NodeMap Nodes;
  NodeList Order;
  const bool FreesOnLaunch;
  mutable std::weak_ptr<Stream> LastStream;

private:
  Node *find(cudaGraphNode_t Handle);
  /// Copies the conditions of \p Source, and the bodies that Nodes name.
  void takeConditionals(const Graph &Source);

  /// The outermost graph has those of all its bodies.
  std::vector<Condition> Conditions;
};

/// Checks an item, and makes it independent of the call that describes it.
Work prepareNode(const Device &On, Work Item);
cudaGraphNodeType typeOf(const Work &Item);

struct Capture {
  /// Makes the capture end in failure, and fails the present call.
  [[noreturn]] void spoil(cudaError_t Code) {
    IsSpoilt = true;
    fail(Code);
  }

  cudaGraph_t Handle;
  std::shared_ptr<Graph> Result;
  const Stream *Origin;
  cudaStreamCaptureMode Mode;
  std::thread::id Thread;
  bool IsIntoGivenGraph;
  bool IsSpoilt = false;
};

/// Captures into a new graph, or else into \p Given, after its nodes \p After.
void beginCapture(Stream &In, cudaStreamCaptureMode Mode,
                  cudaGraph_t Given = nullptr, NodeList After = {});
cudaGraph_t endCapture(Stream &In);
/// Makes what a stream captures next depend on \p Nodes too.
void captureAfter(Stream &In, const NodeList &Nodes);
/// These record and wait in a capture, where events stand for edges, or else
/// in the stream.
void recordEvent(Stream &In, Event &Target);
void waitForEvent(Stream &In, const Event &Source);
/// Fails if a capture is under way that the calling thread must not disturb.
void requireNoCapture();

} // namespace cuclid

#endif

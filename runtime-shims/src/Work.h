// The kinds of work that a stream does. Each is a value, so that it can run at
// once or become a node of a graph.
#ifndef CUCLID_RUNTIME_WORK_H
#define CUCLID_RUNTIME_WORK_H

#include "Stream.h"

#include <variant>

namespace cuclid {

struct GraphExec;

inline size_t volume(dim3 Size) { return size_t(Size.x) * Size.y * Size.z; }

struct Launch {
  const void *Stub;
  dim3 Grid, Block;
  size_t SharedBytes;
  void **Args;
  bool IsCooperative;
  /// What Args points into, once the caller's memory may be gone.
  std::shared_ptr<void> SavedArgs;
  /// Where a graph's node was made, if an Observer knows.
  const char *File = nullptr;
  unsigned Line = 0;
};

/// When a copy is done with the host's memory.
enum class Completion {
  BeforeReturn, ///< cudaMemcpy.
  InOrder,      ///< cudaMemcpyAsync, which reads pageable memory at once.
  InGraph,      ///< A graph's node, which reads all memory when its turn comes.
};

struct Copy {
  cudaMemcpy3DParms Shape;
  Completion When;
};

struct Fill {
  cudaPitchedPtr To;
  cudaExtent Extent; ///< Its width is in bytes.
  unsigned Value, ElementBytes;
  Completion When;
};

struct HostCall {
  cudaHostNodeParams Call;
};
struct RecordEvent {
  std::shared_ptr<Event> Target;
};
struct WaitForEvent {
  std::shared_ptr<Event> Source;
};
struct Acquire {
  std::shared_ptr<Allocation> Memory;
};
struct Free {
  std::shared_ptr<Allocation> Memory;
};
struct ChildGraph {
  std::shared_ptr<const GraphExec> Child;
};
struct LibraryCall {
  Turn Body;
};
struct Conditional {
  cudaGraphConditionalNodeType Type;
  std::shared_ptr<Allocation> Value;
  /// In a graph, the handles of its bodies.
  std::shared_ptr<std::vector<cudaGraph_t>> Handles;
  /// In an executable graph, those bodies as they were.
  std::vector<std::shared_ptr<GraphExec>> Bodies;
};
struct Nothing {};

using Work = std::variant<Nothing, Launch, Copy, Fill, HostCall, RecordEvent,
                          WaitForEvent, Acquire, Free, ChildGraph, LibraryCall,
                          Conditional>;

/// Runs \p Item in \p In, or adds it to the graph that the stream is capturing.
void submit(Stream &In, Work Item);

void run(Stream &In, const Launch &Item);
void run(Stream &In, const Copy &Item);
void run(Stream &In, const Fill &Item);
void run(Stream &In, const LibraryCall &Item);
/// The host chooses, so this waits for the stream.
void run(Stream &In, const Conditional &Item);

/// Fails if running the item would, for a reason that is known beforehand.
void validate(const Device &On, const Launch &Item);
void validate(const Copy &Item);
void validate(const Fill &Item);

/// The two halves of running a launch, unseen by any Observer: all that comes
/// before the kernel, and enqueueing it.
void prepare(Device &On, const Launch &Item);
void start(Stream &In, const Launch &Item);
/// The size of each of the kernel's own parameters; 0 where none is read.
std::vector<size_t> parameterSizes(const Kernel &Code);
void saveArguments(Launch &Item);
Copy linearCopy(void *To, const void *From, size_t Bytes, cudaMemcpyKind Kind,
                Completion When);

Copy toSymbol(const void *Symbol, size_t Offset, const void *From, size_t Bytes,
              cudaMemcpyKind Kind, Completion When);
Copy fromSymbol(void *To, const void *Symbol, size_t Offset, size_t Bytes,
                cudaMemcpyKind Kind, Completion When);
Free freeOf(const void *Pointer);

std::shared_ptr<Allocation> allocateFrom(const std::shared_ptr<Pool> &From,
                                         size_t Size);
cudaMemPool_t currentPool(Device &Of);

} // namespace cuclid

#endif

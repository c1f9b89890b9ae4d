#include "Graph.h"

#include "Runtime.h"

#include <algorithm>

namespace cuclid {
namespace {

template <class... Cases> struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases> Overloaded(Cases...) -> Overloaded<Cases...>;

bool contains(const NodeList &Nodes, cudaGraphNode_t Handle) {
  return std::find(Nodes.begin(), Nodes.end(), Handle) != Nodes.end();
}

Node &nodeIn(NodeMap &Nodes, cudaGraphNode_t Handle) {
  auto Found = Nodes.find(Handle);
  require(Found != Nodes.end());
  return Found->second;
}

/// Of the nodes that are ready, the oldest goes first. Fails on a cycle.
NodeList sortByDependencies(const NodeMap &Nodes) {
  std::map<cudaGraphNode_t, NodeList> Dependents;
  std::map<cudaGraphNode_t, size_t> Awaited;
  std::set<cudaGraphNode_t> Ready;
  for (const auto &[Handle, Each] : Nodes) {
    for (cudaGraphNode_t Dependency : Each.Dependencies)
      Dependents[Dependency].push_back(Handle);
    if (!(Awaited[Handle] = Each.Dependencies.size()))
      Ready.insert(Handle);
  }
  NodeList Order;
  while (!Ready.empty()) {
    Order.push_back(Ready.extract(Ready.begin()).value());
    for (cudaGraphNode_t Dependent : Dependents[Order.back()])
      if (!--Awaited[Dependent])
        Ready.insert(Dependent);
  }
  require(Order.size() == Nodes.size());
  return Order;
}

void runWork(Stream &In, const Work &Item) {
  std::visit(
      Overloaded{
          [](const Nothing &) {},
          [&](const HostCall &Host) {
            In.callOnHost([Call = Host.Call](cudaError_t Status) {
              if (Status == cudaSuccess)
                Call.fn(Call.userData);
            });
          },
          [&](const RecordEvent &Record) { In.record(*Record.Target); },
          [&](const WaitForEvent &Wait) { In.waitFor(*Wait.Source); },
          [&](const Acquire &Acquired) { Acquired.Memory->giveToProgram(); },
          [&](const Free &Freed) {
            require(Freed.Memory->belongsToProgram());
            In.freeInOrder(Freed.Memory);
          },
          [&](const ChildGraph &Nested) { Nested.Child->run(In); },
          [&](const auto &Other) { run(In, Other); },
      },
      Item);
}

template <class Function> void forEachStream(const Function &Visit) {
  for (const std::unique_ptr<Device> &Each : runtime().Devices)
    for (const std::shared_ptr<Stream> &Member : Each->streams())
      Visit(*Member);
}

} // namespace

Graph::~Graph() {
  for (const auto &[Handle, Each] : Nodes)
    runtime().GraphOfNode.erase(Handle);
}

cudaGraphNode_t Graph::add(Work Item, NodeList Dependencies) {
  for (cudaGraphNode_t Dependency : Dependencies)
    require(Nodes.count(Dependency));
  require(std::set(Dependencies.begin(), Dependencies.end()).size() ==
          Dependencies.size());
  auto Handle = newHandle<cudaGraphNode_t>();
  Nodes.emplace(Handle, Node{std::move(Item), std::move(Dependencies)});
  runtime().GraphOfNode[Handle] = this;
  return Handle;
}

void Graph::remove(cudaGraphNode_t Removed) {
  Nodes.erase(Removed);
  runtime().GraphOfNode.erase(Removed);
  for (auto &[Handle, Each] : Nodes) {
    NodeList &Edges = Each.Dependencies;
    Edges.erase(std::remove(Edges.begin(), Edges.end(), Removed), Edges.end());
  }
}

Node &Graph::operator[](cudaGraphNode_t Handle) {
  return nodeIn(Nodes, Handle);
}

NodeList Graph::dependentsOf(cudaGraphNode_t Handle) const {
  NodeList Dependents;
  for (const auto &[Other, Each] : Nodes)
    if (contains(Each.Dependencies, Handle))
      Dependents.push_back(Other);
  return Dependents;
}

std::shared_ptr<Graph> Graph::clone() const {
  auto Clone = std::make_shared<Graph>();
  std::map<cudaGraphNode_t, cudaGraphNode_t> Twin;
  for (const auto &[Handle, Each] : Nodes)
    Twin[Handle] = Clone->add(Each.Item, {});
  for (const auto &[Handle, Each] : Nodes) {
    Node &Cloned = (*Clone)[Twin[Handle]];
    Cloned.ClonedFrom = Handle;
    for (cudaGraphNode_t Dependency : Each.Dependencies)
      Cloned.Dependencies.push_back(Twin[Dependency]);
  }
  return Clone;
}

Graph &graphOf(cudaGraphNode_t Handle) {
  auto Found = runtime().GraphOfNode.find(Handle);
  require(Found != runtime().GraphOfNode.end());
  return *Found->second;
}

GraphExec::GraphExec(const Graph &Source, bool FreesOnLaunch)
    : Nodes(Source.Nodes), Order(sortByDependencies(Nodes)),
      FreesOnLaunch(FreesOnLaunch) {}

void GraphExec::run(Stream &In) const {
  for (const auto &[Handle, Each] : Nodes)
    if (const auto *Acquired = std::get_if<Acquire>(&Each.Item))
      require(FreesOnLaunch || !Acquired->Memory->belongsToProgram());
  // Launches of one graph use the same memory, so they take turns.
  if (std::shared_ptr<Stream> Last = LastStream.lock();
      Last && Last.get() != &In && !Last->Capturing) {
    Event Done(Last->Owner, cudaEventDisableTiming);
    Last->record(Done);
    In.waitFor(Done);
  }
  LastStream = In.weak_from_this();
  for (cudaGraphNode_t Handle : Order)
    if (const Node &Each = Nodes.at(Handle); Each.IsEnabled)
      runWork(In, Each.Item);
}

Node &GraphExec::operator[](cudaGraphNode_t Handle) {
  return nodeIn(Nodes, Handle);
}

cudaGraphExecUpdateResultInfo GraphExec::update(const Graph &Source) {
  if (Source.Nodes.size() != Nodes.size())
    return {cudaGraphExecUpdateErrorTopologyChanged};
  std::map<cudaGraphNode_t, cudaGraphNode_t> Twin;
  auto Own = Nodes.begin();
  for (const auto &[Handle, Each] : Source.Nodes)
    Twin[Handle] = Own++->first;

  for (const auto &[Handle, Each] : Source.Nodes) {
    const Node &Old = Nodes[Twin[Handle]];
    if (Old.Item.index() != Each.Item.index())
      return {cudaGraphExecUpdateErrorNodeTypeChanged, Handle};
    NodeList Mapped;
    for (cudaGraphNode_t Dependency : Each.Dependencies)
      Mapped.push_back(Twin[Dependency]);
    if (Mapped != Old.Dependencies)
      return {cudaGraphExecUpdateErrorTopologyChanged, Handle};
  }
  for (const auto &[Handle, Each] : Source.Nodes)
    Nodes[Twin[Handle]].Item = Each.Item;
  return {cudaGraphExecUpdateSuccess};
}

Work prepareNode(const Device &On, Work Item) {
  auto PrepareTransfer = [](auto &Transfer) {
    validate(Transfer);
    Transfer.When = Completion::InGraph;
  };
  std::visit(Overloaded{
                 [&](Launch &Kernel) {
                   validate(On, Kernel);
                   saveArguments(Kernel);
                   if (runtime().Watcher)
                     runtime().Watcher->place(Kernel);
                 },
                 [&](Copy &Transfer) { PrepareTransfer(Transfer); },
                 [&](Fill &Transfer) { PrepareTransfer(Transfer); },
                 [](HostCall &Host) { require(Host.Call.fn != nullptr); },
                 [](auto &) {},
             },
             Item);
  return Item;
}

cudaGraphNodeType typeOf(const Work &Item) {
  constexpr cudaGraphNodeType InOrderOfWork[] = {
      cudaGraphNodeTypeEmpty,     cudaGraphNodeTypeKernel,
      cudaGraphNodeTypeMemcpy,    cudaGraphNodeTypeMemset,
      cudaGraphNodeTypeHost,      cudaGraphNodeTypeEventRecord,
      cudaGraphNodeTypeWaitEvent, cudaGraphNodeTypeMemAlloc,
      cudaGraphNodeTypeMemFree,   cudaGraphNodeTypeGraph,
      cudaGraphNodeTypeKernel};
  static_assert(std::size(InOrderOfWork) == std::variant_size_v<Work>);
  return InOrderOfWork[Item.index()];
}

void submit(Stream &In, Work Item) {
  if (!In.Capturing)
    return runWork(In, Item);
  require(!In.Capturing->IsSpoilt, cudaErrorStreamCaptureInvalidated);
  In.CaptureTail = {In.Capturing->Result->add(
      prepareNode(In.Owner, std::move(Item)), In.CaptureTail)};
}

void beginCapture(Stream &In, cudaStreamCaptureMode Mode) {
  require(unsigned(Mode) <= cudaStreamCaptureModeRelaxed);
  require(!In.isLegacy(), cudaErrorStreamCaptureUnsupported);
  require(!In.Capturing, cudaErrorIllegalState);
  auto Result = std::make_shared<Graph>();
  In.Capturing =
      std::make_shared<Capture>(Capture{runtime().Graphs.add(Result), Result,
                                        &In, Mode, std::this_thread::get_id()});
  In.CaptureTail.clear();
}

cudaGraph_t endCapture(Stream &In) {
  std::shared_ptr<Capture> Ended = In.Capturing;
  require(Ended != nullptr, cudaErrorIllegalState);
  require(Ended->Origin == &In, cudaErrorStreamCaptureUnmatched);
  require(Ended->Mode == cudaStreamCaptureModeRelaxed ||
              Ended->Thread == std::this_thread::get_id(),
          cudaErrorStreamCaptureWrongThread);

  bool AllJoined = true;
  forEachStream([&](Stream &Member) {
    if (Member.Capturing != Ended)
      return;
    Member.Capturing.reset();
    for (cudaGraphNode_t Last : Member.CaptureTail)
      AllJoined &= contains(In.CaptureTail, Last) ||
                   !Ended->Result->dependentsOf(Last).empty();
  });
  if (AllJoined && !Ended->IsSpoilt)
    return Ended->Handle;
  runtime().Graphs.remove(Ended->Handle);
  fail(Ended->IsSpoilt ? cudaErrorStreamCaptureInvalidated
                       : cudaErrorStreamCaptureUnjoined);
}

void recordEvent(Stream &In, Event &Target) {
  if (!In.Capturing)
    return In.record(Target);
  Target.Recorded.reset();
  Target.CapturedIn = In.Capturing;
  Target.CapturedAfter = In.CaptureTail;
}

void waitForEvent(Stream &In, const Event &Source) {
  std::shared_ptr<Capture> Joined = Source.CapturedIn.lock();
  if (!Joined) {
    if (In.Capturing && Source.Recorded)
      In.Capturing->spoil(cudaErrorStreamCaptureIsolation);
    return In.waitFor(Source);
  }
  if (In.isLegacy())
    Joined->spoil(cudaErrorStreamCaptureImplicit);
  if (!In.Capturing) {
    In.Capturing = Joined;
    In.CaptureTail.clear();
  }
  if (In.Capturing != Joined)
    In.Capturing->spoil(cudaErrorStreamCaptureMerge);
  captureAfter(In, Source.CapturedAfter);
}

void captureAfter(Stream &In, const NodeList &Nodes) {
  for (cudaGraphNode_t Dependency : Nodes)
    if (!contains(In.CaptureTail, Dependency))
      In.CaptureTail.push_back(Dependency);
}

void requireNoCapture() {
  cudaStreamCaptureMode Own = thisThread().CaptureMode;
  if (Own == cudaStreamCaptureModeRelaxed)
    return;
  forEachStream([&](Stream &Member) {
    Capture *Open = Member.Capturing.get();
    if (!Open || Open->Mode == cudaStreamCaptureModeRelaxed)
      return;
    bool BindsAll = Open->Mode == cudaStreamCaptureModeGlobal &&
                    Own == cudaStreamCaptureModeGlobal;
    if (BindsAll || Open->Thread == std::this_thread::get_id())
      Open->spoil(cudaErrorStreamCaptureUnsupported);
  });
}

} // namespace cuclid

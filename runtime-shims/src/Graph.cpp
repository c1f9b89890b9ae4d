#include "Graph.h"

#include "Runtime.h"

#include <algorithm>
#include <utility>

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
            In.callProgram([Call = Host.Call](cudaError_t Status) {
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

/// Makes the node's handle stale, and those of its bodies.
void forget(cudaGraphNode_t Handle, const Node &Gone) {
  runtime().GraphOfNode.erase(Handle);
  if (const auto *Choice = std::get_if<Conditional>(&Gone.Item))
    for (cudaGraph_t Body : *Choice->Handles)
      destroyGraph(Body);
}

} // namespace

void destroyGraph(cudaGraph_t Handle) {
  // Its destructor changes the table too, so it must run later.
  const std::shared_ptr<Graph> Gone = runtime().Graphs[Handle];
  Gone->Parent = nullptr;
  runtime().Graphs.remove(Handle);
}

Graph::~Graph() {
  for (const auto &[Handle, Each] : Nodes)
    forget(Handle, Each);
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
  forget(Removed, Nodes.at(Removed));
  Nodes.erase(Removed);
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

void Graph::requireCopyable() const {
  require(Conditions.empty() && !Parent, cudaErrorNotSupported);
}

std::shared_ptr<Graph> Graph::clone() const {
  requireCopyable();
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
      FreesOnLaunch(FreesOnLaunch) {
  takeConditionals(Source);
}

void GraphExec::takeConditionals(const Graph &Source) {
  Conditions = Source.Conditions;
  for (auto &[Handle, Each] : Nodes)
    if (auto *Choice = std::get_if<Conditional>(&Each.Item))
      for (cudaGraph_t Body : *Choice->Handles) {
        auto Copy = std::make_shared<GraphExec>(*runtime().Graphs[Body]);
        for (Condition &Inner : std::exchange(Copy->Conditions, {}))
          Conditions.push_back(std::move(Inner));
        Choice->Bodies.push_back(std::move(Copy));
      }
}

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
  constexpr size_t Size = sizeof(unsigned);
  for (const auto &[Value, Default] : Conditions)
    if (Default)
      cuclid::run(In, Fill{{Value->Address, Size, Size, 1},
                           {Size, 1, 1},
                           *Default,
                           Size,
                           Completion::InGraph});
  for (cudaGraphNode_t Handle : Order)
    if (const Node &Each = Nodes.at(Handle); Each.IsEnabled)
      runWork(In, Each.Item);
}

Node *GraphExec::find(cudaGraphNode_t Handle) {
  if (auto Own = Nodes.find(Handle); Own != Nodes.end())
    return &Own->second;
  for (auto &[Outer, Each] : Nodes)
    if (auto *Choice = std::get_if<Conditional>(&Each.Item))
      for (const std::shared_ptr<GraphExec> &Body : Choice->Bodies)
        if (Node *Found = Body->find(Handle))
          return Found;
  return nullptr;
}

Node &GraphExec::operator[](cudaGraphNode_t Handle) {
  return deref(find(Handle));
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
  takeConditionals(Source);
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
      cudaGraphNodeTypeKernel,    cudaGraphNodeTypeConditional};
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

void beginCapture(Stream &In, cudaStreamCaptureMode Mode, cudaGraph_t Given,
                  NodeList After) {
  require(unsigned(Mode) <= cudaStreamCaptureModeRelaxed);
  require(!In.isLegacy(), cudaErrorStreamCaptureUnsupported);
  require(!In.Capturing, cudaErrorIllegalState);
  auto Result = Given ? runtime().Graphs[Given] : std::make_shared<Graph>();
  for (cudaGraphNode_t Dependency : After)
    require(Result->Nodes.count(Dependency));
  In.Capturing = std::make_shared<Capture>(
      Capture{Given ? Given : runtime().Graphs.add(Result), Result, &In, Mode,
              std::this_thread::get_id(), Given != nullptr});
  In.CaptureTail = std::move(After);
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
  if (!Ended->IsIntoGivenGraph)
    destroyGraph(Ended->Handle);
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

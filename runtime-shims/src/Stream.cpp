#include "Stream.h"

#include "DriverRandom.h"
#include "Graph.h"
#include "Runtime.h"

#include <utility>

namespace cuclid {

Stream::Stream(Device &Owner, unsigned Flags, int Priority)
    : Owner(Owner), Flags(Flags), Priority(Priority),
      Id(++runtime().LastHandle), Untimed(Owner.createQueue()) {}

Stream::~Stream() = default;

bool Stream::isLegacy() const { return this == Owner.legacyStream().get(); }

cl_command_queue Stream::unsettledQueue() {
  flush();
  return (IsTiming ? Timed : Untimed).get();
}

cl_command_queue Stream::queue() {
  cl_command_queue Current = unsettledQueue();
  Owner.Managed.settle(*this, Current);
  return Current;
}

bool Stream::followsAll() const {
  const auto &All = Owner.streams();
  return std::all_of(All.begin(), All.end(), [&](const auto &Other) {
    return !Other->IsExposed && (Other.get() == this || Other->isKnownIdle() ||
                                 (isBlocking() && Other->isBlocking() &&
                                  (isLegacy() || Other->isLegacy())));
  });
}

bool Stream::defer(const Batch::Item &Small) {
  // A batch costs what two or three of them do.
  constexpr unsigned Undeferred = 4;
  if (!Owner.Facts.has(SlowSmallTransfers) || IsExposed ||
      Small.Bytes > Batch::MostBytes)
    return false;
  begin();
  SmallInARow =
      LastSmall == Commanded && Completed < Submitted ? SmallInARow + 1 : 0;
  LastSmall = Commanded + 1;
  if (SmallInARow < Undeferred)
    return false;
  if (Deferred.isFull())
    flush();
  if (!Deferred.add(Owner, Small))
    return false;
  Owner.flushSoon();
  end();
  return true;
}

bool Stream::defer(const Launch &Item, Looper &Kernel) {
  begin();
  const bool IsNext = std::exchange(AfterLaunch, Submitted + 1) == Submitted &&
                      Completed < Submitted;
  if (!Launches.add(*this, Item, Kernel, IsNext))
    return false;
  Owner.flushSoon();
  end();
  return true;
}

void Stream::flush() {
  if (!Launches.isEmpty())
    if (cl_int Status =
            Launches.enqueue(Owner, (IsTiming ? Timed : Untimed).get()))
      Owner.takeResults(Status);
  if (Deferred.isEmpty())
    return;
  Batch Due = std::exchange(Deferred, {});
  // The program was told that these would be done, so a failure is a fault.
  if (cl_int Status = Due.enqueue(queue(), *Owner.Addresses))
    Owner.takeResults(Status);
  Leftovers.push_back({Submitted, Due.room(), nullptr});
}

void Stream::startTiming() {
  begin();
  setTiming(true);
}

void Stream::begin() {
  if (Capturing)
    Capturing->spoil(cudaErrorStreamCaptureUnsupported);
  orderWithLegacyStream();
}

void Stream::end() {
  ++Submitted;
  ++Commanded;
  if (!Owner.Facts.has(StartsUnflushed))
    check(clFlush(unsettledQueue()), "start queued work");

  // As in CUDA, the host can get only so far ahead, which bounds memory.
  // Each look at how far it is costs what dozens of launches do.
  const size_t MostCommands = Leftovers.empty() ? 4096 : 1024;
  constexpr size_t MostHeldBytes = 256 << 20;
  if (Submitted - std::max(CheckpointPosition, Completed) < MostCommands &&
      HeldBytes < MostHeldBytes)
    return;
  HeldBytes = 0;
  Marker Previous = std::exchange(Checkpoint, tail());
  uint64_t Position = std::exchange(CheckpointPosition, Submitted);
  if (!Previous)
    return;
  cl_int Status = waitOn(Owner, [&] { return await(Previous); });
  noteCompleted(Position);
  Owner.takeResults(Status);
}

void Stream::abandon() {
  ++Submitted;
  if (cl_int Status = finish())
    Owner.takeResults(Status);
}

void Stream::orderWithLegacyStream() {
  if (!isLegacy()) {
    if (isBlocking())
      follow(*Owner.legacyStream(), LegacyFollowedUpTo);
    return;
  }
  for (const std::shared_ptr<Stream> &Other : Owner.streams()) {
    if (Other.get() == this || !Other->isBlocking())
      continue;
    if (Other->Capturing)
      Other->Capturing->spoil(cudaErrorStreamCaptureImplicit);
    follow(*Other, Other->FollowedByLegacyUpTo);
  }
}

void Stream::follow(Stream &Other, uint64_t &FollowedUpTo) {
  if (!Other.IsExposed &&
      Other.Submitted <= std::max(Other.Completed, FollowedUpTo))
    return;
  addBarrier(Other.tail());
  FollowedUpTo = Other.Submitted;
}

void Stream::addBarrier(cl_command_queue Queue, const Marker &Point) {
  cl_event Raw = Point.get();
  check(clEnqueueBarrierWithWaitList(Queue, 1, &Raw, nullptr),
        "make a stream wait");
  ++Submitted;
}

const Marker &Stream::tail() {
  if (Tail && TailPosition == Submitted && !IsExposed)
    return Tail;
  return mark();
}

const Marker &Stream::mark() {
  cl_event Raw = nullptr;
  check(clEnqueueMarkerWithWaitList(queue(), 0, nullptr, &Raw),
        "mark a stream");
  Tail = Marker(Raw, Release());
  TailPosition = Submitted;
  check(clFlush(queue()), "start queued work");
  return Tail;
}

void Stream::setTiming(bool Wanted) {
  CopiesSinceTiming = 0;
  if (IsTiming == Wanted || IsExposed)
    return;
  if (!Timed)
    Timed = Owner.createQueue(CL_QUEUE_PROFILING_ENABLE);
  if (Completed < Submitted)
    addBarrier((Wanted ? Timed : Untimed).get(), tail());
  IsTiming = Wanted;
}

cl_command_queue Stream::expose() {
  startTiming();
  IsExposed = true;
  Owner.Managed.outdateAll();
  return queue();
}

void Stream::lend(const std::function<void(cl_command_queue)> &Enqueue) {
  enqueue([&](cl_command_queue Lent) {
    Enqueue(Lent);
    Owner.Managed.outdateAll();
    // Another thread may have moved the stream to its other queue.
    if (Lent != queue())
      Owner.takeResults(unlocked([&] { return clFinish(Lent); }));
  });
}

bool Stream::canTrail() const {
  return Owner.streams().size() == 1 && !IsTiming && !Owner.HasLentBuffers;
}

void Stream::prepareUpload() {
  begin();
  // In OpenCL as in CUDA, an upload may return once its source is consumed.
  if (LastUpload != Submitted || IsExposed)
    Owner.afterWait(finish());
}

void Stream::trail(cl_mem To, size_t Offset, std::shared_ptr<char> From,
                   size_t Bytes) {
  // Other threads may have added work, or a stream, since it was prepared.
  const bool IsNext = Completed == Submitted || LastUpload == Submitted;
  enqueue([&](cl_command_queue Queue) {
    cl_event Written = nullptr;
    check(clEnqueueWriteBuffer(Queue, To, CL_FALSE, Offset, Bytes, From.get(),
                               0, nullptr, &Written),
          "copy memory");
    Owner.TrailingUpload = Marker(Written, Release());
    keepAlive(std::move(From), Bytes);
  });
  if (IsNext && canTrail())
    LastUpload = Submitted;
  else
    Owner.afterWait(finish());
}

void Stream::copyAndWait(bool IsUpload, size_t Bytes,
                         const std::function<cl_int(cl_command_queue)> &Copy) {
  begin();
  constexpr unsigned CopiesThatRepayASwitch = 8;
  if (IsTiming && ++CopiesSinceTiming > CopiesThatRepayASwitch)
    setTiming(false);
  // A long copy is kept out of the time that kernels are charged with.
  const bool IsLong = Bytes > 1 << 20;
  if (IsLong)
    Owner.afterWait(finish());
  else if (IsUpload)
    prepareUpload();

  uint64_t Position = Submitted;
  auto Run = [&, Queue = queue()] { return Copy(Queue); };
  cl_int Status = IsUpload || IsLong ? unlocked(Run) : waitOn(Owner, Run);
  if (Status != CL_SUCCESS) {
    Owner.afterWait(finish());
    check(Status, "copy memory");
  }
  if (!IsUpload)
    noteCompleted(Position);
  else if (Submitted++ == Position)
    LastUpload = Submitted;
  Owner.afterWait(CL_SUCCESS);
}

void Stream::callOnHost(std::function<void(cudaError_t)> Call) {
  if (Owner.Facts.has(RunsInCaller)) {
    synchronize();
    const DriverRandom Programs(/*IsApart=*/false);
    return Call(cudaSuccess);
  }
  callWithoutLock([&Owner = Owner, Call = std::move(Call)](cl_int Status) {
    Call(api([&] { Owner.afterWait(Status); }));
  });
}

void Stream::callProgram(std::function<void(cudaError_t)> Call) {
  callOnHost(std::move(Call));
  Owner.Managed.outdateAll();
}

void Stream::callWithoutLock(std::function<void(cl_int)> Call) {
  enqueue([&](cl_command_queue) {
    if (!HostCalls)
      HostCalls = std::make_unique<Worker>(
          [] { thisThread().RunsHostFunctions = true; });
    Marker Start = tail();
    Marker Done = create("create an event", clCreateUserEvent, Owner.context());
    addBarrier(Done);
    HostCalls->post([Start, Done, Call = std::move(Call)] {
      Call(await(Start));
      clSetUserEventStatus(Done.get(), CL_COMPLETE);
    });
  });
}

void Stream::record(Event &Target) {
  require(&Target.Owner == &Owner, cudaErrorInvalidResourceHandle);
  begin();
  if (!(Target.Flags & cudaEventDisableTiming))
    setTiming(true);
  ++Submitted;
  Target.Recorded = mark();
  Target.CapturedIn.reset();
}

void Stream::waitFor(const Event &Source) {
  if (!Source.Recorded)
    return;
  // A queue cannot wait for an event of another context.
  if (&Source.Owner != &Owner)
    return callOnHost([Point = Source.Recorded](cudaError_t) { await(Point); });
  enqueue([&](cl_command_queue) { addBarrier(Source.Recorded); });
}

void Stream::keepAlive(std::shared_ptr<void> Object, size_t Bytes) {
  // A position of its own puts it after a command that is not yet counted.
  Leftovers.push_back({++Submitted, std::move(Object), nullptr});
  HeldBytes += Bytes;
}

void Stream::freeInOrder(std::shared_ptr<Allocation> Memory) {
  enqueue([&](cl_command_queue) {
    Memory->takeFromProgram();
    HeldBytes += Memory->Size;
    Leftovers.push_back({++Submitted, nullptr, std::move(Memory)});
  });
}

std::shared_ptr<Allocation> Stream::reuse(const Pool &From, size_t Size) {
  for (auto It = Leftovers.rbegin(); It != Leftovers.rend(); ++It)
    if (It->Memory && It->Memory->pool() == &From && It->Memory->Size == Size)
      return std::move(It->Memory);
  return nullptr;
}

void Stream::noteCompleted(uint64_t Position) {
  Completed = std::max(Completed, Position);
  while (!Leftovers.empty() && Leftovers.front().Until <= Completed)
    Leftovers.pop_front();
  if (Leftovers.empty())
    HeldBytes = 0;
}

cl_int Stream::finish() {
  if (isKnownIdle())
    return CL_SUCCESS;
  // A host function that waited for its own stream would never end.
  require(!thisThread().RunsHostFunctions, cudaErrorNotPermitted);
  uint64_t Position = Submitted;
  cl_int Status = waitOn(Owner, [Queue = queue(), Calls = HostCalls.get()] {
    cl_int Finished = clFinish(Queue);
    // A driver that has failed may not wait for host functions.
    if (Finished != CL_SUCCESS && Calls)
      Calls->drain();
    return Finished;
  });
  noteCompleted(Position);
  return Status;
}

bool Stream::isIdle() {
  try {
    return poll();
  } catch (const Failure &) {
    return false;
  }
}

bool Stream::poll() {
  if (isKnownIdle())
    return true;
  if (!Tail || TailPosition != Submitted || IsExposed) {
    // A new marker takes a moment to pass through even an empty queue.
    if (statusOf(mark()) > CL_COMPLETE)
      std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  cl_int Status = statusOf(Tail);
  // After a failure, only a wait makes sure that nothing is still running.
  if (Status < CL_COMPLETE)
    Owner.afterWait(Status);
  if (Status > CL_COMPLETE)
    return false;
  noteCompleted(Submitted);
  return true;
}

void Stream::synchronize() {
  begin();
  Owner.afterWait(finish());
}

void Stream::query() {
  begin();
  require(poll(), cudaErrorNotReady);
  Owner.afterWait(CL_SUCCESS);
}

std::shared_ptr<Stream> findStream(cudaStream_t Handle) {
  watchThreadExit();
  if (!Handle || Handle == cudaStreamLegacy)
    return currentDevice().legacyStream();
  if (Handle == cudaStreamPerThread)
    return currentDevice().perThreadStream();
  std::shared_ptr<Stream> Found = runtime().Streams[Handle];
  Found->Owner.ready();
  return Found;
}

} // namespace cuclid

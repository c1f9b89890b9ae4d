// The API for creating and asking about streams and events.
#include "Graph.h"
#include "Runtime.h"

#include <algorithm>

using namespace cuclid;

namespace {

constexpr int LeastPriority = 0, GreatestPriority = -5;

std::shared_ptr<Event> findUncaptured(cudaEvent_t Handle) {
  std::shared_ptr<Event> Found = runtime().Events[Handle];
  if (std::shared_ptr<Capture> Open = Found->CapturedIn.lock())
    Open->spoil(cudaErrorCapturedEvent);
  Found->Owner.ready();
  return Found;
}

void requireReached(const Event &Awaited) {
  cl_int Status = Awaited.Recorded ? statusOf(Awaited.Recorded) : CL_COMPLETE;
  require(Status <= CL_COMPLETE, cudaErrorNotReady);
  Awaited.Owner.afterWait(Status);
}

cl_long nanosecondsAt(const Event &Timed) {
  requireReached(Timed);
  cl_ulong Time = 0;
  check(clGetEventProfilingInfo(Timed.Recorded.get(), CL_PROFILING_COMMAND_END,
                                sizeof Time, &Time, nullptr),
        "read an event's time");
  return Time;
}

} // namespace

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *Handle, unsigned Flags,
                                         int Priority) {
  return api([&] {
    require(Handle && Flags <= cudaStreamNonBlocking);
    *Handle = runtime().Streams.add(currentDevice().createStream(
        Flags, std::clamp(Priority, GreatestPriority, LeastPriority)));
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *Handle, unsigned Flags) {
  return cudaStreamCreateWithPriority(Handle, Flags, LeastPriority);
}

cudaError_t cudaStreamCreate(cudaStream_t *Handle) {
  return cudaStreamCreateWithFlags(Handle, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t Handle) {
  return api([&] {
    std::shared_ptr<Stream> Destroyed = runtime().Streams[Handle];
    runtime().Streams.remove(Handle);
    Destroyed->Owner.retire(*Destroyed);
  });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *Least, int *Greatest) {
  if (Least)
    *Least = LeastPriority;
  if (Greatest)
    *Greatest = GreatestPriority;
  return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t Handle, unsigned *Flags) {
  return api([&] { deref(Flags) = findStream(Handle)->Flags; });
}

cudaError_t cudaStreamGetPriority(cudaStream_t Handle, int *Priority) {
  return api([&] { deref(Priority) = findStream(Handle)->Priority; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t Handle, int *Ordinal) {
  return api([&] { deref(Ordinal) = findStream(Handle)->Owner.Ordinal; });
}

cudaError_t cuclidGetQueue(cl_command_queue *Queue, cudaStream_t Handle) {
  return api([&] { deref(Queue) = findStream(Handle)->expose(); });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode *Mode) {
  return api([&] { std::swap(deref(Mode), thisThread().CaptureMode); });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *Handle, unsigned Flags) {
  return api([&] {
    require(Handle && Flags < 2 * cudaEventInterprocess);
    require(!(Flags & cudaEventInterprocess) || Flags & cudaEventDisableTiming);
    *Handle =
        runtime().Events.add(std::make_shared<Event>(currentDevice(), Flags));
  });
}

cudaError_t cudaEventCreate(cudaEvent_t *Handle) {
  return cudaEventCreateWithFlags(Handle, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t Handle) {
  return api([&] { runtime().Events.remove(Handle); });
}

cudaError_t cudaEventQuery(cudaEvent_t Handle) {
  return api([&] { requireReached(*findUncaptured(Handle)); });
}

cudaError_t cudaEventSynchronize(cudaEvent_t Handle) {
  return api([&] {
    std::shared_ptr<Event> Awaited = findUncaptured(Handle);
    if (Marker Point = Awaited->Recorded)
      Awaited->Owner.afterWait(
          waitOn(Awaited->Owner, [&] { return await(Point); }));
  });
}

cudaError_t cudaEventElapsedTime(float *Milliseconds, cudaEvent_t StartHandle,
                                 cudaEvent_t EndHandle) {
  return api([&] {
    std::shared_ptr<Event> Start = findUncaptured(StartHandle),
                           End = findUncaptured(EndHandle);
    bool AreTimed = !((Start->Flags | End->Flags) & cudaEventDisableTiming);
    require(AreTimed && Start->Recorded && End->Recorded &&
                &Start->Owner == &End->Owner,
            cudaErrorInvalidResourceHandle);
    deref(Milliseconds) =
        double(nanosecondsAt(*End) - nanosecondsAt(*Start)) / 1e6;
  });
}

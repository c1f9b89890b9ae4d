// Streams and events. A stream is an in-order OpenCL queue; the order between
// streams is made of markers in one queue and barriers in another.
#ifndef CUCLID_RUNTIME_STREAM_H
#define CUCLID_RUNTIME_STREAM_H

#include "Batch.h"
#include "Chain.h"
#include "Commands.h"
#include "Memory.h"
#include "Worker.h"

#include <deque>
#include <functional>
#include <thread>

namespace cuclid {

struct Capture;

struct Event {
  Event(Device &Owner, unsigned Flags) : Owner(Owner), Flags(Flags) {}

  Device &Owner;
  const unsigned Flags;
  Marker Recorded; ///< Null until it is recorded outside a capture.
  std::weak_ptr<Capture> CapturedIn;
  std::vector<cudaGraphNode_t> CapturedAfter;
};

class Stream : public std::enable_shared_from_this<Stream> {
public:
  Stream(Device &Owner, unsigned Flags, int Priority);
  ~Stream();

  /// Adds the commands that \p Enqueue puts on the queue that it is given. If
  /// it fails halfway, this waits, since the caller is about to drop what they
  /// use.
  template <class Function> void enqueue(const Function &Enqueue) {
    enqueueUnseen([&](cl_command_queue) { Enqueue(queue()); });
  }
  /// The same, for commands that touch no host memory of the program's, and
  /// whose end it cannot see. Replicas need not be settled for those.
  template <class Function> void enqueueUnseen(const Function &Enqueue) {
    begin();
    try {
      Enqueue(unsettledQueue());
      end();
    } catch (...) {
      abandon();
      throw;
    }
  }
  /// As enqueue(), for a function that may let go of the lock.
  void lend(const std::function<void(cl_command_queue)> &Enqueue);
  /// Gives the events of the next commands timestamps.
  void startTiming();
  /// Takes on a small transfer to do later, with others, if it is one of many
  /// in a row. Otherwise the caller must enqueue it at once.
  bool defer(const Batch::Item &Small);
  /// Likewise for a launch of \p Kernel.
  bool defer(const Launch &Item, Looper &Kernel);
  /// Enqueues what is deferred.
  void flush();
  /// Runs a blocking copy to or from the device. \p Copy is called without the
  /// lock, and returns the driver's status.
  void copyAndWait(bool IsUpload, size_t Bytes,
                   const std::function<cl_int(cl_command_queue)> &Copy);
  /// While this is its device's only stream, nothing can tell that a blocking
  /// upload is still on its way. See Device::TrailingUpload.
  bool canTrail() const;
  /// Waits for all but uploads, as CUDA does before a blocking one.
  void prepareUpload();
  void trail(cl_mem To, size_t Offset, std::shared_ptr<char> From,
             size_t Bytes);
  /// Runs \p Call on another thread, in stream order, with the device's state.
  void callOnHost(std::function<void(cudaError_t)> Call);
  /// Likewise, for a function of the program's, which may write anywhere.
  void callProgram(std::function<void(cudaError_t)> Call);
  /// As callOnHost(), but never takes the lock, and gives the driver's status.
  void callWithoutLock(std::function<void(cl_int)> Call);
  void record(Event &Target);
  void waitFor(const Event &Source);

  /// Makes later commands wait for a point in a queue of the same device.
  void addBarrier(const Marker &Point) { addBarrier(queue(), Point); }
  /// The point after all that is on the queue, counted or not.
  const Marker &mark();

  /// Keeps \p Object alive until the work enqueued so far is done.
  void keepAlive(std::shared_ptr<void> Object, size_t Bytes);
  /// Frees \p Memory once the work enqueued so far is done.
  void freeInOrder(std::shared_ptr<Allocation> Memory);
  /// Takes back memory that is waiting to be freed, if some fits.
  std::shared_ptr<Allocation> reuse(const Pool &From, size_t Size);

  void synchronize();
  /// Fails with cudaErrorNotReady if there is work left.
  void query();
  /// Waits for this stream alone, and returns the driver's status.
  cl_int finish();
  /// Never fails: a stream that cannot be asked counts as busy.
  bool isIdle();
  /// Counts the commands so far.
  uint64_t position() const { return Submitted; }
  bool hasPassed(uint64_t Position) const { return Completed >= Position; }
  bool isKnownIdle() const { return Completed == Submitted && !IsExposed; }
  /// Is its next command sure to follow all the work on its device?
  bool followsAll() const;

  /// Hands the queue to the program, whose commands this class cannot count.
  cl_command_queue expose();
  bool isLegacy() const;
  bool isBlocking() const { return !(Flags & cudaStreamNonBlocking); }

  Device &Owner;
  const unsigned Flags;
  const int Priority;
  const uintptr_t Id;
  std::thread::id DefaultOf; ///< The thread whose default stream this is.
  bool IsRetired = false;
  std::shared_ptr<Capture> Capturing;
  std::vector<cudaGraphNode_t> CaptureTail; ///< What the next node follows.
  std::vector<Commands::Spare> Spares;
  /// What each Indirect parameter, of this size, was last given.
  std::map<std::pair<const Arg *, size_t>, std::shared_ptr<Allocation>>
      LargeArguments;

private:
  struct Leftover {
    uint64_t Until;
    std::shared_ptr<void> Object;
    std::shared_ptr<Allocation> Memory;
  };

  /// Whoever asks for it is about to rely on its order, so this flushes, and
  /// settles replicas.
  cl_command_queue queue();
  cl_command_queue unsettledQueue();
  void begin();
  void end();
  void abandon();
  void addBarrier(cl_command_queue Queue, const Marker &Point);
  bool poll();
  void orderWithLegacyStream();
  void follow(Stream &Other, uint64_t &FollowedUpTo);
  const Marker &tail();
  void setTiming(bool Wanted);
  void noteCompleted(uint64_t Position);

  /// Timestamps double the cost of a small copy on NVIDIA, so a stream is on a
  /// queue with them only around its timed events.
  Owned<cl_command_queue> Untimed, Timed;
  bool IsTiming = false, IsExposed = false;
  unsigned CopiesSinceTiming = 0;

  uint64_t Submitted = 0, Completed = 0, LastUpload = 0;
  uint64_t LegacyFollowedUpTo = 0, FollowedByLegacyUpTo = 0;
  Marker Tail, Checkpoint;
  uint64_t TailPosition = 0, CheckpointPosition = 0;

  std::deque<Leftover> Leftovers;
  size_t HeldBytes = 0; ///< By the leftovers since the checkpoint.
  std::unique_ptr<Worker> HostCalls;
  /// Those small transfers that are counted, but not yet on the queue.
  Batch Deferred;
  Chain Launches; ///< Likewise. At most one of the two holds any.
  /// The position after the last launch that was offered to it.
  uint64_t AfterLaunch = 0;
  unsigned SmallInARow = 0;
  uint64_t Commanded = 0, LastSmall = 0; ///< These count calls of end().
};

/// The stream that a handle names. Null is the legacy stream.
std::shared_ptr<Stream> findStream(cudaStream_t Handle);

} // namespace cuclid

#endif

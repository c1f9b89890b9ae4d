// Managed memory lives on the host, and a GPU that reaches it over the bus can
// be hundreds of times as slow. So a kernel that cannot tell the difference is
// given a replica in device memory.
//
// Before such a launch, the replica takes what the host has written. Before
// anything else can learn that the launch is done, the host is given the bytes
// in which the replica now differs from its twin, and no others: it may be
// using those. Replicas serve one stream at a time.
#ifndef CUCLID_RUNTIME_REPLICAS_H
#define CUCLID_RUNTIME_REPLICAS_H

#include "Alarm.h"
#include "Memory.h"
#include "Placement.h"
#include "WriteWatch.h"

namespace cuclid {

class Stream;

/// The stores of some launches to one allocation.
struct Changes {
  unsigned Grain = 0; ///< As an Arg's Size, so 0 if there are none.
  bool HasFlags = false, HasData = false;

  void add(Changes More) {
    Grain = Grain ? std::min(Grain, More.Grain) : More.Grain;
    HasFlags |= More.HasFlags;
    HasData |= More.HasData;
  }
  /// One pass over an allocation keeps no order. So must the host have these
  /// before a kernel makes \p Next?
  bool mustPrecede(Changes Next, bool IsFamiliar) const {
    return Grain && Next.Grain && (!IsFamiliar || (HasData && Next.HasFlags));
  }
};

/// What a kernel has cost on replicas, and the launches that are being timed.
struct Account {
  Placement Policy;
  std::vector<Marker> Timed;
  /// It has stored since the host last left results unasked for, as one that
  /// polls does.
  bool IsFamiliar = false;
};

struct Replica {
  const Allocation &Of;
  WriteWatch Watch;
  std::shared_ptr<Allocation> Copy;
  /// The copy as it was when last in step. Null until a kernel stores to it.
  std::shared_ptr<Allocation> Twin;
  bool IsTwinBlank = false;
  Span Stale;         ///< Written in a way that the watch misses.
  Changes Owed;       ///< To the host.
  cl_uint Ticket = 0; ///< Of the last kernel that was to take all of it.
};

class Replicas {
public:
  explicit Replicas(Device &On) : On(On) {}

  /// Whether this device has replicas at all.
  bool areUsed() const;
  /// Builds the kernels, ahead of the first launch.
  void prepare();
  /// Can a launch that is next in \p In have replicas?
  bool canServe(const Stream &In) const;
  /// Makes one if need be, with a twin if \p IsStoredTo. Null if there is no
  /// room.
  Replica *find(const Allocation &Managed, bool IsStoredTo);
  Account &accountOf(const void *Stub) { return Accounts[Stub]; }

  /// Enqueues what brings \p Wanted up to date for a launch that is called now.
  void refresh(cl_command_queue Queue, Replica &Wanted, Account *Payer);
  /// The next launch of \p In stores to it.
  void noteStores(Stream &In, Replica &Changed, Changes Stores, Account &Payer,
                  bool HasAtomics);
  bool storedLast(const Account *Payer) const { return LastToStore == Payer; }
  /// Enqueues what the host is owed by \p In, whose queue this is.
  void settle(const Stream &In, cl_command_queue Queue) {
    if (Debtor == &In)
      giveAll(Queue);
  }
  /// Atomics on a replica would lose those of a kernel that runs in place at
  /// the same time, so this makes \p In wait for them.
  void followAtomics(Stream &In);
  void prefetch(Stream &In, const Allocation &Managed);

  /// Work that has just been enqueued may write to this memory in place.
  void outdate(const Allocation &Managed, Span Written);
  void outdateAll();
  /// These two need the device to be done with them.
  void forget(const Allocation &Managed);
  void forgetAll();
  /// Frees them all, unless a stream may be using any.
  void release();

  static Placement::Time crossing(size_t Bytes);

private:
  /// Mirrors device/replica.cl.
  struct Progress {
    cl_uint Started, Work;
  };

  const volatile Progress &progress() const;
  std::shared_ptr<Allocation> allocateIfRoom(size_t Bytes);
  void take(cl_command_queue Queue, Replica &Into, Span Part, Account *Payer);
  void give(cl_command_queue Queue, const Replica &From, Span Part);
  void giveAll(cl_command_queue Queue);
  void settleIfLeft();
  template <class... Words>
  void launch(cl_command_queue Queue, cl_kernel Kernel, size_t Bytes,
              const char *Copy, const char *Twin, const char *Other,
              const Words &...Rest);

  Device &On;
  Owned<cl_kernel> Take, Give;
  std::shared_ptr<Allocation> Told, Work; ///< A Progress, and its counter.
  cl_uint Tickets = 0, WorkCharged = 0;

  std::map<const Allocation *, Replica> All;
  std::map<const void *, Account> Accounts;

  /// A stream is not idle while it is this.
  Stream *Debtor = nullptr;
  std::vector<Replica *> Owed; ///< By their last stores.
  Account *LastToStore = nullptr;
  std::weak_ptr<Stream> AtomicsIn;
  Marker AtomicsDone;

  Alarm Timer{std::chrono::milliseconds(2), [this] { settleIfLeft(); }};
  bool WasStoredTo = false; ///< Since it last rang.
};

} // namespace cuclid

#endif

// Where one launch finds the managed memory that it is given: in replicas, or
// in place. See Replicas.h.
#ifndef CUCLID_RUNTIME_VISIT_H
#define CUCLID_RUNTIME_VISIT_H

#include "Registry.h"
#include "Replicas.h"
#include "Work.h"

namespace cuclid {

/// Could an argument carry a pointer across the moat of an allocation that may
/// have a replica?
bool leaps(const Launch &Item, const Entry &Code);

/// The lock must be held from when this is made until the kernel is enqueued.
class Visit {
public:
  Visit(Stream &In, const Launch &Item, LoadedKernel &Loaded,
        const Entry &Code);

  bool hasReplicas() const;
  /// If so, time() must be given the launch's event, with timestamps.
  bool isTimed() const { return IsTimed; }
  void time(Marker Launched) const {
    Payer->Timed.push_back(std::move(Launched));
  }
  /// What the kernel is to be given for \p Pointer.
  const void *redirect(const void *Pointer) const;
  /// Enqueues what must come right before the kernel.
  void begin(cl_command_queue Queue) const;

private:
  /// An allocation of managed memory that the launch is given.
  struct Stop {
    const Allocation *Memory;
    Changes Stores;
    Replica *Stand = nullptr; ///< Null if it is used in place.
  };

  bool note(const void *Pointer, const Arg &Passed);
  bool usesAnyInPlace() const;
  bool wantsReplicas(const void *Stub);

  Stream &In;
  Replicas &Managed;
  const bool HasAtomics;
  bool IsContained, IsTimed = false;
  /// It may set a flag, on seeing which the host reads what earlier launches
  /// wrote, and the order of writing back would not be enough for that.
  bool MaySignal = false;
  std::vector<Stop> Stops;
  Account *Payer = nullptr;
};

} // namespace cuclid

#endif

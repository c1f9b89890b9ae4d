// Builds a kernel that the program spends its time in again, with what its
// launches have in common compiled in. Each launch checks those assumptions.
// What was built, and whether it was faster, is remembered for later runs.
#ifndef CUCLID_RUNTIME_SPECIALISER_H
#define CUCLID_RUNTIME_SPECIALISER_H

#include "Assumptions.h"
#include "Program.h"
#include "Trial.h"

#include <chrono>
#include <list>

namespace cuclid {

struct BuiltKernel;
struct Launch;
struct LoadedKernel;

class Specialiser : public std::enable_shared_from_this<Specialiser> {
public:
  struct Special {
    Assumptions Assumed;
    Trial Contest;
    Owned<cl_kernel> Handle; ///< Null until it is needed.
    enum { Queued, Built, Refused } Now = Built;
  };

  Specialiser(LoadedKernel &Loaded, const BuiltKernel &General);

  /// One whose assumptions hold for \p Item and that is ready, or null. Its
  /// trial says whether to use it.
  Special *find(const Launch &Item);
  /// The host has waited this long for its launches.
  void charge(std::chrono::nanoseconds Waited);

  /// For Hotspots.
  struct {
    uint64_t Period = 0, Launches = 0;
  } Recent;

private:
  /// The launches that nothing was specialised for.
  struct Profile {
    Assumptions Latest;
    std::array<uint64_t, Assumptions::Count> Changes{};
    uint64_t Launches = 0;
    std::chrono::nanoseconds Waited{};
  };

  Assumptions observe(const Launch &Item);
  bool areApart(const Launch &Item);
  uint64_t tables() const;
  Recipe recipe(const Assumptions &Assumed) const;
  void load(Special &Wanted);
  void buildInBackground(const Assumptions &Assumed);
  void save() const;

  LoadedKernel &Loaded;
  const BuiltKernel &General;
  std::string RecordKey;
  std::list<Special> Specials; ///< The newest first.
  unsigned Made = 0;           ///< By this process.
  Profile Unserved;
  uint64_t SinceWait = 0; ///< Launches since the host last had to wait for any.
};

} // namespace cuclid

#endif

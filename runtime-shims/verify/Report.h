// The results of a whole program, for people and for CI.
#ifndef CUCLID_VERIFY_REPORT_H
#define CUCLID_VERIFY_REPORT_H

#include "Finding.h"
#include "Settings.h"

#include <array>
#include <deque>

namespace cuclid::verify {

/// A finding, and the launch that it is about.
struct Event {
  Finding Found;
  uint64_t Launch; ///< Among the kernel's, from 1.
  Place LaunchedAt;
  dim3 Grid, Block;
};

struct KernelRecord {
  /// None if no launch was checked.
  std::optional<Verdict> worst() const;

  std::string Name, Module;
  Place Where;
  uint64_t Launches = 0;
  std::array<uint64_t, VerdictCount> Counts{};
  std::vector<Event> Events; ///< The first of each kind at each line.
};

struct Report {
  /// 0 if all agrees, 1 for a difference or a fault, 2 if that is not known.
  int exitCode() const;

  std::string summary() const;
  std::string json() const;
  std::string junit() const;

  const Settings &Options;
  std::string Device;
  std::deque<KernelRecord> Kernels;
};

/// As a compiler prints a diagnostic and its notes.
std::string spell(const KernelRecord &Of, const Event &What);

} // namespace cuclid::verify

#endif

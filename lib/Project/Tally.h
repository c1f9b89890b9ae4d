#ifndef CUCLID_PROJECT_TALLY_H
#define CUCLID_PROJECT_TALLY_H

#include "Project/Facts.h"
#include <map>
#include <set>

namespace cuclid {

/// One cause of errors, however many places it is met in.
struct Blocker {
  std::string Cause;
  std::string Hint;
  /// The first of those places.
  Loc Where;
  std::set<std::string> Sources;
  /// How many of the sources have no other blocker.
  size_t Alone = 0;
};

/// Sums up a project. A source that has several configurations counts once, and
/// has failed if any of them has.
class Tally {
public:
  void add(const FileFacts &Facts);

  size_t count(Outcome Result) const;
  size_t kernels() const { return Kernels; }
  /// Those that hold up the most sources come first.
  std::vector<Blocker> blockers() const;

private:
  struct SourceState {
    Outcome Result = Outcome::Unchanged;
    size_t Blockers = 0;
  };

  std::map<std::string, SourceState> Sources;
  std::map<std::string, Blocker> Blockers;
  size_t Kernels = 0;
};

} // namespace cuclid

#endif

// Runs the units and device links of a project, each in a worker, unless its
// result is in the cache.
#ifndef CUCLID_PORT_JOBS_H
#define CUCLID_PORT_JOBS_H

#include "Port/BuildFiles.h"
#include "Port/Cache.h"
#include <deque>

namespace cuclid {

/// A device link, or the units that compile one source in one way.
struct PortJob {
  std::string Key;
  /// The first of those units; null for a link.
  const SourceUnit *Unit = nullptr;
  /// The source's path in the tree; for a link, the stem of its files.
  std::string Place;
  /// The targets that have it.
  Strings Labels;
  /// A link's units; or the links that have this unit.
  std::vector<const PortJob *> Linked;
  bool HasFailed = false;
  bool DefinesMain = false;
  UnitFiles Files;

  bool writesCpp() const {
    return !Unit || Unit->Kind == Options::Language::Cuda;
  }
};

class PortJobs {
public:
  PortJobs(Project &Whole, Layout &Places, UnitCache &Cache, const Toolkit &Kit)
      : Whole(Whole), Places(Places), Cache(Cache), Kit(Kit) {}

  /// Prints errors as they come. Also completes the project's targets, and
  /// finds a place for each file that was read.
  llvm::Error run(unsigned Parallel);

  const PortJob &ofUnit(size_t Unit) const { return *ByUnit[Unit]; }
  const PortJob *ofDeviceLink(const BuildTarget &Target) const {
    return ByTarget.lookup(&Target);
  }

  /// Prints those of \p Facts' diagnostics that have this level, each once.
  void print(const FileFacts &Facts, Severity Level);

  /// The units in the project's order, and then the links.
  std::deque<PortJob> All;
  /// How many were not in the cache.
  size_t Redone = 0;
  std::set<std::string> CarriedLibraries;
  /// The project's files that the build reads.
  std::set<std::string> FilesRead;

private:
  PortJob &add(llvm::StringRef Description);
  llvm::Error runFrom(size_t First, llvm::StringRef Verb, unsigned Parallel);
  PortedUnit perform(const PortJob &Job) const;
  llvm::Error survey(PortJob &Job);
  void addLink(const Configuration &Build, const BuildTarget &Target);
  std::string labelOf(const Configuration &Build,
                      const BuildTarget &Target) const;

  Project &Whole;
  Layout &Places;
  UnitCache &Cache;
  const Toolkit &Kit;
  llvm::StringMap<PortJob *> ByKey;
  std::vector<PortJob *> ByUnit;
  llvm::DenseMap<const BuildTarget *, const PortJob *> ByTarget;
  llvm::StringSet<> Printed;
};

} // namespace cuclid

#endif

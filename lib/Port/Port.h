// Turns a CUDA project into a tree that builds without CUDA or Cuclid.
//
//   Project ─► Jobs: a Unit for each source, in the Cache
//           ─► Assembly: HostFiles and SharedKernels, by the Layout
//           ─► Carried files and BuildFiles ─► Tree: merges and writes
#ifndef CUCLID_PORT_PORT_H
#define CUCLID_PORT_PORT_H

#include "Port/Project.h"
#include "Port/Tree.h"
#include "Project/Tally.h"

namespace cuclid {

struct Toolkit;

struct PortSettings {
  std::string Folder;
  unsigned Jobs = 0;
  /// Compare the tree with what would be written, and leave it alone.
  bool OnlyChecks = false;
  /// The edited files to keep as they are, by any path.
  Strings Kept;
};

struct PortResult {
  bool HasFailures = false;
  /// How many sources had to be read again.
  size_t Redone = 0;
  Strings Warnings;
  /// Under OnlyChecks, how the tree is out of date. The rest are then empty.
  Strings Differences;
  Tally Totals;
  TreeChanges Changes;
};

/// Prints the diagnostics. A source that fails is not a failure of the whole.
llvm::Expected<PortResult> port(const Toolkit &Kit, Project Whole,
                                const PortSettings &Settings);

} // namespace cuclid

#endif

// Learns what a build does by running it. Stand-ins for the compilers and for
// `ar` come first on its PATH; each notes its command line, and then becomes
// the real program. cuclid-nvcc stands in for nvcc, and makes its own notes.
#ifndef CUCLID_PORT_RECORDING_H
#define CUCLID_PORT_RECORDING_H

#include "Driver/Toolkit.h"
#include "Port/Project.h"

namespace cuclid {

struct BuildStep {
  std::string Directory;
  Strings Words;

  auto operator<=>(const BuildStep &) const = default;
};

struct RecordedBuild {
  Project Whole;
  bool Succeeded;
};

/// Runs \p BuildCommand. Make is told to redo everything, unless what was
/// recorded last time is known to stand for the steps that it would skip.
llvm::Expected<RecordedBuild>
recordBuild(const Toolkit &Kit, llvm::ArrayRef<std::string> BuildCommand);

/// The units and targets that \p Steps make, in \p Folder or from it.
llvm::Expected<Project> projectOf(llvm::ArrayRef<BuildStep> Steps,
                                  llvm::StringRef Folder);

/// If a build is being recorded, notes that it ran \p Program. What this
/// process runs afterwards is not noted.
llvm::Error noteBuildStep(llvm::StringRef Program,
                          llvm::ArrayRef<std::string> Args);

/// Is this process a stand-in? If so, standIn does not return unless it fails.
bool isStandIn(llvm::StringRef Argv0);
llvm::Error standIn(const Toolkit &Kit, llvm::StringRef Argv0,
                    llvm::ArrayRef<std::string> Args);

} // namespace cuclid

#endif

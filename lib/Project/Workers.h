// Runs tasks in parallel, each in a process of its own. One that crashes takes
// nothing else with it, and the memory of each goes when it ends.
#ifndef CUCLID_PROJECT_WORKERS_H
#define CUCLID_PROJECT_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace cuclid {

struct Batch {
  /// For the progress bar, as in "Porting". It shows only on a terminal.
  llvm::StringRef Verb;
  /// One for each task, for the progress bar.
  std::vector<std::string> Names;
  /// How many run at once; 0 is one for each core.
  unsigned Jobs = 0;
};

/// Runs in a forked copy of the caller, and answers with bytes.
using Task = llvm::function_ref<std::string(size_t Index)>;

/// Runs in the caller, in the order of the tasks, with the progress bar out of
/// the way. An \p Answer that is an error says how the process died. Returning
/// an error stops the batch.
using TaskDone = llvm::function_ref<llvm::Error(
    size_t Index, llvm::Expected<std::string> Answer)>;

/// No worker outlives the call, or the caller. The caller must have no threads.
llvm::Error runBatch(const Batch &Tasks, Task Run, TaskDone Done);

} // namespace cuclid

#endif

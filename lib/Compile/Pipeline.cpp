#include "Compile/Pipeline.h"
#include "IR/Verify.h"
#include "Support/Stage.h"
#include "Transform/Gangs/Passes.h"
#include "Transform/Passes.h"
#include "Transform/Warps/Passes.h"

using namespace llvm;

namespace cuclid {

ArrayRef<Pass> sharedPasses() {
  static constexpr Pass Passes[] = {
      {"dispatch", dispatchIndirectCalls}, // completes the call graph
      {"reachable", keepReachable},
      {"wrappers", inlineLibraryWrappers},
      {"dead-branches", dropDeadLibraryBranches}, // wrappers gave constants
      {"shifts", clampShifts},        // while variables are still variables
      {"recursion", removeRecursion}, // later passes go callees first
      {"limits", checkLimits},        // before any that recurses over calls
      {"thread-state", passThreadState},
      {"large-parameters", bufferLargeParameters}, // makes pointers
      {"restrict", dropUnsafeRestrict},
      {"address-spaces", resolveAddressSpaces},
      {"tagged-pointers", expandTaggedPointers},
      {"builtin-spaces", specializeBuiltins}, // none takes a tagged pointer now
      {"shared-indices", signSharedIndices},
      {"lock-step", markLockStep}, // needs to know what is shared memory
      {"waits", markWaits},
      {"limits-again", checkLimits}, // the last two add sync points
  };
  return Passes;
}

ArrayRef<Pass> targetPasses(Target T) {
  static constexpr Pass Portable[] = {
      {"avoid-ptx", avoidPtx}, // first: a branch may hold sync points
      {"lacking-ptx", reportLackingPtx},
      {"present-votes", voteAmongPresent}, // before masks are reasoned about
      {"counters", separateCounters},   // before any that asks what is uniform
      {"resumable", resumeWhereNeeded}, // leaves what can be masked
      {"mask", maskWorkItems},
      {"local-memory", meetInLocalMemory},
  };
  static constexpr Pass Native[] = {
      {"prefer-ptx", preferPtx},
      {"lacking-ptx", reportLackingPtx},
      {"vote-loops", rotateVoteLoops}, // while votes are still sync points
      {"hardware-warps", useHardwareWarps},
      {"fusions", spellFusions},
  };
  static constexpr Pass Cpu[] = {
      {"avoid-ptx", avoidPtx},
      {"lacking-ptx", reportLackingPtx},
      {"counters", separateCounters},
      {"gang-copies", copyForGangs}, // while kernels are as they were written
      {"resumable-or-large", resumeWhereNeededOrLarge},
      {"mask-lanes", maskLanes},
      {"vectorize", vectorizeGangs},
      {"lane-loops", loopOverLanes},
      {"block-functions", makeBlockFunctions},
      {"divisions", guardDivisions}, // would hide what is uniform
  };
  static constexpr Pass Resumable[] = {
      {"avoid-ptx", avoidPtx},
      {"resume-all", resumeAll},
      {"mask", maskWorkItems},
      {"local-memory", meetInLocalMemory},
  };
  static constexpr ArrayRef<Pass> ByTarget[] = {Portable, Native, Cpu,
                                                Resumable};
  return ByTarget[static_cast<size_t>(T)];
}

ArrayRef<Pass> finalPasses(Target T) {
  static constexpr Pass Passes[] = {
      {"hoist-variables", hoistVariables}, // after all that add local memory
      {"kernel-parameters", legalizeKernelParameters},
      {"vector-components", addressVectorComponents},
      {"casts", spellCasts}, // sees every expression in its final place
      {"own-shared", ownSharedMemory}, // for the cpu target alone
  };
  return ArrayRef(Passes).drop_back(T == Target::Cpu ? 0 : 1);
}

bool runPasses(ArrayRef<Pass> Passes, ir::Module &M, Diagnostics &Diags) {
  return all_of(Passes, [&](const Pass &P) {
    Stage Running(P.Name);
    P.Run(M, Diags);
    return !Diags.hasErrors() && ir::verify(M, P.Name, Diags);
  });
}

} // namespace cuclid

// The check of one launch.
//
// The reference runs first, so that a fault is found before the device can meet
// it. If the threads could affect each other it runs in other orders too. Then
// the device runs, and what differs must be explained by order or by rounding.
#ifndef CUCLID_VERIFY_CHECK_H
#define CUCLID_VERIFY_CHECK_H

#include "Compare.h"
#include "Printing.h"
#include "Reach.h"

namespace cuclid::verify {

class LaunchCheck {
public:
  /// Throws a Finding if the launch cannot be checked.
  LaunchCheck(PendingLaunch &Launch, const Image &Code,
              const KernelImage &Kernel, const Settings &Options,
              Memory::Blocks &Kept, std::function<void(uint64_t)> Progress);

  /// Returns a fault of the program, or why the reference cannot run it.
  std::optional<Finding> runReference();
  /// Runs the device through \p Run, and compares.
  Finding runDevice(const std::function<DeviceRun()> &Run);
  /// In place of the device, stores and prints what the reference did.
  void commit();

private:
  /// Returns false, and leaves Last alone, if the run does not end.
  bool tryRun(const RunPlan &Plan);
  Outcome runBriefly(RunPlan Plan) const;
  std::optional<Finding> runAllBlocks();
  std::optional<Finding> tryOrders(unsigned Total);
  Finding compare(const DeviceRun &Done);
  std::optional<Finding> compareRest(const DeviceRun &Done);
  Finding report(const Difference &First, size_t Count);
  Finding conclusion() const;

  // Rounding.cpp has these.
  void perturbRounding(std::vector<Difference> &Unexplained);
  bool roundingChanges(const Transcript &Expected);
  Outcome runPerturbed(RunPlan Plan, unsigned Trial) const;
  bool explain(Difference &Each);

  const Settings &Options;
  Memory::Blocks &Kept;
  Memory Global;
  const Reach Reached;
  const Subject Of;
  OrderStudy Orders;
  /// The run whose result the device's is compared with.
  RunPlan Base;
  Outcome Last;
  Transcript FirstOutput;
  bool MayVary = false; ///< The threads could have affected each other.
  bool OutputVaries = false, BlockCountVaries = false;
  unsigned OrdersTried = 1;
  std::optional<Finding> RoundingExample;
};

} // namespace cuclid::verify

#endif

#include "Check.h"

#include "Format.h"

#include <algorithm>
#include <cstdio>

namespace cuclid::verify {
namespace {

/// The first and last blocks, where the edges are, and others spread between.
std::vector<uint64_t> sampleOf(dim3 Grid, uint64_t Wanted) {
  uint64_t Count = volume(Grid);
  if (Wanted >= Count)
    return {};
  std::set<uint64_t> Chosen = {Count - 1};
  std::mt19937_64 Random(Count); // NOLINT(bugprone-random-generator-seed)
  for (uint64_t Next = 0; Chosen.size() < Wanted; Next = Random() % Count)
    Chosen.insert(Next);
  return {Chosen.begin(), Chosen.end()};
}

} // namespace

LaunchCheck::LaunchCheck(PendingLaunch &Launch, const Image &Code,
                         const KernelImage &Kernel, const Settings &Options,
                         Memory::Blocks &Kept,
                         std::function<void(uint64_t)> Progress)
    : Options(Options), Kept(Kept), Global(Launch, Code, Kept),
      Reached(Launch, Code, Kernel, Global), Of{Launch,
                                                Code,
                                                Kernel,
                                                Global,
                                                Reached.Arguments.data(),
                                                std::move(Progress)} {}

std::optional<Finding> LaunchCheck::runReference() {
  if (!Of.Launch.IsCooperative && !Options.IsReferenceOnly)
    Base.Threads.Blocks = sampleOf(Of.Launch.Grid, Options.Blocks);
  if (!Base.Threads.Blocks.empty()) {
    // Whatever goes wrong in a sample may be for want of the other blocks.
    Last = verify::runReference(Of, Base);
    if (!Last.Stop && !Last.Flaw)
      return std::nullopt;
  }
  return runAllBlocks();
}

std::optional<Finding> LaunchCheck::runAllBlocks() {
  Base = {};
  Last = verify::runReference(Of, Base);
  if (Last.Stop && Last.Flaw) // The first fault may have led to the second.
    Last.Flaw->IsFatal = Last.Stop->IsFatal;
  if (Last.Flaw || Last.Stop)
    return Last.Flaw ? Last.Flaw : Last.Stop;
  MayVary = Last.SeesOrderAt || !Global.isOrderFree();
  if (!MayVary || Options.IsReferenceOnly)
    return std::nullopt;
  // The third interleaves threads, which is what loses updates.
  return tryOrders(Last.SeesOrderAt || Global.isUpdatedTwice() ? 3 : 2);
}

/// Another order or rounding may make a run endless, so such runs are cut
/// short.
Outcome LaunchCheck::runBriefly(RunPlan Plan) const {
  constexpr uint64_t Slack = 1 << 20;
  Plan.Threads.Patience = Slack;
  Plan.MostLoops = 16 * (Last.Loops + Slack);
  return verify::runReference(Of, Plan);
}

bool LaunchCheck::tryRun(const RunPlan &Plan) {
  Outcome Tried = runBriefly(Plan);
  if (Tried.Stop && Tried.Stop->Is == Verdict::Unchecked)
    return false;
  Last = std::move(Tried);
  return true;
}

/// Goes on until \p Total orders have been tried, and makes the last the base.
std::optional<Finding> LaunchCheck::tryOrders(unsigned Total) {
  if (!Orders.Runs) {
    Orders.observe(Global, Last.AddsReals);
    FirstOutput = Transcript(Last.Output);
  }
  size_t BlocksInUse = Last.BlocksInUse;
  bool IsBaseCurrent = true;
  while (OrdersTried < Total) {
    RunPlan Plan;
    Plan.Threads.Seed = ++OrdersTried;
    Plan.Threads.Is = OrdersTried == 2 ? Order::Backward : Order::Shuffled;
    // A block may rightly wait for an earlier one, which this order holds back.
    if (!(IsBaseCurrent = tryRun(Plan))) {
      Plan.Threads.KeepsBlockOrder = true;
      IsBaseCurrent = tryRun(Plan);
    }
    if (!IsBaseCurrent)
      continue;
    if (Last.Flaw || Last.Stop)
      return Last.Flaw ? Last.Flaw : Last.Stop;
    Base = Plan;
    Orders.observe(Global, Last.AddsReals);
    BlockCountVaries |= Last.BlocksInUse != BlocksInUse;
    OutputVaries |=
        FirstOutput.compare(Transcript(Last.Output), Options.Allowed)
            .has_value();
  }
  if (!IsBaseCurrent)
    Last = verify::runReference(Of, Base);
  return std::nullopt;
}

void LaunchCheck::commit() {
  Global.commit(Kept);
  for (const Printed &Each : Last.Output) {
    std::string Text = formatRecord(Each.Call.Strings, Each.Call.Args);
    std::fwrite(Text.data(), 1, Text.size(), stdout);
  }
}

Finding LaunchCheck::runDevice(const std::function<DeviceRun()> &Run) {
  bool IsSample = !Base.Threads.Blocks.empty();
  std::optional<Guards> Around;
  if (!IsSample)
    Around.emplace(Global);
  DeviceRun Done = Run();
  std::optional<Finding> Stray = Around ? Around->check() : std::nullopt;
  Around.reset();
  if (!Done.HasStarted)
    return uncheckable("the device cannot run it: " + Done.Error);

  if (IsSample) {
    if (Done.Error.empty() &&
        Comparison(Of.Launch, Global, Options.Allowed, Orders)
            .find(0, true)
            .empty())
      return {Verdict::Sampled};
    if (std::optional<Finding> Fault = runAllBlocks())
      return *Fault;
  }
  if (!Done.Error.empty())
    return {Verdict::Differs,
            "device-error",
            {{}, "it fails in OpenCL (" + Done.Error + "), but not in CUDA"}};
  Finding Found = compare(Done);
  return Stray && Found.Is < Verdict::Differs ? *Stray : Found;
}

Finding LaunchCheck::compare(const DeviceRun &Done) {
  constexpr unsigned MostOrders = 16;
  Comparison Memories(Of.Launch, Global, Options.Allowed, Orders);
  for (size_t Skipped = 0;;) {
    std::vector<Difference> Found = Memories.find(Skipped, false);
    size_t Count = Found.size();
    if (Count && Of.Kernel.HasReals) {
      perturbRounding(Found);
      // Restore the base, where there is more to do with it.
      if (!Found.empty() || Count == Comparison::BatchSize)
        verify::runReference(Of, Base);
    }
    if (Found.empty() && Count == Comparison::BatchSize) {
      Skipped += Count;
      continue;
    }
    std::optional<Finding> Other =
        Found.empty() ? compareRest(Done) : std::nullopt;
    if (Found.empty() && !Other)
      return conclusion();

    if (!MayVary || OrdersTried >= MostOrders)
      return Other ? *Other : report(Found.front(), Found.size());
    if (Other)
      verify::runReference(Of, Base);
    if (std::optional<Finding> Fault =
            tryOrders(std::min(MostOrders, 3 * OrdersTried)))
      return *Fault;
    Skipped = 0;
    RoundingExample.reset();
  }
}

/// Compares what is not memory.
std::optional<Finding> LaunchCheck::compareRest(const DeviceRun &Done) {
  size_t InUse = Of.Launch.heapBlocks().size();
  if (InUse != Last.BlocksInUse && !BlockCountVaries)
    return Finding{Verdict::Differs,
                   "heap",
                   {{},
                    "the heap has " + counted(InUse, "block") +
                        " in use in OpenCL, but " +
                        std::to_string(Last.BlocksInUse) + " in CUDA"}};
  Transcript Expected(Last.Output);
  std::optional<Finding> Wrong =
      Expected.compare(Transcript(Done.Printed), Options.Allowed);
  if (!Wrong || OutputVaries)
    return std::nullopt;
  if (!roundingChanges(Expected))
    return Wrong;
  RoundingExample = std::move(Wrong);
  return std::nullopt;
}

Finding LaunchCheck::report(const Difference &First, size_t Count) {
  Finding Found = describe(First);
  RunPlan Watching = Base;
  Watching.Watched = {First.address()};
  std::string Author = "no thread writes it in CUDA";
  if (std::optional<Writer> By =
          verify::runReference(Of, Watching).Writers[0]) {
    Actor Guilty{Of.Code.placeOf(By->Site), By->Block, By->Thread};
    Guilty.blame(Found);
    Author = "written by " + Guilty.name();
  }
  Found.Notes.push_back({Found.Main.Where, Author});
  if (Found.Facts.contains("through"))
    Found.Notes.push_back(
        {Of.Kernel.Where, "reached through " + Found.Facts["through"]});
  if (Count > 1)
    Found.Notes.push_back({{},
                           (Count == Comparison::BatchSize ? "at least " : "") +
                               counted(Count - 1, "more element") + " differ" +
                               (Count == 2 ? "s" : "")});
  return Found;
}

Finding LaunchCheck::conclusion() const {
  std::string Varying = Orders.example(Global);
  if (!Varying.empty() || OutputVaries || BlockCountVaries) {
    Finding Found{Verdict::OrderDependent, "order"};
    Found.Facts["element"] = !Varying.empty() ? Varying
                             : OutputVaries   ? "what it prints"
                                              : "its use of the heap";
    Found.Main.Text = Found.Facts["element"] +
                      " depends on the order of the threads; the rest agrees";
    if (Last.SeesOrderAt)
      Found.Main.Where = Of.Code.placeOf(*Last.SeesOrderAt);
    return Found;
  }
  if (!RoundingExample)
    return {};
  Finding Found = *RoundingExample;
  Found.Is = Verdict::RoundingDependent;
  Found.Kind = "rounding";
  Found.Main.Text += ", and other rounding moves CUDA's result as far";
  return Found;
}

} // namespace cuclid::verify

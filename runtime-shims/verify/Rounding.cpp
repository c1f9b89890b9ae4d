// Whether rounding accounts for a difference: the reference runs again with
// other rounding, to see how far that moves the result.
#include "Check.h"

#include <algorithm>
#include <cmath>

namespace cuclid::verify {

/// Notes how far this run's rounding has moved \p Each. Returns whether it is
/// now far enough to account for the device's value.
static bool isWithinSpread(Difference &Each) {
  constexpr double Margin = 4;
  const Cell &At = Each.At;
  if (At.end() > Each.In->Limit || At.Is == Sort::Pointer)
    return false;
  uint64_t Moved = At.read(Each.In->Bytes);
  double Expected = At.valueOf(Each.Expected), Actual = At.valueOf(Each.Actual);
  if (!std::isfinite(Expected) || !std::isfinite(Actual))
    return Moved != Each.Expected &&
           !(std::isnan(Expected) && std::isnan(At.valueOf(Moved)));
  Each.Spread = std::fmax(Each.Spread, std::abs(At.valueOf(Moved) - Expected));
  // An integer that leaps about, as a hash does, would excuse any value.
  constexpr double MostSteps = 1 << 16, MostFraction = 1e-3;
  bool Leaps =
      !isReal(At.Is) &&
      Each.Spread > std::max(MostSteps, MostFraction * std::abs(Expected));
  return Moved == Each.Actual ||
         (Each.Spread > 0 && !Leaps &&
          std::abs(Actual - Expected) <= Margin * Each.Spread);
}

Outcome LaunchCheck::runPerturbed(RunPlan Plan, unsigned Trial) const {
  Plan.Rounds = Rounding(std::min(Trial, unsigned(Rounding::Mixed)));
  Plan.RoundingSeed = Trial;
  return runBriefly(std::move(Plan));
}

/// Removes the differences that rounding accounts for.
void LaunchCheck::perturbRounding(std::vector<Difference> &Unexplained) {
  // Results that rounding is seen to move far have long tails, so need more.
  constexpr unsigned MostTrials = 64, OutlierShare = 100;
  auto MostInVain = [&] { return RoundingExample ? 24U : 6U; };
  const size_t Outliers = Unexplained.size() / OutlierShare;
  // Then later trials need only the blocks that wrote what is left to explain.
  bool AreBlocksApart = !Last.SeesOrderAt && !Of.Launch.IsCooperative &&
                        Orders.example(Global).empty();
  RunPlan Plan = Base;
  std::ranges::sort(Unexplained, {}, &Difference::address);
  for (unsigned Trial = 1, InVain = 0;
       !Unexplained.empty() && Trial <= MostTrials && InVain < MostInVain();
       ++Trial) {
    Plan.Watched.clear();
    for (const Difference &Each : Unexplained)
      Plan.Watched.push_back(Each.address());
    Outcome Moved = runPerturbed(Plan, Trial);
    ++InVain;
    if (Moved.Stop)
      continue;
    std::vector<Difference> Left;
    std::set<uint64_t> Blocks;
    for (size_t Index = 0; Index < Unexplained.size(); ++Index) {
      if (explain(Unexplained[Index])) {
        InVain = 0;
        continue;
      }
      Left.push_back(Unexplained[Index]);
      const std::optional<Writer> &By = Moved.Writers[Index];
      if ((AreBlocksApart &= By && !By->IsAtomic))
        Blocks.insert(By->BlockRank);
    }
    Unexplained = std::move(Left);
    Plan.Threads.Blocks.clear();
    if (AreBlocksApart)
      Plan.Threads.Blocks.assign(Blocks.begin(), Blocks.end());
  }
  if (RoundingExample && Unexplained.size() <= Outliers)
    std::erase_if(Unexplained,
                  [](const Difference &Each) { return Each.Spread > 0; });
}

/// Whether the perturbed run that has just ended accounts for \p Each.
bool LaunchCheck::explain(Difference &Each) {
  if (!isWithinSpread(Each))
    return false;
  // Where terms cancel, the error is relative to them and not to the sum. A
  // double may have been computed from floats.
  const Cell &At = Each.At;
  bool IsSlight = isReal(At.Is) &&
                  Options.Allowed.accepts(std::min(At.Is, Sort::Float),
                                          At.valueOf(Each.Expected),
                                          At.valueOf(Each.Actual), Each.Scale);
  if (!IsSlight && !RoundingExample)
    RoundingExample = describe(Each);
  return true;
}

bool LaunchCheck::roundingChanges(const Transcript &Expected) {
  for (unsigned Trial = 1;
       Of.Kernel.HasReals && Trial <= unsigned(Rounding::Mixed); ++Trial)
    if (Outcome Moved = runPerturbed(Base, Trial);
        !Moved.Stop &&
        Expected.compare(Transcript(Moved.Output), Options.Allowed))
      return true;
  return false;
}

} // namespace cuclid::verify

#include "Project/Tally.h"
#include "Frontend/Lacking.h"

using namespace llvm;

namespace cuclid {

/// The many names of one feature that Cuclid lacks are one cause, if the hint
/// says more of the feature than "this library".
static std::pair<std::string, std::string> causeAndHint(const Diagnostic &D) {
  auto [Lack, Instead] = StringRef(D.Hint).split("; ");
  if (hintForLacking(D.Message).empty() || Instead.empty() ||
      Lack.contains(" this "))
    return {D.Message, D.Hint};
  return {Lack.str(), Instead.str()};
}

void Tally::add(const FileFacts &Facts) {
  SourceState &Source = Sources[Facts.Source];
  if (Source.Result != Outcome::Failed && Facts.Result != Outcome::Unchanged)
    Source.Result = Facts.Result;
  if (Facts.Result == Outcome::Ported)
    Kernels += Facts.Kernels.size();
  for (const Diagnostic &D : Facts.Messages) {
    if (D.Level != Severity::Error)
      continue;
    auto [Cause, Hint] = causeAndHint(D);
    Blocker &B = Blockers.try_emplace(Cause, Blocker{Cause, Hint, D.Where})
                     .first->second;
    Source.Blockers += B.Sources.insert(Facts.Source).second;
  }
}

size_t Tally::count(Outcome Result) const {
  return count_if(make_second_range(Sources),
                  [&](const SourceState &S) { return S.Result == Result; });
}

std::vector<Blocker> Tally::blockers() const {
  std::vector<Blocker> Ranked;
  for (Blocker B : make_second_range(Blockers)) {
    B.Alone = count_if(B.Sources, [&](const std::string &Source) {
      return Sources.at(Source).Blockers == 1;
    });
    Ranked.push_back(std::move(B));
  }
  sort(Ranked, [](const Blocker &A, const Blocker &B) {
    return std::tuple(B.Sources.size(), B.Alone, A.Cause) <
           std::tuple(A.Sources.size(), A.Alone, B.Cause);
  });
  return Ranked;
}

} // namespace cuclid

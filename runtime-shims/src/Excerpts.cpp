#include "Excerpts.h"

#include <algorithm>
#include <set>

namespace cuclid {

std::string Excerpts::of(std::string_view Kernel) const {
  using text::Definition;
  const Definition *Wanted = Parts.find(Kernel);
  if (!Wanted)
    return std::string(Source);
  const std::vector<const Definition *> Reached = Parts.reached(*Wanted);
  const std::set<const Definition *> Kept(Reached.begin(), Reached.end());

  std::string Text;
  size_t Rest = 0;
  for (const Definition &Each : Parts.definitions()) {
    if ((Each.Kind != Definition::Function &&
         Each.Kind != Definition::Kernel) ||
        Kept.count(&Each))
      continue;
    const std::string_view Dropped = Each.text();
    const size_t Start = Dropped.data() - Source.data();
    Text.append(Source.substr(Rest, Start - Rest))
        .append(std::count(Dropped.begin(), Dropped.end(), '\n'), '\n');
    Rest = Start + Dropped.size();
  }
  return Text.append(Source.substr(Rest));
}

} // namespace cuclid

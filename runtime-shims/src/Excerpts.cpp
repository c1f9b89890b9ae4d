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
  const char *Rest = Source.data();
  for (const Definition &Each : Parts.definitions()) {
    if ((Each.Kind != Definition::Function &&
         Each.Kind != Definition::Kernel) ||
        Kept.count(&Each))
      continue;
    const std::string_view Dropped = Each.text();
    Text.append(Rest, Dropped.data())
        .append(std::count(Dropped.begin(), Dropped.end(), '\n'), '\n');
    Rest = Dropped.data() + Dropped.size();
  }
  return Text.append(Source.substr(Rest - Source.data()));
}

} // namespace cuclid

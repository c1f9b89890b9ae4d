#include "Port/SharedKernels.h"
#include "Port/KernelParts.h"
#include "Port/Paths.h"
#include "cuclid/text/KernelText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

/// For what Cuclid or a library defines and a shared header needs.
constexpr StringLiteral CommonHeader = "cuclid/common.cl";

static bool isOwn(const PortedUnit &Unit, const KernelPart &Part) {
  return Part.IsOption ||
         (!Unit.Read.Files.empty() && Part.Origin == Unit.Read.Files[0].Path);
}

/// A macro that the file defines before its includes, as its source did.
static bool isParameter(const PortedUnit &Unit, const KernelPart &Part) {
  return Part.IsMacro && Part.Uses.empty() && isOwn(Unit, Part);
}

/// Equal ids stand for equal text with equal meaning.
Strings SharedKernels::idsOf(const PortedUnit &Unit) const {
  Strings Ids(Unit.Parts.size());
  for (auto [Id, Part] : zip(Ids, Unit.Parts)) {
    if (isOwn(Unit, Part)) {
      Id = Part.Name;
      continue;
    }
    Strings Needs;
    for (unsigned Used : Part.Uses)
      Needs.push_back(Ids[Used]);
    sort(Needs);
    Id = digest(join_items('\n',
                           Part.Origin.empty() ? "" : HeaderOf(Part.Origin),
                           Part.Text, join(Needs, " ")));
  }
  return Ids;
}

void SharedKernels::addVisible(const std::string &Home,
                               std::set<std::string> &Homes) const {
  if (auto Found = Headers.find(Home);
      Homes.insert(Home).second && Found != Headers.end())
    for (const std::string &Included : Found->second.Includes)
      addVisible(Included, Homes);
}

/// Null if the part stays in the unit's own file.
SharedKernels::Shared *SharedKernels::share(const PortedUnit &Unit,
                                            unsigned Index,
                                            ArrayRef<std::string> Ids,
                                            bool IsNeeded) {
  const KernelPart &Part = Unit.Parts[Index];
  if (isOwn(Unit, Part))
    return nullptr;
  if (auto Known = ById.find(Ids[Index]); Known != ById.end())
    return &Known->second;
  // The project's own parts have had their turn before any that needs them.
  if (IsNeeded != Part.Origin.empty())
    return nullptr;

  Shared Made{Part, Ids[Index],
              Part.Origin.empty() ? CommonHeader.str() : HeaderOf(Part.Origin)};
  for (unsigned Used : Part.Uses) {
    if (isParameter(Unit, Unit.Parts[Used])) {
      Made.IsOptional = true;
      continue;
    }
    Shared *Need =
        Used < Index ? share(Unit, Used, Ids, /*IsNeeded=*/true) : nullptr;
    std::set<std::string> Below;
    if (Need && Need->Home != Made.Home)
      addVisible(Need->Home, Below);
    // Headers cannot include each other.
    if (!Need || Below.contains(Made.Home) ||
        (Part.Origin.empty() && Need->Home != Made.Home))
      return nullptr;
    Made.IsOptional |= Need->IsOptional;
    Made.Needs.push_back(Need);
  }

  Shared &Kept = ById[Ids[Index]] = std::move(Made);
  Header &Home = Headers[Kept.Home];
  Home.Origin = Part.Origin;
  Home.Parts.push_back(&Kept);
  ++Namesakes[Part.Name];
  for (Shared *Need : Kept.Needs) {
    Need->Users.push_back(&Kept);
    if (Need->Home != Kept.Home)
      Home.Includes.insert(Need->Home);
  }
  for (StringRef Line : split(Unit.KernelHeading, '\n'))
    if (Line.starts_with("#include \"") && !Line.contains("\"cuclid.cl\""))
      Home.Helpers.insert(Line.str());
  return &Kept;
}

void SharedKernels::collect(const PortedUnit &Unit) {
  const Strings Ids = idsOf(Unit);
  for (unsigned Index = 0; Index < Ids.size(); ++Index)
    share(Unit, Index, Ids, /*IsNeeded=*/false);
}

void SharedKernels::makeOptional(Shared &Each) {
  if (!std::exchange(Each.IsOptional, true))
    for (Shared *User : Each.Users)
      makeOptional(*User);
}

void SharedKernels::reconcile(const PortedUnit &Unit) {
  const Strings Ids = idsOf(Unit);
  std::set<std::string> Homes;
  StringSet<> Used, Words, Macros;
  for (auto [Id, Part] : zip(Ids, Unit.Parts)) {
    Words.insert_range(Part.Words);
    if (isParameter(Unit, Part))
      Macros.insert(Part.Name);
    if (auto Found = ById.find(Id); Found != ById.end()) {
      Used.insert(Id);
      addVisible(Found->second.Home, Homes);
    }
  }

  std::vector<Shared *> Unused;
  StringMap<unsigned> Versions;
  for (const std::string &Home : Homes)
    for (Shared *Each : Headers.at(Home).Parts) {
      if (Each->Part.IsMacro)
        Macros.insert(Each->Part.Name);
      if (!Used.contains(Each->Id)) {
        Unused.push_back(Each);
        ++Versions[Each->Part.Name];
      }
    }
  for (Shared *Each : Unused) {
    const KernelPart &Part = Each->Part;
    auto IsStrangersMacro = [&](StringRef Word) {
      return Macros.contains(Word) && (Word != Part.Name || !Part.IsMacro) &&
             none_of(Each->Needs, [&](const Shared *Need) {
               return Need->Part.Name == Word;
             });
    };
    if (Part.IsCostly || Words.contains(Part.Name) || Versions[Part.Name] > 1 ||
        any_of(Part.Words, IsStrangersMacro))
      makeOptional(*Each);
  }
}

std::string SharedKernels::guardOf(const Shared &Each) const {
  if (!Each.IsOptional)
    return "";
  return std::string(text::UsePrefix) + Each.Part.Name +
         (Namesakes.lookup(Each.Part.Name) > 1 ? "_" + Each.Id.substr(0, 8)
                                               : "");
}

static std::string includeLines(const std::set<std::string> &Homes,
                                StringRef From) {
  std::string Lines;
  for (const std::string &Home : Homes)
    Lines += "#include \"" + relativePath(Home, sys::path::parent_path(From)) +
             "\"\n";
  return Lines;
}

std::string SharedKernels::textOf(const PortedUnit &Unit,
                                  StringRef Path) const {
  const Strings Ids = idsOf(Unit);
  std::set<std::string> Homes;
  std::string Wishes;
  for (const std::string &Id : Ids)
    if (auto Found = ById.find(Id); Found != ById.end()) {
      Homes.insert(Found->second.Home);
      if (Found->second.IsOptional)
        Wishes += "#define " + guardOf(Found->second) + "\n";
    }
  auto GoesFirst = [&](const KernelPart &Part) {
    return !Homes.empty() && isParameter(Unit, Part);
  };

  PartWriter Text(Unit.KernelHeading);
  for (const KernelPart &Part : make_filter_range(Unit.Parts, GoesFirst))
    Text.add(Part, Part.IsGuarded);
  Text.addLines(Wishes + includeLines(Homes, Path));
  for (auto [Id, Part] : zip(Ids, Unit.Parts))
    if (!GoesFirst(Part) && !ById.contains(Id))
      Text.add(Part, Part.IsGuarded);
  return Text.finish();
}

std::string SharedKernels::headerText(const std::string &Path,
                                      const Header &Of) const {
  std::string Heading =
      Of.Origin.empty()
          ? "// What the shared headers need of CUDA's types and functions.\n"
          : "// Translated by Cuclid from " +
                join(split(sys::path::filename(Of.Origin), '\n'), " ") + ".\n";
  Heading += "#pragma once\n\n#include \"cuclid.cl\"\n";
  for (const std::string &Line : Of.Helpers)
    Heading += Line + "\n";
  PartWriter Text(Heading);
  Text.addLines(includeLines(Of.Includes, Path));

  // The source's order does not change as other files come and go.
  auto Sorted = [](std::vector<Shared *> Parts) {
    std::ranges::sort(Parts, {}, [](const Shared *Each) {
      return std::tuple(!Each->Part.IsMacro,
                        Each->Part.Origin.empty() ? 0 : Each->Part.Line,
                        StringRef(Each->Part.Name), StringRef(Each->Id));
    });
    return Parts;
  };
  DenseSet<const Shared *> Written;
  std::function<void(const Shared *)> Write = [&](const Shared *Each) {
    if (Each->Home != Path || !Written.insert(Each).second)
      return;
    for_each(Sorted(Each->Needs), Write);
    Text.add(Each->Part, Each->Part.NeedsDouble, guardOf(*Each));
  };
  for_each(Sorted(Of.Parts), Write);
  return Text.finish();
}

Error SharedKernels::forEachHeader(
    function_ref<Error(const std::string &, StringRef, StringRef)> Use) const {
  for (const auto &[Path, Each] : Headers)
    if (Error E = Use(Path, Each.Origin, headerText(Path, Each)))
      return E;
  return Error::success();
}

} // namespace cuclid

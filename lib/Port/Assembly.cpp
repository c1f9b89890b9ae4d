#include "Port/Assembly.h"
#include "Port/Carried.h"
#include "Port/SharedKernels.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

constexpr StringLiteral HostRole = ".cpp", SharedRole = "shared.cl";

namespace {

/// The jobs of one source that give the same files.
struct Output {
  std::vector<PortJob *> Jobs;
  std::string Stem, Label;
};

class Assembler {
public:
  Assembler(Tree &Into, PortJobs &Jobs, const UnitCache &Cache,
            const Layout &Places, HostFiles &Headers)
      : Into(Into), Jobs(Jobs), Cache(Cache), Places(Places), Headers(Headers),
        Kernels([this](StringRef Origin) { return headerOf(Origin); }) {}

  Error run();

private:
  using Visitor = function_ref<Error(Output &, const PortedUnit &)>;

  Error readHeaders();
  Error group(ArrayRef<PortJob *> OfSource, std::vector<Output> &Groups);
  void name(const std::string &Place, std::vector<Output> &Groups);
  bool isFree(StringRef Stem, const PortJob &For) const;
  std::string headerOf(StringRef Origin) const;
  Expected<std::string> hostText(const PortJob &Job,
                                 const PortedUnit &Unit) const;
  Error forEachOutput(Visitor Visit);
  Error write(Output &Out, const PortedUnit &Unit);

  Tree &Into;
  PortJobs &Jobs;
  const UnitCache &Cache;
  const Layout &Places;
  HostFiles &Headers;
  SharedKernels Kernels;
  /// By the source's place.
  std::map<std::string, std::vector<Output>> Outputs;
  StringSet<> Taken;
};

} // namespace

/// C and C++ files go first, so that a header's default version is theirs.
Error Assembler::readHeaders() {
  for (bool IsCuda : {false, true})
    for (PortJob &Job : Jobs.All) {
      if (!Job.Unit || Job.HasFailed || Job.writesCpp() != IsCuda)
        continue;
      Expected<PortedUnit> Unit = Cache.load(Job.Key);
      if (!Unit)
        return Unit.takeError();
      for (const Reading &Read : drop_begin(Unit->Read.Files))
        if (const std::string Place = *Places.place(Read.Path);
            !Headers.has(Read.Path) && !isInCarriedLibrary(*Unit, Read.Path) &&
            !is_contained(Job.Files.Headers, Place) &&
            !is_contained({".c", ".cc", ".cpp", ".cxx"},
                          sys::path::extension(Place)))
          Job.Files.Headers.push_back(Place);
      Job.Files.Choices = Headers.add(*Unit, *Job.Unit);
      if (!IsCuda)
        Job.Files.Sources = {Job.Place};
    }
  return Error::success();
}

Expected<std::string> Assembler::hostText(const PortJob &Job,
                                          const PortedUnit &Unit) const {
  if (!Job.Unit)
    return Unit.Prologue;
  return Headers.sourceText(Unit, *Job.Unit, Job.Files.Choices);
}

Error Assembler::group(ArrayRef<PortJob *> OfSource,
                       std::vector<Output> &Groups) {
  StringMap<size_t> ByContents;
  for (PortJob *Job : OfSource) {
    std::string Text;
    if (OfSource.size() > 1) {
      PortedUnit Unit;
      if (Error E = Cache.load(Job->Key).moveInto(Unit))
        return E;
      if (Error E = hostText(*Job, Unit).moveInto(Text))
        return E;
      // The table has each kernel's fingerprint.
      Text += Unit.Table + Unit.Device.Text;
    }
    auto [Known, IsNew] = ByContents.try_emplace(digest(Text), Groups.size());
    if (IsNew)
      Groups.push_back({.Label = Job->Labels.front()});
    Groups[Known->second].Jobs.push_back(Job);
  }
  return Error::success();
}

static Strings namesOf(StringRef Stem) {
  Strings Names = {(Stem + HostRole).str()};
  for (unsigned For = 0; For < TargetCount; ++For)
    Names.push_back(kernelFileName(Stem, static_cast<Target>(For)));
  return Names;
}

/// The project's own files keep their names.
bool Assembler::isFree(StringRef Stem, const PortJob &For) const {
  return none_of(namesOf(Stem), [&](StringRef Name) {
    if (Taken.contains(Name) || !For.Unit)
      return Taken.contains(Name);
    const std::string Beside = joinPath(
        sys::path::parent_path(For.Unit->Source), sys::path::filename(Name));
    return Beside == For.Unit->Source ? Headers.has(Beside)
                                      : sys::fs::exists(Beside);
  });
}

void Assembler::name(const std::string &Place, std::vector<Output> &Groups) {
  const PortJob &First = *Groups.front().Jobs.front();
  SmallString<128> Stem(Place);
  if (First.Unit)
    sys::path::replace_extension(Stem, "");
  if (!isFree(Stem, First))
    Stem = Place;

  // The plain name stays with the configuration that has had it.
  const auto Had = Into.earlier().find((Stem + HostRole).str());
  const auto Holder = find_if(Groups, [&](const Output &Group) {
    return Had != Into.earlier().end() &&
           any_of(Group.Jobs, [&](const PortJob *Job) {
             return is_contained(Job->Labels, Had->second.From.Label);
           });
  });
  if (Holder != Groups.end())
    std::rotate(Groups.begin(), Holder, Holder + 1);
  for (auto [Index, Group] : enumerate(Groups)) {
    const std::string Wish = (Stem + (Index ? "." + Group.Label : "")).str();
    Group.Stem = Wish;
    for (unsigned Count = 2; !isFree(Group.Stem, First); ++Count)
      Group.Stem = Wish + "." + utostr(Count);
    Taken.insert_range(namesOf(Group.Stem));
  }
}

/// Under -rdc, a source's own `.cl` file is a header of the device link's.
std::string Assembler::headerOf(StringRef Origin) const {
  const std::string Place = *Places.place(Origin);
  auto Own = Outputs.find(Place);
  if (Own != Outputs.end() &&
      Own->second.front().Jobs.front()->Unit->Opts.Relocatable)
    return kernelFileName(Own->second.front().Stem, Target::Portable);
  return Place + (Taken.contains(Place + ".cl") ? ".shared.cl" : ".cl");
}

Error Assembler::forEachOutput(Visitor Visit) {
  for (std::vector<Output> &Groups : make_second_range(Outputs))
    for (Output &Out : Groups) {
      Expected<PortedUnit> Unit = Cache.load(Out.Jobs.front()->Key);
      if (Error E = Unit ? Visit(Out, *Unit) : Unit.takeError())
        return E;
    }
  return Error::success();
}

Error Assembler::write(Output &Out, const PortedUnit &Unit) {
  const PortJob &Job = *Out.Jobs.front();
  std::vector<HostCode::File> Files = {{HostRole.str()}};
  if (Error E = hostText(Job, Unit).moveInto(Files[0].Text))
    return E;
  Strings Sources = {Out.Stem + HostRole.str()};
  if (!Unit.KernelHeading.empty()) {
    Files[0].Text +=
        formatv("\n// Sets this file's kernels apart. A copy of the file "
                "needs another.\n#define CUCLID_FILE_ID \"{0}\"\n",
                digest(Out.Stem + " " + Out.Label).substr(0, 16));
    const std::string Suffix = kernelFileName("", Target::Portable);
    Files.push_back({Suffix, Kernels.textOf(Unit, Sources.emplace_back(
                                                      Out.Stem + Suffix))});
    append_range(Files, Unit.Variants);
  }
  Files[0].Text += Unit.Table;
  for (const auto &[Suffix, Text] : Files)
    if (Error E =
            Into.add(Out.Stem + Suffix, Text, {Job.Place, Suffix, Out.Label}))
      return E;
  for (PortJob *Each : Out.Jobs) {
    Each->Files.Sources = Sources;
    Each->Files.Choices.clear();
  }
  return Error::success();
}

Error Assembler::run() {
  if (Error E = readHeaders())
    return E;
  std::map<std::string, std::vector<PortJob *>> BySource;
  for (PortJob &Job : Jobs.All)
    if (!Job.HasFailed && Job.writesCpp())
      BySource[Job.Place].push_back(&Job);
  for (const auto &[Place, OfSource] : BySource) {
    if (Error E = group(OfSource, Outputs[Place]))
      return E;
    name(Place, Outputs[Place]);
  }

  for (auto Step : {&SharedKernels::collect, &SharedKernels::reconcile})
    if (Error E = forEachOutput([&](Output &, const PortedUnit &Unit) {
          (Kernels.*Step)(Unit);
          return Error::success();
        }))
      return E;
  if (Error E = forEachOutput([&](Output &Out, const PortedUnit &Unit) {
        return write(Out, Unit);
      }))
    return E;
  if (Error E = Kernels.forEachHeader(
          [&](const std::string &Path, StringRef Origin, StringRef Text) {
            return Into.add(
                Path, Text,
                {Places.place(Origin).value_or(Path), SharedRole.str()});
          }))
    return E;
  return Headers.forEachFile([&](StringRef Path, StringRef Text) {
    const std::string Place = *Places.place(Path);
    return Into.add(Place, Places.relocated(Path, Text), {Place});
  });
}

Error assemble(Tree &Into, PortJobs &Jobs, const UnitCache &Cache,
               const Layout &Places, HostFiles &Headers) {
  return Assembler(Into, Jobs, Cache, Places, Headers).run();
}

} // namespace cuclid

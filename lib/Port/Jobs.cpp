#include "Port/Jobs.h"
#include "Driver/Failure.h"
#include "Project/Workers.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuclid {

PortJob &PortJobs::add(StringRef Description) {
  const std::string Key = Cache.keyOf(Description);
  PortJob *&Job = ByKey[Key];
  if (!Job)
    Job = &All.emplace_back(PortJob{.Key = Key});
  return *Job;
}

void PortJobs::print(const FileFacts &Facts, Severity Level) {
  Diagnostics New;
  forEachWithNotes(Facts.Messages, [&](const Diagnostic &D,
                                       ArrayRef<Diagnostic> Notes) {
    if (D.Level != Level || !Printed
                                 .insert(formatv("{0}:{1}:{2}", D.Where.File,
                                                 D.Where.Line, D.Message)
                                             .str())
                                 .second)
      return;
    New.add(D);
    for (const Diagnostic &Note : Notes)
      New.add(Note);
  });
  New.print(errs());
}

PortedUnit PortJobs::perform(const PortJob &Job) const {
  if (Job.Unit)
    return portUnit(*Job.Unit, Places, Kit);
  std::vector<PortedUnit> Units;
  for (const PortJob *Each : Job.Linked)
    if (Error E = Cache.load(Each->Key).moveInto(Units.emplace_back()))
      return failedUnit(Job.Place, toString(std::move(E)));
  return portDeviceLink(Job.Place, Units);
}

Error PortJobs::runFrom(size_t First, StringRef Verb, unsigned Parallel) {
  Batch Tasks{.Verb = Verb, .Jobs = Parallel};
  std::vector<PortJob *> Stale;
  for (PortJob &Job : drop_begin(All, First))
    if (!Job.HasFailed && !Cache.isCurrent(Job.Key)) {
      Stale.push_back(&Job);
      Tasks.Names.push_back(Job.Place);
    }
  Redone += count_if(Stale, [](const PortJob *Job) {
    return Job->Unit && !StringRef(Job->Place).starts_with("cuclid/");
  });

  // A worker answers only if it cannot save its result.
  auto Run = [&](size_t Index) {
    return toString(Cache.save(Stale[Index]->Key, perform(*Stale[Index])));
  };
  auto Done = [&](size_t Index, Expected<std::string> Answer) -> Error {
    PortJob &Job = *Stale[Index];
    if (Answer && !Answer->empty())
      return failure(*Answer);
    if (!Answer)
      if (Error E = Cache.save(
              Job.Key, failedUnit(Job.Unit ? Job.Unit->Source : Job.Place,
                                  toString(Answer.takeError()))))
        return E;
    Expected<PortedUnit> Result = Cache.load(Job.Key);
    if (!Result)
      return Result.takeError();
    if ((Job.HasFailed = Result->HasFailed))
      print(Result->facts(), Severity::Error);
    return Error::success();
  };
  return runBatch(Tasks, Run, Done);
}

static bool seemsToDefineMain(StringRef Source) {
  static const Regex Main("int[[:space:]]+main[[:space:]]*\\(");
  return Main.match(expectedToOptional(readFile(Source)).value_or(""));
}

Error PortJobs::survey(PortJob &Job) {
  FilesRead.insert(Job.Unit->Source);
  Expected<PortedUnit> Result = Cache.load(Job.Key);
  if (!Result)
    return Result.takeError();
  Job.DefinesMain = Job.HasFailed ? seemsToDefineMain(Job.Unit->Source)
                                  : Result->Read.DefinesMain;
  Job.Files.CudaLibraries = Result->CudaLibraries;
  Job.Files.UsesCarriedLibrary = !Result->CarriedLibraries.empty();
  for (const std::string &Library : Result->CarriedLibraries)
    if (CarriedLibraries.insert(Library).second)
      Places.admitLibrary(Library);
  const Strings Folders = searchFolders(Job.Unit->Opts);
  for (const Reading &File : Result->Read.Files)
    if (FilesRead.insert(File.Path).second)
      Places.admit(File.Path, Folders);
  return Error::success();
}

std::string PortJobs::labelOf(const Configuration &Build,
                              const BuildTarget &Target) const {
  return Whole.Configurations.size() > 1 ? Build.Name + "." + Target.Name
                                         : Target.Name;
}

void PortJobs::addLink(const Configuration &Build, const BuildTarget &Target) {
  std::vector<PortJob *> Units;
  std::string Description = Target.Name;
  for (size_t Unit : deviceLinkOf(Whole, Build, Target))
    if (!is_contained(Units, ByUnit[Unit]))
      Description += Cache.versionOf(Units.emplace_back(ByUnit[Unit])->Key);
  // Without all its units, a link would only report what they define as
  // missing.
  if (Units.empty() || any_of(Units, std::mem_fn(&PortJob::HasFailed)))
    return;
  PortJob &Link = add(Description);
  Link.Place = Target.Name + "." + DeviceLinkStem.str();
  Link.Labels.push_back(labelOf(Build, Target));
  Link.Linked.assign(Units.begin(), Units.end());
  for (PortJob *Unit : Units)
    Unit->Linked.push_back(&Link);
  ByTarget[&Target] = &Link;
}

Error PortJobs::run(unsigned Parallel) {
  ByUnit.resize(Whole.Units.size());
  for (const Configuration &Build : Whole.Configurations)
    for (size_t Index : Build.Units) {
      const SourceUnit &Unit = Whole.Units[Index];
      PortJob &Job = *(ByUnit[Index] = &add(describeUnit(Unit, Places)));
      if (!Job.Unit)
        Job.Unit = &Unit;
      Job.Place = *Places.place(Unit.Source);
    }
  if (Error E = runFrom(0, "Porting", Parallel))
    return E;
  for (PortJob &Job : All)
    if (Error E = survey(Job))
      return E;

  const size_t FirstLink = All.size();
  for (Configuration &Build : Whole.Configurations) {
    guessPrograms(Whole, Build, [&](size_t Unit) {
      return UnitTraits{ByUnit[Unit]->DefinesMain, ByUnit[Unit]->HasFailed};
    });
    for (const BuildTarget &Target : Build.Targets) {
      for (size_t Unit : Target.Units)
        ByUnit[Unit]->Labels.push_back(labelOf(Build, Target));
      addLink(Build, Target);
    }
  }
  return runFrom(FirstLink, "Linking", Parallel);
}

} // namespace cuclid

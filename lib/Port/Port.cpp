#include "Port/Port.h"
#include "Driver/Failure.h"
#include "Port/Assembly.h"
#include "Port/Carried.h"
#include "Port/Paths.h"
#include "Project/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

static void addSelfTest(Project &Whole, const Toolkit &Kit) {
  const std::string Source =
      joinPath(Kit.runtimeSourceDir(), "tree/selftest.cu");
  const SourceUnit Unit = *readCommand(
      Whole.Root,
      {"nvcc", "-DCUCLID_VERSION=\"" CUCLID_VERSION "\"", "-c", Source},
      Source);
  for (Configuration &Build : Whole.Configurations)
    Build.Targets.push_back({.Name = SelfTestTarget.str(),
                             .OutputName = SelfTestTarget.str(),
                             .Units = {Whole.add(Unit, Build)}});
}

static std::string someOf(ArrayRef<std::string> Names) {
  constexpr size_t Most = 5;
  return join(Names.take_front(Most), ", ") +
         (Names.size() > Most ? " and " + utostr(Names.size() - Most) + " more"
                              : "");
}

namespace {

class Porter {
public:
  Porter(const Toolkit &Kit, Project &Whole, const PortSettings &Settings)
      : Kit(Kit), Whole(Whole), Settings(Settings),
        Folder(realFolder(absolutePath(Settings.Folder))), Places(Whole, Kit),
        Cache(Whole.CacheFolder, Kit), Jobs(Whole, Places, Cache, Kit),
        Headers(Places), Files(Settings.Folder, Settings.OnlyChecks) {}

  Expected<PortResult> run() {
    for (auto Step : {&Porter::prepare, &Porter::translate, &Porter::plan,
                      &Porter::carry, &Porter::finish})
      if (Error E = (this->*Step)())
        return E;
    return std::move(Result);
  }

private:
  Error checkApart(StringRef Path) const {
    if (!isWithin(Path, Folder))
      return Error::success();
    return failure("the tree '" + Settings.Folder + "' would hold '" + Path +
                       "', which is the project's",
                   "choose another folder with -o");
  }

  Error prepare() {
    if (Error E = checkApart(Whole.Root))
      return E;
    if (Error E = checkApart(sys::path::parent_path(Whole.CacheFolder)))
      return E;
    for (const SourceUnit &Unit : Whole.Units)
      Places.admit(Unit.Source, {});
    // What is wrong with the tree is better said before the work than after.
    if (Error E =
            readManifest(Store(Settings.Folder).own("manifest")).takeError())
      return E;
    return Cache.open();
  }

  Error translate() {
    if (Error E = Jobs.run(Settings.Jobs))
      return E;
    Result.Redone = Jobs.Redone;
    Result.HasFailures = any_of(Jobs.All, std::mem_fn(&PortJob::HasFailed));
    for (const BuildTarget &Target : Whole.Configurations.front().Targets)
      if (Target.Name != SelfTestTarget && Whole.Name.empty() &&
          Target.Kind == BuildTarget::Executable)
        Whole.Name = Target.Name;
    if (Whole.Name.empty())
      Whole.Name = "ported";
    for (const std::string &Path : Jobs.FilesRead)
      if (Error E = checkApart(Path))
        return E;
    return Files.open();
  }

  Error plan() {
    if (Error E = assemble(Files, Jobs, Cache, Places, Headers))
      return E;
    auto OfUnit = [&](size_t Unit) -> const UnitFiles & {
      return Jobs.ofUnit(Unit).Files;
    };
    auto OfLink = [&](const BuildTarget &Target) {
      const PortJob *Link = Jobs.ofDeviceLink(Target);
      return Link ? &Link->Files : nullptr;
    };
    Expected<BuildNeeds> Needs =
        addBuildFiles(Files, {Whole, Places, OfUnit, OfLink});
    if (!Needs)
      return Needs.takeError();
    Result.Warnings = std::move(Needs->Warnings);
    return carryRuntime(Files, Kit, Needs->CudaLibraries.contains("curand"));
  }

  /// What a failed source gave last time may have been edited since. That can
  /// be any header, and the device link.
  void keepWhatFailed() {
    StringSet<> Failed;
    for (const PortJob &Job : Jobs.All)
      if (Job.HasFailed)
        Failed.insert(Job.Place);
    Files.keepEarlier([&](const Lineage &From) {
      return Failed.contains(From.Source) ||
             From.Source.ends_with(DeviceLinkStem) ||
             (From.Role != ExtraRole && !Places.isGone(From.Source));
    });
  }

  Error carry() {
    for (const std::string &Library : Jobs.CarriedLibraries)
      if (Error E = carryLibrary(Files, Places, Library, Kit))
        return E;
    if (Result.HasFailures)
      keepWhatFailed();
    Expected<LeftBehind> Left = carryExtras(Files, Whole, Jobs.FilesRead);
    if (!Left)
      return Left.takeError();
    if (!Left->Cuda.empty() && !Result.HasFailures)
      Result.Warnings.push_back("not ported, as the build does not use them: " +
                                someOf(Left->Cuda));
    if (!Left->Large.empty())
      Result.Warnings.push_back("not copied, as they are large: " +
                                someOf(Left->Large));
    return Error::success();
  }

  Error finish() {
    if (Settings.OnlyChecks) {
      Result.Differences = Files.differences();
      return Error::success();
    }
    std::set<std::string> Kept;
    for (const std::string &Name : Settings.Kept) {
      const std::string Path = realFile(absolutePath(Name));
      const std::string Place = isWithin(Path, Folder)
                                    ? relativePath(Path, Folder)
                                    : normalPath("", Name);
      if (!sys::fs::exists(joinPath(Folder, Place)))
        return failure("--keep names '" + Name +
                       "', which the tree does not have");
      Kept.insert(Place);
    }
    if (Error E = Files.commit(Kept).moveInto(Result.Changes))
      return E;
    Cache.prune();
    return report();
  }

  /// The OpenCL of relocatable code comes from a link.
  Error addLinkedKernels(const PortJob &Link, FileFacts &Facts) {
    if (std::exchange(LastLink, &Link) != &Link) {
      Expected<PortedUnit> Unit = Cache.load(Link.Key);
      if (!Unit)
        return Unit.takeError();
      LinkedKernels.clear();
      for (const KernelFacts &Kernel : Unit->facts().Kernels)
        LinkedKernels[Kernel.LinkName] = Kernel;
    }
    for (KernelFacts &Kernel : Facts.Kernels)
      if (auto Found = LinkedKernels.find(Kernel.LinkName);
          Found != LinkedKernels.end())
        Kernel = Found->second;
    return Error::success();
  }

  Expected<FileFacts> factsOf(const PortJob &Job) {
    Expected<PortedUnit> Unit = Cache.load(Job.Key);
    if (!Unit)
      return Unit.takeError();
    FileFacts Facts = Unit->facts();
    Facts.Configuration = join(Job.Labels, ", ");
    Facts.Outputs = Job.Files.Sources;
    if (Job.Unit && !Job.Linked.empty())
      if (Error E = addLinkedKernels(*Job.Linked.front(), Facts))
        return E;
    erase_if(Facts.Messages, [&](const Diagnostic &D) {
      return D.Id == Diag::UnportedBranch && Headers.isTaken(D.Where);
    });
    Jobs.print(Facts, Severity::Warning);
    movePaths(Facts, asUTF8(Kit.Root), RuntimeInTree);
    for (const auto &[From, To] : Places.mounts())
      movePaths(Facts, asUTF8(From), asUTF8(To));
    Result.Totals.add(Facts);
    return Facts;
  }

  Error report() {
    std::vector<const PortJob *> Shown;
    for (const PortJob &Job : Jobs.All)
      if (Job.HasFailed || (Job.Unit && !isWithin(Job.Place, "cuclid")))
        Shown.push_back(&Job);
    std::ranges::sort(Shown, {}, [](const PortJob *Job) {
      return std::tie(Job->Place, Job->Labels);
    });
    // A run that was killed may have left drafts.
    for (StringRef Report : {ReportData, ReportPage})
      removeDrafts(joinPath(Folder, Report));
    return writeReport(Settings.Folder, Whole.Name, Shown.size(),
                       [&](size_t Index) { return factsOf(*Shown[Index]); });
  }

  const Toolkit &Kit;
  Project &Whole;
  const PortSettings &Settings;
  const std::string Folder;
  Layout Places;
  UnitCache Cache;
  PortJobs Jobs;
  HostFiles Headers;
  Tree Files;
  const PortJob *LastLink = nullptr;
  StringMap<KernelFacts> LinkedKernels;
  PortResult Result;
};

} // namespace

Expected<PortResult> port(const Toolkit &Kit, Project Whole,
                          const PortSettings &Settings) {
  addSelfTest(Whole, Kit);
  return Porter(Kit, Whole, Settings).run();
}

} // namespace cuclid

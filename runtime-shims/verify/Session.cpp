// The verifier of a process: picks the launches to check, and keeps the
// results.
#include "Check.h"
#include "Report.h"
#include "Watch.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iostream>
#include <unistd.h>

namespace cuclid::verify {
namespace {

void say(const std::string &Text) {
  std::fflush(stdout);
  std::fputs(Text.c_str(), stderr);
}

bool save(const std::string &Path, const std::string &Text) {
  if (std::ofstream(Path) << Text << std::flush)
    return true;
  say("cuclid: error: cannot write '" + Path + "': " + std::strerror(errno) +
      "\n");
  return false;
}

class Session : public Verifier {
public:
  explicit Session(Settings Read)
      : Options(std::move(Read)), Results{Options}, Process(getpid()) {}

  void add(const Module &Code, std::string_view Reference) override {
    Modules[&Code].Reference = Reference;
    addRecords(Code, Modules[&Code]);
  }

  void remove(const Module &Code) override { Modules.erase(&Code); }

  void launch(PendingLaunch &Pending) override;

  /// Reports, and ends the process unless all is well.
  void finish();

private:
  struct Loaded {
    std::string_view Reference; ///< Empty if it was built without --verify.
    std::unique_ptr<Image> Code;
    std::vector<KernelRecord *> Records;
  };

  /// The launch that is being checked.
  struct Current {
    PendingLaunch &Pending;
    Loaded &From;
    KernelRecord &Record;
    bool HasRun = false;
  };

  void addRecords(const Module &Code, Loaded &Into);
  Finding check(Current &Now);
  DeviceRun runWatched(Current &Now, double ReferenceSeconds);
  void record(Current &Now, Finding Found);
  int saveResults() const;

  const Settings Options;
  Report Results;
  pid_t Process;
  std::map<const Module *, Loaded> Modules;
  Memory::Blocks Kept;
  ProgressLine Progress;
};

void Session::addRecords(const Module &Code, Loaded &Into) {
  for (const Kernel &Each : Code.Kernels)
    Into.Records.push_back(
        &Results.Kernels.emplace_back(KernelRecord{Each.Name, Code.Name}));
}

void Session::launch(PendingLaunch &Pending) {
  Process = getpid();
  Loaded &From = Modules[Pending.Registered];
  if (From.Records.empty())
    addRecords(*Pending.Owner, From);
  Current Now{Pending, From,
              *From.Records[Pending.Code - Pending.Owner->Kernels.begin()]};
  if (Now.Record.Launches >= Options.Launches ||
      !Options.selects(Now.Record.Name)) {
    ++Now.Record.Launches;
    return Pending.start();
  }
  Pending.settle();
  ++Now.Record.Launches;
  Results.Device = Pending.DeviceName;
  Finding Found;
  try {
    Found = check(Now);
  } catch (Finding &Obstacle) {
    Found = std::move(Obstacle);
  } catch (const std::bad_alloc &) {
    Found = uncheckable("the host has too little memory for the reference");
  }
  bool IsFatal = Found.IsFatal;
  record(Now, std::move(Found));
  if (IsFatal) {
    say("cuclid: note: the program stops here, since that launch could harm "
        "it\n");
    finish();
  }
  if (!Now.HasRun)
    Pending.start();
}

Finding Session::check(Current &Now) {
  PendingLaunch &Pending = Now.Pending;
  if (Now.From.Reference.empty())
    return uncheckable(Now.Record.Module +
                       " has no reference; build it with --verify");
  if (!Now.From.Code)
    Now.From.Code = std::make_unique<Image>(Now.From.Reference);
  const Image &Code = *Now.From.Code;
  auto Kernel = Code.Kernels.find(Pending.Code->LinkName);
  if (Kernel == Code.Kernels.end())
    return uncheckable("its file has no reference; build that with --verify");
  Now.Record.Where = Kernel->second.Where;
  if (!Now.Record.worst())
    if (auto Wrong = compareInitialValues(*Pending.Owner, Code, Kernel->second))
      return *Wrong;

  auto Show = [&](uint64_t Begun) {
    Progress.show([&] {
      return "verifying: block " + std::to_string(Begun + 1) + " of " +
             std::to_string(volume(Pending.Grid)) + ", launch " +
             std::to_string(Now.Record.Launches) + " of " + Now.Record.Name;
    });
  };
  auto Start = std::chrono::steady_clock::now();
  LaunchCheck Check(Pending, Code, Kernel->second, Options, Kept, Show);
  std::optional<Finding> Fault = Check.runReference();
  if (Options.IsReferenceOnly && (!Fault || Fault->Is == Verdict::Faults)) {
    Progress.clear();
    Check.commit();
    Now.HasRun = true;
    return Fault.value_or(Finding());
  }
  if (Fault)
    return *Fault;
  std::chrono::duration<double> Taken =
      std::chrono::steady_clock::now() - Start;
  return Check.runDevice([&] { return runWatched(Now, Taken.count()); });
}

DeviceRun Session::runWatched(Current &Now, double ReferenceSeconds) {
  constexpr double SlowestDevice = 20; // A simulator, against the reference.
  Progress.clear();
  Now.HasRun = true;
  Watchdog Guard(Options.TimeoutSeconds + SlowestDevice * ReferenceSeconds,
                 [&](const char *Kind, const std::string &What) {
                   record(Now, {Verdict::Differs, Kind, {{}, What}});
                   finish();
                 });
  return Now.Pending.run();
}

void Session::record(Current &Now, Finding Found) {
  Progress.clear();
  KernelRecord &Record = Now.Record;
  ++Record.Counts[size_t(Found.Is)];
  if (!Found.Main.Where.Line)
    Found.Main.Where = Record.Where;
  auto IsAlike = [&](const Event &Earlier) {
    return Earlier.Found.Kind == Found.Kind &&
           Earlier.Found.Main.Where.Line == Found.Main.Where.Line;
  };
  if (Found.Is <= Verdict::Sampled ||
      std::ranges::any_of(Record.Events, IsAlike))
    return;
  const PendingLaunch &Pending = Now.Pending;
  Record.Events.push_back({std::move(Found),
                           Record.Launches,
                           {Pending.File ? Pending.File : "", Pending.Line},
                           Pending.Grid,
                           Pending.Block});
  say(spell(Record, Record.Events.back()));
  // After a wrong result, the program may not live to its end.
  if (Record.Events.back().Found.Is >= Verdict::Differs)
    saveResults();
}

/// Returns the exit code.
int Session::saveResults() const {
  bool IsSaved =
      Options.JsonFile.empty() || save(Options.JsonFile, Results.json());
  IsSaved &=
      Options.JUnitFile.empty() || save(Options.JUnitFile, Results.junit());
  int Code = Results.exitCode();
  if (!IsSaved && !Code)
    Code = 2;
  if (!Options.VerdictFile.empty())
    save(Options.VerdictFile, std::to_string(Code));
  return Code;
}

void Session::finish() {
  // A child of fork() that has launched nothing has only a copy of the results.
  if (getpid() != Process)
    return;
  say(Results.summary());
  int Code = saveResults();
  if (Code) {
    std::cout.flush();
    std::fflush(nullptr);
    _exit(Code);
  }
}

} // namespace

Verifier *cuclid_verifier_1() {
  // Never destroyed, since the destructors of a program's globals may launch.
  static Session *Only = nullptr;
  try {
    Only = new Session(Settings::fromEnvironment());
  } catch (const std::exception &Wrong) {
    say(std::string("cuclid: error: ") + Wrong.what() + "\n");
    _exit(2);
  }
  // Programs that this one starts have verdicts of their own.
  unsetenv("CUCLID_VERIFY_VERDICT");
  std::atexit([] { Only->finish(); });
  return Only;
}

} // namespace cuclid::verify

#include "Specialiser.h"

#include "Arguments.h"
#include "ProgramCache.h"
#include "Runtime.h"
#include "Work.h"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <sstream>

namespace cuclid {
namespace {

constexpr unsigned MostMade = 4, MostRemembered = 8;

/// PoCL generates code at a kernel's first launch. So this is one that does
/// nothing; see CUCLID_END_IF_DRY.
void launchDry(const Device &On, cl_kernel Kernel,
               const std::vector<Arg> &Args) {
  for (cl_uint Position = 0; Position < Args.size(); ++Position) {
    const Arg &Each = Args[Position];
    const std::vector<char> Zeros(std::max<size_t>(Each.Size, 1));
    const bool IsValue =
        Each.Kind == ArgKind::Value || Each.Kind == ArgKind::Halvings;
    check(clSetKernelArg(Kernel, Position, IsValue ? Each.Size : sizeof(cl_mem),
                         IsValue ? Zeros.data() : nullptr),
          "pass an argument to a kernel");
  }
  const size_t Offset[] = {0, 1, 1}, One[] = {1, 1, 1};
  const Owned<cl_command_queue> Queue = On.createQueue();
  check(clEnqueueNDRangeKernel(Queue.get(), Kernel, 3, Offset, One, One, 0,
                               nullptr, nullptr),
        "launch a kernel");
  check(clFinish(Queue.get()), "wait for a kernel");
}

} // namespace

Specialiser::Specialiser(LoadedKernel &Loaded, const BuiltKernel &General)
    : Loaded(Loaded), General(General) {
  if (runtime().Specialising == Use::Always)
    return;
  RecordKey =
      keyOf(*General.As.For, Loaded.recipe(General.As, true)) + "\tspecialised";
  std::istringstream Lines(
      ProgramCache(defaultCacheFolder()).load(RecordKey).value_or(""));
  for (std::string Line; std::getline(Lines, Line);) {
    Special &Read = Specials.emplace_back();
    std::istringstream Numbers(Line);
    bool IsBuilt = false;
    Numbers >> Read.Assumed >> IsBuilt;
    Read.Now = IsBuilt ? Special::Built : Special::Refused;
    Read.Contest.Times.assign(std::istream_iterator<uint64_t>(Numbers), {});
  }
}

void Specialiser::save() const {
  if (RecordKey.empty())
    return;
  std::ostringstream Lines;
  unsigned Count = 0;
  for (const Special &Each : Specials) {
    if (Each.Now == Special::Queued || ++Count > MostRemembered)
      continue;
    Lines << Each.Assumed << ' ' << (Each.Now == Special::Built);
    for (uint64_t Time : Each.Contest.Times)
      Lines << ' ' << Time;
    Lines << '\n';
  }
  ProgramCache(defaultCacheFolder()).store(RecordKey, Lines.str());
}

/// Only the start of an allocation counts: a pointer that seems to be inside
/// one may have been moved there from another.
bool Specialiser::areApart(const Launch &Item) {
  std::array<const void *, 64> Starts;
  size_t Count = 0;
  for (const Arg &Each : General.As.Code->Args) {
    const void *Pointer = pointerOf(Each, Item, Loaded, *General.As.For);
    if (!Pointer)
      continue;
    // The program may have mapped the pages that it registers twice.
    const Allocation *Memory = runtime().Memory.startingAt(Pointer);
    if (!Memory || Memory->Kind == MemoryKind::Registered ||
        Count == Starts.size() ||
        std::count(Starts.begin(), Starts.begin() + Count, Pointer))
      return false;
    Starts[Count++] = Pointer;
  }
  return true;
}

Assumptions Specialiser::observe(const Launch &Item) {
  const Entry &Code = *General.As.Code;
  Assumptions Now;
  Now.setBlock(Item.Block);
  if (Code.Traits & Entry::Restricts && areApart(Item))
    Now.set(Assumptions::Apart, 1);
  forEachBit(Code.Fixable, [&](unsigned Which) {
    const Arg &Each = Code.Args[Which];
    if (Each.Kind == ArgKind::Value) {
      uint64_t Value = 0;
      std::memcpy(&Value, Item.Args[Each.Index], Each.Size);
      constexpr uint64_t MostUnrolled = 32;
      if (!(Code.Traits & Entry::UnrollsOpenly) || Value <= MostUnrolled)
        Now.set(Which, Value);
      return;
    }
    // A CPU reads a table as fast as a constant.
    auto &Mirror = Loaded.Owner.variable(*General.As.For, Each.Index).Mirror;
    if (!Mirror || Code.For == Target::Cpu)
      return;
    if (!Mirror->Hash)
      Mirror->Hash = std::hash<std::string>()(Mirror->Bytes);
    Now.set(Which, *Mirror->Hash);
  });
  return Now;
}

/// Needs the tables to be as assumed.
Recipe Specialiser::recipe(const Assumptions &Assumed) const {
  const Entry &Code = *General.As.Code;
  Recipe How = Loaded.recipe(General.As, true);
  std::ostringstream Identity;
  Identity << " given " << Assumed;
  How.Identity += Identity.str();
  if (Assumed.has(Assumptions::Block))
    How.Options += " -DCUCLID_BLOCK_SHAPE=" + Assumed.blockShape();

  std::map<unsigned, std::string> Tables;
  forEachBit(Assumed.Known & tables(), [&](unsigned Which) {
    Tables[Which] =
        Loaded.Owner.variable(*General.As.For, Code.Args[Which].Index)
            .Mirror.value()
            .Bytes;
  });
  // Before this version, a text cannot define anything in global memory.
  if (!Tables.empty())
    How.Options.replace(How.Options.find("CL1.2"), 5, "CL2.0");
  How.Source = [Plain = std::move(How.Source), &Code, Assumed, Tables] {
    return Assumed.appliedTo(Plain(), Code, Tables);
  };
  return How;
}

uint64_t Specialiser::tables() const {
  const Entry &Code = *General.As.Code;
  uint64_t Bits = 0;
  forEachBit(Code.Fixable, [&](unsigned Which) {
    Bits |= uint64_t(Code.Args[Which].Kind == ArgKind::Variable) << Which;
  });
  return Bits;
}

void Specialiser::load(Special &Wanted) {
  Wanted.Handle =
      createKernel(buildProgram(*General.As.For, recipe(Wanted.Assumed)).get(),
                   General.As.Code->Name);
}

Specialiser::Special *Specialiser::find(const Launch &Item) {
  // Where the cost of launching is all that counts, it must not grow.
  constexpr uint64_t Crowd = 256, Sample = 64;
  ++SinceWait;
  if (Specials.empty() && SinceWait > Crowd && SinceWait % Sample)
    return nullptr;
  const Assumptions Now = observe(Item);
  auto Found =
      std::find_if(Specials.begin(), Specials.end(), [&](const Special &Each) {
        return !Each.Assumed.brokenBy(Now);
      });
  if (Found == Specials.end() && runtime().Specialising == Use::Always &&
      Made < MostMade) {
    ++Made;
    Found = Specials.insert(Specials.begin(), {Now});
  }
  if (Found == Specials.end()) {
    forEachBit(Unserved.Latest.brokenBy(Now),
               [&](unsigned Which) { ++Unserved.Changes[Which]; });
    Unserved.Latest = Now;
    ++Unserved.Launches;
    return nullptr;
  }
  if (Found->Now != Special::Built)
    return nullptr;
  if (!Found->Handle &&
      (!Found->Contest.isOver() || Found->Contest.picksSpecial()))
    load(*Found);
  return &*Found;
}

void Specialiser::charge(std::chrono::nanoseconds Waited) {
  using namespace std::chrono_literals;
  if (Waited.count())
    SinceWait = 0;
  bool HasNews = false;
  for (Special &Each : Specials)
    HasNews |= Each.Contest.collect();
  if (HasNews)
    save();
  if (!Unserved.Launches || Made == MostMade)
    return;

  // A GPU's build takes about 100 ms of an idle core, and is kept. A CPU's
  // takes a second from the kernels themselves. One launch shows nothing to be
  // stable.
  Unserved.Waited += Waited;
  if (Unserved.Waited < (General.As.For->Facts.IsCpu ? 1s : 10ms) ||
      Unserved.Launches < 2U << Made)
    return;
  constexpr unsigned LaunchesForAChange = 8;
  Assumptions Stable = Unserved.Latest;
  forEachBit(Stable.Known, [&](unsigned Which) {
    Stable.Known ^= uint64_t(Unserved.Changes[Which] * LaunchesForAChange >
                             Unserved.Launches)
                    << Which;
  });
  // The tables may have been written since the last launch.
  forEachBit(Stable.Known & tables(), [&](unsigned Which) {
    const auto &Mirror =
        Loaded.Owner
            .variable(*General.As.For, General.As.Code->Args[Which].Index)
            .Mirror;
    Stable.Known ^= uint64_t(!Mirror || Mirror->Hash != Stable.Values[Which])
                    << Which;
  });
  Unserved = {};
  ++Made;
  if (Stable.Known)
    buildInBackground(Stable);
}

void Specialiser::buildInBackground(const Assumptions &Assumed) {
  // The module may be unloaded meanwhile, so the job has copies of all it
  // needs.
  const Entry &Code = *General.As.Code;
  Recipe How = detached(recipe(Assumed));
  Special &Added = Specials.emplace_front(Special{Assumed});
  Added.Now = Special::Queued;
  inBackground([Self = weak_from_this(), &Added, &On = *General.As.For, How,
                Name = std::string(Code.Name),
                Args = std::vector(Code.Args.begin(), Code.Args.end()),
                For = Code.For] {
    auto Update = [&](auto Change) {
      api([&] {
        if (const std::shared_ptr<Specialiser> Owner = Self.lock()) {
          Change();
          Owner->save();
        }
      });
    };
    // So it stays if the build fails, or outlasts the user's patience.
    Update([&] { Added.Now = Special::Refused; });
    Owned<cl_kernel> Handle = createKernel(buildProgram(On, How).get(), Name);
    if (For == Target::Cpu)
      launchDry(On, Handle.get(), Args);
    Update([&] {
      Added.Now = Special::Built;
      Added.Handle = std::move(Handle);
      if (runtime().Verbose)
        report("specialised " + Name);
    });
  });
}

} // namespace cuclid

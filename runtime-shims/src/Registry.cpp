#include "Registry.h"

#include "Program.h"
#include "Ptx.h"
#include "Runtime.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace cuclid {
namespace {

std::string buildOptions(const Module &Code, const Variant &As) {
  Target For = As.Code->For;
  std::string Options =
      "-cl-std=CL1.2 -DCUCLID_STACK_BYTES=" + std::to_string(As.StackBytes);
  if (For == Target::Native)
    Options += " -DCUCLID_NATIVE -DCUCLID_ARCH=" +
               std::to_string(As.For->Facts.Capability * 10);
  if (For == Target::Cpu)
    Options += " -DCUCLID_CPU" + As.Layout.options();
  if (As.PrivateSharedBytes)
    Options += " -DCUCLID_PRIVATE_SHARED_BYTES=" +
               std::to_string(As.PrivateSharedBytes);
  if (As.BankThreads)
    Options += " -DCUCLID_BANK_THREADS=" + std::to_string(As.BankThreads);
  if (As.Textures)
    Options += As.For->Textures.options();
  // OpenCL's own fast math would also give up infinities and NaNs.
  if (Code.FastMath)
    Options += " -DCUCLID_FAST_MATH -cl-denorms-are-zero";
  if (As.For->Facts.RoundsDivision && !(Code.FastMath && For == Target::Native))
    Options += " -cl-fp32-correctly-rounded-divide-sqrt";
  return Options + As.For->Facts.Needs.Options;
}

bool hasSampler(const char *Text) {
  return std::strstr(Text, "cuclid_known_mode");
}

} // namespace

BuiltKernel &LoadedKernel::build(const Variant &As) {
  for (BuiltKernel &Built : Builds)
    if (Built.As.fields() == As.fields())
      return Built;
  BuiltKernel &Added =
      Builds.emplace_back(BuiltKernel{As, nullptr, MaxBlockThreads + 1});
  // A driver that divides roughly would do so exactly by a constant.
  if (As.Code->Traits & Entry::Specialises && As.For->Facts.RoundsDivision &&
      runtime().Specialising != Use::Never)
    Added.Specials = std::make_shared<Specialiser>(*this, Added);
  Added.Looping = Looper::of(*this, Added);
  return Added;
}

bool LoadedKernel::isEdited() const {
  return Owner.Edits && Owner.Edits->isEdited(Code);
}

Recipe LoadedKernel::recipe(const Variant &As, bool IsAlone) {
  const Target Text = As.Code->Text;
  const std::string Name = As.Code->Name;
  Recipe How{std::string(Owner.Code.Name) + " (" + nameOf(Text) + ")",
             buildOptions(Owner.Code, As), Owner.survey(Text).Digest};
  if (Owner.Edits && Owner.Edits->defeatsOptimiser(*As.Code, *As.For))
    How.Options += " -cl-opt-disable";
  if (IsAlone || As.MaxRegisters || As.StaticSharedBytes)
    How.Identity += ' ' + Name + ' ' + std::to_string(As.MaxRegisters) + ' ' +
                    std::to_string(As.StaticSharedBytes);
  How.Source = [this, Text, Name, IsAlone] {
    return IsAlone ? Owner.excerpts(Text).of(Name)
                   : Owner.Code.Text[unsigned(Text)];
  };
  if (As.For->Facts.has(TakesPtx))
    How.Edit = [As, Name, IsFast = Owner.Code.FastMath](std::string &Ptx) {
      passPointersAsValues(Ptx);
      if (IsFast)
        useFastMath(Ptx);
      if (As.MaxRegisters)
        limitRegisters(Ptx, Name, As.MaxRegisters);
      if (As.StaticSharedBytes)
        makeSharedMemoryStatic(Ptx, Name, As.StaticSharedBytes);
    };
  return How;
}

cl_kernel LoadedKernel::handleOf(BuiltKernel &Built) {
  if (!Built.Handle) {
    const Variant &As = Built.As;
    // Other drivers only parse the rest, which is cheaper than a second
    // program.
    constexpr size_t MostParsedBytes = 1 << 20;
    const bool GainsAlone = As.For->Facts.has(CompilesEveryKernel) ||
                            Owner.survey(As.Code->Text).Bytes > MostParsedBytes;
    const Recipe How = recipe(As, GainsAlone && !isEdited());
    Built.Handle = createKernel(Owner.program(*As.For, How), As.Code->Name);
  }
  return Built.Handle.get();
}

bool LoadedKernel::samples() {
  if (Samples)
    return *Samples;
  const Entry &Any = Code.Entries[0];
  return Samples.emplace(
      Owner.survey(Any.Text).HasSampler &&
      hasSampler(Owner.excerpts(Any.Text).of(Any.Name).c_str()));
}

unsigned LoadedKernel::maxThreads() const {
  return Code.MaxThreads ? std::min(Code.MaxThreads, MaxBlockThreads)
                         : MaxBlockThreads;
}

size_t LoadedKernel::maxDynamicShared(const Device &On) const {
  auto Found = MaxDynamicShared.find(&On);
  if (Found != MaxDynamicShared.end())
    return Found->second;
  return UsualSharedBytes -
         std::min<size_t>(UsualSharedBytes, Code.SharedBytes);
}

LoadedModule::LoadedModule(const Module &Translated,
                           const std::vector<const HostSide *> &Files)
    : Registered(Translated),
      Edits(Translated.Edits ? std::make_unique<EditedModule>(Translated, Files)
                             : nullptr),
      Code(Edits ? Edits->Code : Translated) {
  Kernels.reserve(Code.Kernels.Size);
  for (const Kernel &Each : Code.Kernels)
    Kernels.push_back({*this, Each});
}

const Excerpts &LoadedModule::excerpts(Target Text) {
  std::optional<Excerpts> &Known = Excerpted[unsigned(Text)];
  return Known ? *Known : Known.emplace(Code.Text[unsigned(Text)]);
}

const LoadedModule::Survey &LoadedModule::survey(Target Text) {
  std::optional<Survey> &Known = Surveyed[unsigned(Text)];
  if (Known)
    return *Known;
  const std::string_view Whole = Code.Text[unsigned(Text)];
  return Known.emplace(Survey{digestOf(Whole), Whole.size(),
                              hasSampler(Code.Text[unsigned(Text)])});
}

cl_program LoadedModule::program(const Device &For, const Recipe &How) {
  Owned<cl_program> &Program = Programs[{&For, keyOf(For, How)}];
  if (!Program)
    Program = buildProgram(For, How);
  return Program.get();
}

Allocation &LoadedModule::variable(Device &On, unsigned Index) {
  const Variable &Declared = Code.Variables[Index];
  std::shared_ptr<Allocation> &Storage =
      Variables[{Declared.IsManaged ? nullptr : &On, Index}];
  if (Storage)
    return *Storage;
  // Stored before it is initialised, since variables can point at each other.
  Storage = allocate(
      On, Declared.IsManaged ? MemoryKind::Managed : MemoryKind::Device,
      std::max<size_t>(Declared.Size, 1), Declared.Align);
  try {
    initialise(On, Index, *Storage);
  } catch (...) {
    Storage.reset();
    throw;
  }
  return *Storage;
}

void LoadedModule::initialise(Device &On, unsigned Index, Allocation &Storage) {
  const Variable &Declared = Code.Variables[Index];
  Storage.clear();
  constexpr size_t MostMirrored = 16 << 10;
  if (Storage.Size <= MostMirrored && !Declared.IsManaged)
    Storage.Mirror = {std::string(Storage.Size, 0), std::nullopt};
  if (Declared.Initial.Size)
    Storage.write(0, Declared.Initial.Data, Declared.Initial.Size);
  for (const Relocation &Each : Declared.Relocations) {
    Allocation &Target = variable(On, Each.Variable);
    Target.Mirror.reset();
    uintptr_t Address = uintptr_t(Target.Address) + Each.Addend;
    Storage.write(Each.Offset, &Address, sizeof Address);
  }
}

void LoadedModule::resetVariablesOn(Device &On) {
  Variables.erase(Variables.lower_bound({&On, 0}),
                  Variables.upper_bound({&On, UINT_MAX}));
  for (LoadedKernel &Each : Kernels)
    Each.MaxDynamicShared.erase(&On);
  // The host refers to managed variables by address, so they stay in place.
  for (auto &[Key, Storage] : Variables)
    if (!Key.first && Storage && &Storage->Owner == &On)
      initialise(On, Key.second, *Storage);
}

void Registry::add(const Registration &Owner, const Module *Code,
                   HostSide Host) {
  Files.push_back({&Owner, Code, std::move(Host)});
}

void Registry::remove(const Registration &Owner) {
  auto Found = std::find_if(Files.begin(), Files.end(), [&](const File &Each) {
    return Each.Owner == &Owner;
  });
  const Module *Code = Found->Code;
  Files.erase(Found);
  KernelsByStub.clear();
  VariablesByTwin.clear();
  if (std::none_of(Files.begin(), Files.end(),
                   [&](const File &Each) { return Each.Code == Code; }))
    Modules.erase(Code);
}

LoadedModule &Registry::load(const Module *Code) {
  if (auto Known = Modules.find(Code); Known != Modules.end())
    return Known->second;
  std::vector<const HostSide *> Sharing;
  for (const File &Each : Files)
    if (Each.Code == Code)
      Sharing.push_back(&Each.Host);
  return Modules.try_emplace(Code, *Code, Sharing).first->second;
}

template <class T>
std::optional<Registry::Place> Registry::findName(List<T> Module::*Table,
                                                  const Module *Code,
                                                  std::string_view LinkName) {
  LoadedModule &In = load(Code);
  for (unsigned Index = 0; Index < (In.Code.*Table).Size; ++Index)
    if ((In.Code.*Table)[Index].LinkName == LinkName)
      return Place{&In, Index};
  return std::nullopt;
}

template <class T>
std::optional<Registry::Place> Registry::findHost(List<T> Module::*Table,
                                                  const void *Host) {
  std::optional<Place> Found;
  std::string_view Name;
  for (const File &Each : Files)
    for (const Binding &Bound : Each.Host.Bindings) {
      if (Bound.Host != Host)
        continue;
      if (!Name.empty() && Name != Bound.LinkName)
        fail(cudaErrorInvalidDeviceFunction,
             "the linker gave " + std::string(Name) + " and " + Bound.LinkName +
                 " one address; link without --icf=all or "
                 "-fmerge-all-constants");
      Name = Bound.LinkName;
      if (!Found)
        Found = findName(Table, Each.Code, Name);
    }
  return Found;
}

LoadedKernel &Registry::kernel(const void *Stub) {
  auto Known = KernelsByStub.find(Stub);
  if (Known == KernelsByStub.end()) {
    std::optional<Place> Found = findHost(&Module::Kernels, Stub);
    if (!Found)
      fail(cudaErrorInvalidDeviceFunction,
           "a function that is used as a kernel has no device code");
    Known = KernelsByStub.emplace(Stub, *Found).first;
  }
  return Known->second.In->Kernels[Known->second.Index];
}

Allocation &Registry::variable(Device &On, const void *Symbol) {
  auto Known = VariablesByTwin.find(Symbol);
  if (Known != VariablesByTwin.end())
    return Known->second.In->variable(On, Known->second.Index);
  if (std::optional<Place> Found = findHost(&Module::Variables, Symbol)) {
    VariablesByTwin.emplace(Symbol, *Found);
    return Found->In->variable(On, Found->Index);
  }
  // A managed variable is its own twin, and the only such memory that the
  // program cannot free.
  std::shared_ptr<Allocation> Managed = runtime().Memory.find(Symbol);
  require(Managed && Managed->Address == Symbol &&
              Managed->Kind == MemoryKind::Managed &&
              !Managed->belongsToProgram(),
          cudaErrorInvalidSymbol);
  return *Managed;
}

void *Registry::managedAddress(const Module *Code, const char *LinkName) {
  std::optional<Place> Found = findName(&Module::Variables, Code, LinkName);
  if (!Found)
    fail(cudaErrorInvalidSymbol, std::string("the managed variable ") +
                                     LinkName + " has no device code");
  return Found->In->variable(currentDevice(), Found->Index).Address;
}

void Registry::resetVariablesOn(Device &On) {
  for (auto &[Code, Loaded] : Modules)
    Loaded.resetVariablesOn(On);
}

unsigned Registry::newestArch() const {
  unsigned Newest = 0;
  for (const File &Each : Files)
    Newest = std::max(Newest, Each.Code->Arch);
  constexpr unsigned DefaultArch = 750;
  return Newest ? Newest : DefaultArch;
}

Registration::Registration(const Module *Code, List<Binding> Bindings,
                           List<Fact> Facts) {
  // The main thread may never use the runtime, yet its exit ends all work.
  watchThreadExit();
  api([&] { runtime().Code.add(*this, Code, {Bindings, Facts}); });
}

Registration::~Registration() {
  // At exit the system frees it all, and other destructors may still use it.
  if (runtime().IsExiting)
    return;
  finishAllWork();
  api([&] { runtime().Code.remove(*this); });
}

void *managedAddress(const Module *Code, const char *LinkName) {
  void *Address = nullptr;
  if (cudaError_t Failed = api(
          [&] { Address = runtime().Code.managedAddress(Code, LinkName); })) {
    report(
        std::string(
            "error: the program cannot start without its managed variables: ") +
        cudaGetErrorString(Failed));
    std::exit(EXIT_FAILURE);
  }
  return Address;
}

} // namespace cuclid

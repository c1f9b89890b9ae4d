// The device code of a program: what is registered, and what has been made of
// it on each device. Nothing is looked up, built or allocated until it is used.
#ifndef CUCLID_RUNTIME_REGISTRY_H
#define CUCLID_RUNTIME_REGISTRY_H

#include "Chain.h"
#include "Edits.h"
#include "Excerpts.h"
#include "Lanes.h"
#include "Memory.h"
#include "Specialiser.h"
#include "TextureKinds.h"

#include <list>
#include <optional>
#include <tuple>
#include <unordered_map>

namespace cuclid {

class LoadedModule;

/// One way to build a kernel.
struct Variant {
  Device *For;
  const Entry *Code;
  size_t StackBytes;
  unsigned MaxRegisters;    ///< See limitRegisters; 0 for any number.
  size_t StaticSharedBytes; ///< See makeSharedMemoryStatic; 0 for dynamic.
  /// If not 0, shared memory is private, and this much of it dynamic.
  size_t PrivateSharedBytes;
  LaneLayout Layout;
  TextureKinds::Edition Textures;
  unsigned BankThreads; ///< See device/warp_banked.cl; 0 for warp_atomic.cl.

  auto fields() const {
    return std::tie(For, Code, StackBytes, MaxRegisters, StaticSharedBytes,
                    PrivateSharedBytes, Layout, Textures, BankThreads);
  }
};

struct BuiltKernel {
  Variant As;
  Owned<cl_kernel> Handle; ///< Null until it is needed.
  unsigned RefusedThreads; ///< The smallest block that the driver turned down.
  // Either may be null.
  std::shared_ptr<Specialiser> Specials;
  std::shared_ptr<Looper> Looping;
};

struct LoadedKernel {
  LoadedModule &Owner;
  const Kernel &Code;
  std::list<BuiltKernel> Builds;
  /// What cudaFuncSetAttribute has allowed, by device.
  std::map<const Device *, size_t> MaxDynamicShared;
  int Carveout = cudaSharedmemCarveoutDefault;
  std::optional<bool> Samples;

  BuiltKernel &build(const Variant &As);
  cl_kernel handleOf(BuiltKernel &Built);
  /// For a program with this kernel, and if \p IsAlone no other.
  Recipe recipe(const Variant &As, bool IsAlone);
  bool isEdited() const;
  /// Whether it fetches from a texture. A wrong answer would cost only time.
  bool samples();
  unsigned maxThreads() const;
  size_t maxDynamicShared(const Device &On) const;
};

class LoadedModule {
public:
  LoadedModule(const Module &Translated,
               const std::vector<const HostSide *> &Files);

  cl_program program(const Device &For, const Recipe &How);
  /// The storage of a variable, which starts with its initial value.
  Allocation &variable(Device &On, unsigned Index);
  void resetVariablesOn(Device &On);
  const Excerpts &excerpts(Target Text);
  /// What takes a pass over a whole text, which no kernel should repeat.
  struct Survey {
    std::string Digest;
    size_t Bytes;
    bool HasSampler;
  };
  const Survey &survey(Target Text);

  const Module &Registered;
  /// Null unless people may have edited it.
  const std::unique_ptr<EditedModule> Edits;
  const Module &Code;
  std::vector<LoadedKernel> Kernels;

private:
  void initialise(Device &On, unsigned Index, Allocation &Storage);

  std::map<std::pair<const Device *, std::string>, Owned<cl_program>> Programs;
  std::array<std::optional<Survey>, TargetCount> Surveyed;
  std::array<std::optional<Excerpts>, TargetCount> Excerpted;
  /// By device and index. All devices share a managed one, under no device.
  std::map<std::pair<const Device *, unsigned>, std::shared_ptr<Allocation>>
      Variables;
};

class Registry {
public:
  void add(const Registration &Owner, const Module *Code, HostSide Host);
  void remove(const Registration &Owner);

  LoadedKernel &kernel(const void *Stub);
  /// The storage of the variable whose host twin is at \p Symbol.
  Allocation &variable(Device &On, const void *Symbol);
  void *managedAddress(const Module *Code, const char *LinkName);
  void resetVariablesOn(Device &On);
  unsigned newestArch() const;

private:
  struct File {
    const Registration *Owner;
    const Module *Code;
    HostSide Host;
  };
  /// The position of a kernel or variable in its module.
  struct Place {
    LoadedModule *In;
    unsigned Index;
  };

  LoadedModule &load(const Module *Code);
  template <class T>
  std::optional<Place> findName(List<T> Module::*Table, const Module *Code,
                                std::string_view LinkName);
  template <class T>
  std::optional<Place> findHost(List<T> Module::*Table, const void *Host);

  std::vector<File> Files;
  std::map<const Module *, LoadedModule> Modules;
  std::unordered_map<const void *, Place> KernelsByStub, VariablesByTwin;
};

} // namespace cuclid

#endif

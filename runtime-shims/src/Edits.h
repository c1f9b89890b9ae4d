// People edit the files that `cuclid translate` and `cuclid port` write. The
// table that came with them then describes what was, so the runtime works from
// a corrected copy:
//
//  - A kernel whose portable text has changed loses its other forms, and takes
//    its parameters from that text.
//  - A stub that is bound to a kernel which only the text has adds that kernel.
//  - A variable has the size and first value of its host twin.
//
// Where the two sides no longer agree, the launch is refused.
#ifndef CUCLID_RUNTIME_EDITS_H
#define CUCLID_RUNTIME_EDITS_H

#include "Signature.h"

#include <cuclid/text/Barriers.h>
#include <vector_types.h>

#include <deque>
#include <map>
#include <optional>

namespace cuclid {

class Device;

/// What one file's host code has registered.
struct HostSide {
  HostSide(List<Binding> Bindings, List<Fact> Facts);

  List<Binding> Bindings;
  List<Fact> Facts;
  /// The first bytes of typed twins, before the program could write to them.
  std::map<const void *, std::vector<unsigned char>> Initial;
};

class EditedModule {
public:
  /// \p Translated has `Edits`, and \p Files are all that share it.
  EditedModule(const Module &Translated,
               const std::vector<const HostSide *> &Files);
  EditedModule(const EditedModule &) = delete;
  EditedModule &operator=(const EditedModule &) = delete;

  /// These take one of the kernels of `Code`.
  bool isEdited(const Kernel &Of) const { return stateOf(Of).IsEdited; }
  /// Fails, with the reason, if such a launch could give a wrong result.
  void vet(const Kernel &Of, const Device &On, dim3 Block);
  /// Would the driver's optimiser get the barriers of \p Function wrong?
  bool defeatsOptimiser(const Entry &Function, const Device &On) const;

  Module Code;

private:
  struct State {
    const text::Definition *Text = nullptr;
    const Binding *Stub = nullptr;
    bool IsEdited = false;
    /// Why it cannot run anywhere.
    std::string Fault;
    std::vector<Arg> Args;
    std::vector<Entry> Entries;
    BarrierShape Barriers;
  };

  const State &stateOf(const Kernel &Of) const {
    return States[&Of - Kernels.data()];
  }
  void adopt(const Binding &Bound, const HostSide &File);
  void adopt(Fact Shared);
  void review(size_t Index);
  std::string matchParameters(size_t Index);
  std::optional<Arg> suppliedArgument(size_t Index, const Parameter &Wanted);
  std::string objection(size_t Index, const Device &On, dim3 Block);

  const Module &Translated;
  const text::KernelText Portable;
  std::vector<Kernel> Kernels;
  std::vector<State> States;
  std::vector<Variable> Variables;
  /// The type of each variable's address, where its twin tells.
  std::map<unsigned, HostType> VariableTypes;
  std::deque<std::vector<unsigned char>> InitialValues;
  std::deque<std::string> TypeNames;
  std::vector<Fact> Facts;
  /// Has either side changed in a way that only the driver can judge?
  bool IsInDoubt = false;
  std::string Disagreement;
};

} // namespace cuclid

#endif

// Which address spaces can each pointer hold?
//
// Every pointer inside a type is a *slot*: `int **` has two, and a struct has
// those of its members. A value's *shape* is its type's slots, as nodes of a
// graph. Copying a pointer makes its spaces flow to the copy; whatever lies
// behind a pointer or inside a record is the same object for both, so those
// nodes are merged.
//
// Storage that cannot be followed this way shares one node, *memory*: module
// variables, what the host passes, unions, linked structures, and whatever is
// reached through a cast. It holds Global, and all that the kernel puts there.
//
// Each function is analysed once, callees first, and calls use a summary of how
// the callee's parameters, result and memory affect each other. So the time is
// linear in the program, while every call site keeps its own spaces.
#ifndef CUCLID_ANALYSIS_SPACEFLOW_H
#define CUCLID_ANALYSIS_SPACEFLOW_H

#include "IR/Module.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"
#include <map>

namespace cuclid {

/// A bit for each space that a pointer may be in, and one for being aliased.
/// A pointer with none is null.
using SpaceSet = uint8_t;
constexpr SpaceSet AliasedBit = 1;
constexpr SpaceSet only(ir::Space S) { return 1U << static_cast<unsigned>(S); }

/// The one space in \p Spaces: Tagged for several, and Global for none.
ir::Space spaceOf(SpaceSet Spaces);

/// Counts the slots of types.
class Slots {
public:
  explicit Slots(const ir::Module &M);

  unsigned count(const ir::Type *Ty) { return describe(Ty).Count; }
  /// Do any of its pointers belong to memory, having no slot of their own?
  bool usesMemory(const ir::Type *Ty) { return describe(Ty).UsesMemory; }
  /// Has the record \p Ty slots for its members?
  bool isTracked(const ir::Type *Ty) { return count(Ty) != 0; }
  /// The first slot of a tracked record's member.
  unsigned offset(const ir::Type *Ty, size_t Field);

private:
  struct Description {
    unsigned Count = 0;
    bool UsesMemory = false;
  };
  Description describe(const ir::Type *Ty);

  llvm::DenseMap<const ir::Type *, Description> Records;
  llvm::DenseSet<const ir::Type *> Open;
  llvm::DenseSet<const ir::Type *> Untracked;
};

using Shape = llvm::SmallVector<unsigned, 2>;

/// The graph of one function.
struct FunctionFlow {
  static constexpr unsigned Memory = 0;

  /// The spaces of every class of nodes, given those of the Interface. A kernel
  /// needs none given.
  std::vector<SpaceSet> solve(llvm::ArrayRef<SpaceSet> Given) const;

  /// Memory, then the slots of the parameters and of the result.
  Shape Interface;
  Shape Result;
  llvm::DenseMap<const ir::Var *, Shape> Variables;
  /// The shape of each expression that has slots.
  llvm::DenseMap<const ir::Expr *, Shape> Values;
  /// The nodes that stand for the callee's Interface at each call.
  llvm::DenseMap<const ir::Expr *, Shape> Calls;
  /// Does it matter to this function what memory holds?
  bool UsesMemory = false;

  llvm::IntEqClasses Merged;
  /// Both by class of merged nodes.
  std::vector<SpaceSet> Seeds;
  std::vector<llvm::SmallVector<unsigned, 2>> FlowsTo;
};

class SpaceFlow {
public:
  /// Needs the functions listed callees first.
  explicit SpaceFlow(const ir::Module &M);

  const FunctionFlow &of(const ir::Function *F) const { return Flows.at(F); }

  Slots Layout;

private:
  std::map<const ir::Function *, FunctionFlow> Flows;
};

} // namespace cuclid

#endif

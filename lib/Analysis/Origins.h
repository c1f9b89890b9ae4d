// What each value of a kernel may be made from: which parameters, and what
// else. It follows variables and calls, in any order, and ignores control flow.
#ifndef CUCLID_ANALYSIS_ORIGINS_H
#define CUCLID_ANALYSIS_ORIGINS_H

#include "Analysis/Locals.h"

namespace cuclid {

class Origins {
public:
  /// A bit for each of the kernel's parameters, then these.
  using Set = uint64_t;
  static constexpr unsigned MostParams = 60;
  static constexpr Set Thread = Set(1) << MostParams, Block = Thread << 1,
                       Memory = Block << 1, ManagedVariables = Memory << 1;

  enum Traced : uint8_t {
    Addresses, ///< Pointers alone.
    Distances, ///< Those, and integers of 64 bits that nothing has cut short.
    Values,    ///< All.
    Homes,     ///< Pointers to the parameters themselves.
  };

  /// \p Reached ends with the kernel. Unless Homes are traced, it must have
  /// plain pointers.
  Origins(llvm::ArrayRef<ir::Function *> Reached, Traced What);

  Set ofValue(const ir::Expr *E) const;
  /// Of the address of \p E.
  Set ofPlace(const ir::Expr *E) const;
  /// Of all that is put where pointers can reach, and may be read as any type.
  Set inMemory() const { return Known.lookup(this); }

private:
  bool isOutside(const ir::Expr *Place) const;
  bool traces(const ir::Type *Ty) const;
  const void *keyOf(const ir::Var *V) const;
  void add(const void *Key, Set More);
  void visit(const ir::Function *F);

  const Traced What;
  llvm::DenseMap<const void *, Set> Known;
  llvm::DenseMap<const ir::Var *, Set> HomeOf;
  VarSet Addressed;
  bool Changed = false;
};

/// May \p Kernel store to this parameter, by name or through any pointer?
bool mayStoreTo(ir::Function *Kernel, const ir::Var *Param);

} // namespace cuclid

#endif

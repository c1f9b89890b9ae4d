// Writes the vector code for expressions and stores. A linear value is the
// scalar of its first lane. Any other is a vector, of addresses if it is a
// pointer; but a bool is a mask, with a bit for each lane.
#ifndef CUCLID_TRANSFORM_GANGS_WRITER_H
#define CUCLID_TRANSFORM_GANGS_WRITER_H

#include "IR/Builder.h"
#include "Transform/Gangs/Forms.h"

namespace cuclid {

/// The field of a cuclid_gang that follows its threadIdx.
constexpr unsigned GangNumber = 3;

class VectorWriter {
public:
  VectorWriter(ir::Module &M, const GangCode &Code, Shapes &Known)
      : B(M), Code(Code), Known(Known) {}

  // Values.cpp
  /// A linear value, in the first lane.
  ir::Expr *scalar(ir::Expr *E);
  /// Any value, as a vector or a mask. Idle lanes get anything.
  ir::Expr *lanes(ir::Expr *E);
  const ir::Type *vectorOf(const ir::Type *Ty);

  // Variables.cpp
  void declare(const ir::Var *V, ir::Expr *Value);
  /// Gives \p V a home for each gang, which \p Out declares.
  void keepForEachGang(const ir::Var *V, ir::Block &Out);
  /// Copies such a variable from its home, as a stretch starts; or back.
  void fetch(const ir::Var *V);
  void putBack(const ir::Var *V);

  // Accesses.cpp
  /// An assignment or a call.
  void perform(ir::Expr *E);

  // Neighbours.cpp
  /// Makes the loads or stores of the \p Next statements now, if they go well
  /// together.
  void moveAhead(llvm::ArrayRef<ir::Stmt *> Next);

  ir::Builder B;
  /// Takes the statements that must run before the expression in hand.
  ir::Block *Out = nullptr;
  /// The lanes that are on. Code that is not harmless runs only if any is.
  ir::Var *Mask = nullptr;
  /// The smallest element whose index was taken not to wrap, or 0.
  uint64_t UnwrappedBytes = 0;

private:
  // Values.cpp
  ir::Expr *scalarBuiltin(ir::Expr *E);
  ir::Expr *scalarIndex(ir::Expr *Index, const ir::Type *Pointer);
  ir::Expr *spread(ir::Expr *First, const ir::Type *Ty, int64_t Stride);
  ir::Expr *cast(ir::Expr *Value, const ir::Type *From, const ir::Type *To);
  ir::Expr *binary(ir::Expr *E);
  ir::Expr *call(ir::Expr *E, const VectorForm &Form);
  ir::Expr *select(const ir::Type *Ty, ir::Expr *Lanes, ir::Expr *Then,
                   ir::Expr *Else);
  /// One of the macros of gangs.cl that take the vector type \p Ty first.
  ir::Expr *typed(llvm::StringRef Macro, const ir::Type *Ty,
                  llvm::ArrayRef<ir::Expr *> Args);
  ir::Expr *asNumber(ir::Expr *Pointer);
  ir::Expr *all(ir::Expr *Scalar);
  ir::Expr *converted(ir::Expr *Vector, const ir::Type *Element);
  ir::Expr *reinterpreted(ir::Expr *Vector, const ir::Type *Element);
  ir::Expr *bitsOf(ir::Expr *Comparison);
  ir::Expr *mask() { return B.ref(Mask); }

  // Variables.cpp
  const ir::Type *storageOf(const ir::Var *V);
  ir::Var *homeOf(const ir::Var *V);
  ir::Expr *flatIndex(ir::Expr *Place);
  /// For a variable, or an element of one with a uniform index.
  ir::Expr *registerPlace(ir::Expr *Place);
  ir::Expr *elementAddresses(ir::Expr *Place);
  ir::Expr *readRegister(ir::Expr *Place);
  void writeRegister(ir::Expr *Store);

  // Accesses.cpp
  ir::Expr *addresses(ir::Expr *Place);
  ir::Expr *moved(ir::Expr *Addresses, ir::Expr *Index, int64_t Size);
  ir::Expr *move(ir::Expr *Place, ir::Expr *Bits);
  ir::Expr *moveScattered(const ir::Type *Ty, ir::Expr *Addresses,
                          ir::Expr *Bits);
  ir::Expr *toCells(ir::Expr *Value, const ir::Type *Ty);
  ir::Expr *fromCells(ir::Expr *Bits, const ir::Type *Ty);
  ir::Expr *load(ir::Expr *Place);
  ir::Expr *laneByLane(ir::Expr *E);
  ir::Expr *operationInLane(ir::Expr *E, ir::Var *Lane);
  ir::Expr *valueInLane(ir::Expr *E, ir::Var *Lane);
  ir::Expr *element(ir::Var *Vector, ir::Expr *Lane);

  const GangCode &Code;
  Shapes &Known;
  llvm::DenseMap<const ir::Var *, ir::Var *> Homes, ByGang;
  llvm::DenseMap<const ir::Expr *, ir::Expr *> Moved;
};

} // namespace cuclid

#endif

// Whether the mask of a warp operation can name a lane that went another way.
// There are four reasons why it cannot, after the ways that masks are made:
//
//   if (a[i]) shfl(__activemask())                // taken after the parting
//   m = ballot(FULL, i < n); if (i < n) shfl(m)   // a vote on the condition
//   while (any(m, busy)) shfl(m)                  // the condition comes from
//   it if (a[t / 8]) shfl(0xff << (t & 24))          // a tile that stays
//   together
//
// Two things are taken on trust: that a variable holds what the text last
// stored in it, and that a mask which is the same across each tile, and differs
// between them, names its own. Every site must be a statement of the kernel.
#ifndef CUCLID_ANALYSIS_MASKS_H
#define CUCLID_ANALYSIS_MASKS_H

#include "Analysis/Uniformity.h"

namespace cuclid {

/// The mask of \p S, or null if it is not a warp operation that has one.
const ir::Expr *maskOf(const ir::Stmt *S);
/// Does a lane stay at \p S until all of its warp is there?
bool stopsWholeWarp(const ir::Stmt *S);

class Masks {
public:
  Masks(ir::Function &Kernel, const Escapes &Escaping);

  /// Are they the same operation, with masks that may be equal?
  bool mayPair(const ir::Stmt *Site, const ir::Stmt *Other) const;
  /// Is it plain, from how its mask was voted, that the lanes which \p Site
  /// names go one way at \p Parting, which is a branch, loop or jump?
  bool isVotedFor(const ir::Stmt *Site, const ir::Stmt *Parting);
  /// If they compute the same way there, what `blockDim.x` must be a multiple
  /// of for that to hold; otherwise 0.
  unsigned agreeAt(const ir::Stmt *Site, const ir::Stmt *Parting);

private:
  struct Place {
    size_t Position;
    const ir::Stmt *Parent;
  };
  struct Store {
    size_t Position;
    const ir::Expr *Value;
  };

  void number(const ir::Block &Body, const ir::Stmt *Parent);
  size_t positionOf(const ir::Stmt *S) const { return Places.at(S).Position; }
  bool encloses(const ir::Stmt *Outer, const ir::Stmt *S) const;
  const Store *lastStore(const ir::Var *V, size_t Before) const;
  const ir::Expr *original(const ir::Expr *E) const;
  bool areAlike(const ir::Expr *A, const ir::Expr *B) const;
  const ir::Expr *positiveTest(const ir::Expr *E, size_t At) const;

  size_t takenAt(const ir::Expr *Mask);
  bool isTakenAfter(const ir::Stmt *Site, const ir::Stmt *Parting);
  bool isVoteOn(const ir::Expr *Mask, size_t At, const ir::Stmt *Branch) const;
  unsigned tileOf(const ir::Stmt *Site);
  Uniformity &valuesFor(const Grouping &Lanes);

  ir::Function &Kernel;
  const Escapes &Escaping;
  /// Statements are numbered from 1, in the order of the text.
  llvm::DenseMap<const ir::Stmt *, Place> Places;
  llvm::DenseMap<const ir::Expr *, size_t> Votes;
  llvm::DenseMap<const ir::Var *, llvm::SmallVector<Store, 1>> Stores;
  llvm::DenseMap<const ir::Var *, size_t> Taken;
  std::map<Grouping, Uniformity> Values;
};

} // namespace cuclid

#endif

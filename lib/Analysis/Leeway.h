// What the runtime may tell the driver about a launch of a kernel, without
// changing a bit of its results.
//
// Constants and `restrict` change the code around a product, and with it
// whether the driver fuses that product into a sum:
//
//   float kept = keep * in[i];
//   if (n > 0) kept += in[i - 1];   // fused only once n is known
//
// A compiler also folds `exp(2.0f)` to other bits than the device computes. So
// a kernel is specialised only where it leaves the driver no such choice.
#ifndef CUCLID_ANALYSIS_LEEWAY_H
#define CUCLID_ANALYSIS_LEEWAY_H

#include "IR/Module.h"

namespace cuclid {

/// How firmly the text of a kernel fixes its floating-point results.
struct Roundings {
  bool HasArithmetic = false;
  /// It calls a function that is not correctly rounded, or has inline PTX.
  bool IsInexact = false;
  /// Both factors of a fused product may become constants, which a compiler
  /// then multiplies first.
  bool MayFold = false;
  /// A product or quotient may meet a sum outside its own expression. NVIDIA
  /// would fuse the two; CPU drivers never do.
  bool HasLooseProducts = false;
  /// One of those leaves its function or enters a record, where the fusions
  /// pass cannot follow it.
  bool LosesProducts = false;
};

/// Needs recursion removed and address spaces resolved, as do the next three.
Roundings roundingsOf(ir::Function *Kernel);

/// Does each of its pointers come from one parameter or variable, and end with
/// the thread? It then loads none, stores none and makes none from an integer.
bool hasPlainPointers(ir::Function *Kernel);
/// Has it a sync point, fence, atomic or volatile access?
bool ordersAccesses(ir::Function *Kernel);
/// Has it a bare `#pragma unroll` on a loop whose header names what may vary?
bool unrollsOpenly(ir::Function *Kernel);

/// Is it made of literals and named constants alone?
bool isConstant(const ir::Expr *E);
/// The multiplication of floats that \p E is or negates, if it is not constant.
ir::Expr *productIn(ir::Expr *E);
/// An addition or subtraction of floats, which may assign.
bool isSum(const ir::Expr *E);
/// Is \p E a `+=`, `-=` or `/=` of a float whose place has effects?
bool updatesThroughEffects(const ir::Expr *E);
/// A division of floats, if it is not constant.
bool isQuotient(const ir::Expr *E);

} // namespace cuclid

#endif

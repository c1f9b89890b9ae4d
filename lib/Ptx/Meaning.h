// Says in CUDA what the lines of one inline PTX statement do.
#ifndef CUCLID_PTX_MEANING_H
#define CUCLID_PTX_MEANING_H

#include "Ptx/Syntax.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cuclid::ptx {

/// A C++ expression that can be an operand without brackets.
struct Value {
  std::string Text;
  Type Ty;

  /// The same bits as a \p To; integers are extended or cut to fit.
  std::string as(Type To) const;
};

struct Meaning {
  /// Statements that need a block of their own.
  std::string Code;
  /// The first thing that has no translation; if there is one, `Code` is void.
  std::string Lacking;
  /// Would NVIDIA's GPUs give the right result for the text as it stands?
  bool CanKeep = true;
  /// Does it share no block or register with another statement?
  bool StandsAlone = true;
  bool UsesCarry = false;
  /// The registers that the text uses but does not declare.
  llvm::StringSet<> Borrowed;
  /// The registers that it declares, and whose block it leaves open.
  llvm::StringSet<> Lent;
};

/// \p Operands has the variables for "%0" and so on. Registers that are named
/// in \p Lasting belong to the thread, and outlive the statement.
Meaning meaningOf(llvm::ArrayRef<Line> Lines,
                  const llvm::StringMap<Value> &Operands,
                  const llvm::StringSet<> &Lasting);

} // namespace cuclid::ptx

#endif

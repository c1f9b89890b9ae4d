#ifndef CUCLID_PRINT_NAMES_H
#define CUCLID_PRINT_NAMES_H

#include "Print/Contents.h"

namespace cuclid {

/// The one owner of every name in a text. Each thing keeps the name it asks for
/// unless OpenCL or something else in scope has it.
///   float local = ...;    =>   float local_ = ...;
///   sum<int>, sum<float>  =>   sum_int, sum_float
class Names {
public:
  Names(const ir::Module &M, const Contents &Defined);

  /// A function, variable, record, field, alias or constant; or a type, for the
  /// name of its `may_alias` twin. Empty for what the text does not define.
  llvm::StringRef of(const void *Node) const;
  /// Labels have a namespace of their own, and are unique already.
  static std::string label(llvm::StringRef Wish);

private:
  llvm::DenseMap<const void *, std::string> Given;
};

} // namespace cuclid

#endif

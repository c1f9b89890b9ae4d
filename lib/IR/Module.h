#ifndef CUCLID_IR_MODULE_H
#define CUCLID_IR_MODULE_H

#include "IR/Code.h"
#include "llvm/ADT/DenseMap.h"
#include <memory>

namespace cuclid::ir {

/// The device code of a file. It owns its nodes, which live as long as it does.
/// Records, constants and aliases are found through the code that uses them.
class Module {
public:
  Module();

  /// A copy whose functions can change on their own. Types, records and
  /// variables of the module stay shared: replace them, never edit them.
  Module fork() const;

  std::vector<Function *> Functions;
  std::vector<Var *> Variables;
  /// The comment that opens the source file.
  std::string Comment;
  /// Until the address-spaces pass sets this, every pointer's is Unknown.
  bool SpacesResolved = false;

  /// Moves \p Node into the module, without listing it anywhere.
  template <class T> T *make(T Node);

  const Type *type(const Type &Shape);
  const Type *voidType() { return type({}); }
  const Type *boolType() { return type({.Kind = TypeKind::Bool}); }
  const Type *intType(unsigned Bits = 32, bool Signed = true) {
    return type({.Kind = TypeKind::Int, .Bits = Bits, .Signed = Signed});
  }
  const Type *uintType(unsigned Bits = 32) { return intType(Bits, false); }
  const Type *floatType(unsigned Bits = 32) {
    return type({.Kind = TypeKind::Float, .Bits = Bits});
  }
  const Type *pointerTo(const Type *Target, Access Via = {}) {
    return type({.Kind = TypeKind::Pointer, .Element = Target, .Via = Via});
  }
  const Type *arrayOf(const Type *Element, uint64_t Count) {
    return type({.Kind = TypeKind::Array, .Element = Element, .Count = Count});
  }
  const Type *recordType(Record *R) {
    return type({.Kind = TypeKind::Record, .Rec = R});
  }
  /// The opaque type that our helpers define under \p Name.
  const Type *helperType(llvm::StringRef Name, uint64_t Size = 0,
                         uint64_t Align = 8);

  const Builtin *builtin(llvm::StringRef Name, unsigned Traits = 0);

  /// The records made so far under \p LinkName.
  std::vector<Record *> &linkedRecords(llvm::StringRef LinkName);

  /// The module's one Storage::Log or Storage::Heap variable.
  Var *runtimeVariable(Storage Kind);

private:
  struct Arena;
  std::shared_ptr<Arena> Nodes;
};

} // namespace cuclid::ir

#endif

// Writes each inline PTX statement as a function in ordinary CUDA.
//
//   asm("popc.b32 %0, %1;"        static u32 popc_b32(u32 r1) {
//       : "=r"(n) : "r"(x));  =>    u32 r0 = 0;
//                                   if (on_nvidia())
//                                     asm("popc.b32 %0, %1;" : "=r"(r0) : ...);
//                                   else
//                                     r0 = __popc(r1);
//                                   return r0;
//                                 }
//
// So the rest of the translator, and the reference of `cuclid verify`, need to
// know nothing of PTX. The text uses no macro.
#ifndef CUCLID_PTX_FUNCTIONS_H
#define CUCLID_PTX_FUNCTIONS_H

#include "Ptx/Syntax.h"

namespace cuclid::ptx {

/// An operand of the `asm` statement.
struct Binding {
  bool isOutput() const { return Constraint.find_first_of("=+") == 0; }
  bool isInput() const { return !Constraint.starts_with("="); }

  std::string Constraint;
  /// For `%[name]`.
  std::string Name;
  /// That of the C++ expression; none if no register can hold it.
  std::optional<Type> Ty;
  /// An immediate is no parameter of the function.
  std::optional<int64_t> Immediate;
};

struct Statement {
  std::string Text;
  std::vector<Binding> Operands;
  bool IsVolatile = false;
  bool ClobbersMemory = false;
  /// The first operand is the function's result, and its parameter, if it has
  /// one, is a value. Any other output is a reference.
  bool ReturnsOutput = false;
};

struct Functions {
  /// Opens the namespace of cuclid/ptx.h, and in it an unnamed one with a class
  /// whose members are the functions.
  std::string Source;
  /// The function for each statement.
  std::vector<std::string> Names;
};

/// Takes all of a file's statements at once, since they may share registers.
Functions writeFunctions(llvm::ArrayRef<Statement> Statements);

} // namespace cuclid::ptx

#endif

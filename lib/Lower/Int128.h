// OpenCL has no 128-bit integers, so each is a struct, and each operator and
// conversion a call into cuclid/device/int128.h.
//
//   (unsigned __int128)a * b   =>   int128_multiply(int128_from_unsigned(a),
//   ...
#ifndef CUCLID_LOWER_INT128_H
#define CUCLID_LOWER_INT128_H

#include "Lower/UnitLowering.h"

namespace cuclid {

bool isInt128(clang::QualType Ty, const clang::ASTContext &AST);

class Int128Lowering {
public:
  explicit Int128Lowering(UnitLowering &Unit);

  const ir::Type *type() { return Unit.type(Struct); }
  ir::Expr *constant(const llvm::APInt &Value);
  /// At least one of the two types has 128 bits.
  ir::Expr *convert(ir::Expr *Value, clang::QualType From, clang::QualType To);
  /// \p Left is of the type \p Ty, and so is any \p Right but a shift's count.
  ir::Expr *operate(ir::Op Operator, clang::QualType Ty, ir::Expr *Left,
                    ir::Expr *Right = nullptr);

private:
  ir::Expr *call(const llvm::Twine &Name, llvm::ArrayRef<clang::QualType> Types,
                 llvm::ArrayRef<ir::Expr *> Args);

  UnitLowering &Unit;
  clang::ASTContext &AST;
  ir::Builder &B;
  clang::QualType Struct;
};

} // namespace cuclid

#endif

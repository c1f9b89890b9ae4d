#ifndef CUCLID_IR_BUILDER_H
#define CUCLID_IR_BUILDER_H

#include "IR/Module.h"

namespace cuclid::ir {

/// Makes well-typed nodes. It adds C's implicit conversions, and drops what a
/// person would not write: `*&x`, `!!b`, `true && b`.
class Builder {
public:
  explicit Builder(Module &M) : M(M) {}

  Module &M;
  /// Given to each new node.
  Loc Where;

  /// A generated variable; declare it with decl().
  Var *variable(llvm::StringRef Name, const Type *Ty,
                Storage Kind = Storage::Auto);
  /// An empty function, listed in the module.
  Function *function(llvm::StringRef Name, const Type *Result,
                     std::vector<Var *> Params = {});

  /// A number of any arithmetic type, or a null pointer.
  Expr *number(const Type *Ty, int64_t Value);
  Expr *number(int64_t Value) { return number(M.intType(), Value); }
  Expr *real(const Type *Ty, double Value);
  Expr *boolean(bool Value) { return number(M.boolType(), Value); }
  /// The zero of any type.
  Expr *zero(const Type *Ty);
  Expr *string(llvm::StringRef Text);
  Expr *ref(Var *V);
  Expr *ref(const Constant *C);
  Expr *geometry(Geometry Which, unsigned Axis);

  Expr *unary(Op Operator, Expr *A);
  Expr *negate(Expr *Condition);
  Expr *binary(Op Operator, Expr *A, Expr *B);
  Expr *assign(Expr *Place, Expr *Value, Op Operator = Op::None);
  Expr *conditional(Expr *Condition, Expr *Then, Expr *Else);
  /// A conversion that is written out.
  Expr *cast(Expr *A, const Type *To);
  /// A conversion that is written out only if C needs that.
  Expr *convert(Expr *A, const Type *To);
  Expr *call(Function *Callee, llvm::ArrayRef<Expr *> Args);
  /// Arguments are passed as they are.
  Expr *builtin(const Builtin *Primitive, const Type *Result,
                llvm::ArrayRef<Expr *> Args);
  /// The shift or division \p E, which may assign, as a call of the helper that
  /// is named by \p Prefix and its left operand's type.
  Expr *byHelper(Expr *E, llvm::StringRef Prefix, const Type *Left,
                 const Type *Right);
  Expr *builtin(llvm::StringRef Name, const Type *Result,
                llvm::ArrayRef<Expr *> Args, unsigned Traits = 0) {
    return builtin(M.builtin(Name, Traits), Result, Args);
  }
  Expr *member(Expr *Object, unsigned FieldIndex);
  Expr *index(Expr *Base, Expr *Position);
  Expr *deref(Expr *Pointer);
  Expr *addressOf(Expr *Place);
  Expr *decay(Expr *Array);
  Expr *init(const Type *Ty, llvm::ArrayRef<Expr *> Parts,
             unsigned UnionField = 0);

  Stmt *stmt(StmtKind Kind, Expr *Value = nullptr, Block Body = {});
  Stmt *eval(Expr *E) { return stmt(StmtKind::Expr, E); }
  Stmt *store(Expr *Place, Expr *Value) { return eval(assign(Place, Value)); }
  Stmt *decl(Var *V, Expr *Value = nullptr);
  Stmt *ifThen(Expr *Condition, Block Then, Block Else = {});
  /// for (Counter = 0; Counter < Count; Counter++) Body
  Stmt *countTo(Var *Counter, Expr *Count, Block Body);
  Stmt *returning(Expr *Value = nullptr) {
    return stmt(StmtKind::Return, Value);
  }
  /// A Goto, Label or Comment.
  Stmt *text(StmtKind Kind, llvm::StringRef Text);

  /// Fails the launch with "FILE:LINE: Message". The thread carries on.
  Expr *trap(llvm::StringRef Message);

  /// \p Result, which may be null, once \p Setup has run. For the lowering
  /// only.
  Expr *after(Block Setup, Expr *Result);
  /// \p E again, now that an operand has been replaced: its type and the
  /// simplifications above may have changed.
  Expr *refresh(Expr *E);

  /// Evaluates \p Value into a new variable at the end of \p Out, and names it.
  Expr *spill(Expr *Value, Block &Out, llvm::StringRef Name = "tmp");
  /// Spills those pointers and indices in \p Place that \p MustSpill accepts.
  Expr *pin(Expr *Place, Block &Out,
            llvm::function_ref<bool(const Expr *)> MustSpill);

  /// Assigns \p Value to \p Place at the end of \p Out, even if it is an array.
  void copy(Expr *Place, Expr *Value, Block &Out);

  /// Makes \p Loop run \p BeforeTest ahead of each test of its condition, and
  /// \p Step after each round, also one that ends in `continue`.
  void extendLoop(Stmt *Loop, Block BeforeTest, Block Step);

  /// C's integer promotions and usual arithmetic conversions.
  const Type *promoted(const Type *Ty);
  const Type *common(const Type *A, const Type *B);

  Expr *node(ExprKind Kind, const Type *Ty,
             llvm::ArrayRef<Expr *> Operands = {});
};

} // namespace cuclid::ir

#endif

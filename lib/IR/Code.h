// Functions, statements and expressions: C as the author shaped it, with every
// conversion explicit. Nodes belong to the module. Statements and expressions
// form trees: use ir::clone to put one in a second place.
#ifndef CUCLID_IR_CODE_H
#define CUCLID_IR_CODE_H

#include "IR/Type.h"
#include "cuclid/module.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace cuclid::ir {

struct Expr;
struct Function;
struct Stmt;
using Block = std::vector<Stmt *>;

enum class Storage : uint8_t {
  Auto,
  Parameter,
  // The rest belong to the module, and any function may name them, until the
  // hoist-variables pass leaves only Table there.
  Shared,
  DynamicShared,
  Device,   ///< `__device__`, or a static local.
  Constant, ///< `__constant__`: only the host writes it.
  Managed,
  Table, ///< Never changes, and lives in the OpenCL text.
  Log,
  Heap,
};

struct Var {
  /// A wish: names need be neither unique nor legal until they are printed.
  std::string Name;
  const Type *Ty = nullptr;
  Storage Kind = Storage::Auto;
  bool Const = false; ///< Never assigned after its declaration.
  bool Volatile = false;
  bool Restrict = false;
  bool IsReference =
      false;            ///< A pointer that stands for a reference or `this`.
  bool Aliased = false; ///< Shares its storage with a variable of another type.
  /// Made by the translator, so it yields its name to the author's variables.
  bool Generated = false;
  /// One copy serves all the threads that one work-item runs.
  bool Uniform = false;
  uint64_t Align = 0; ///< If stricter than the type's.
  const Alias *Spelling = nullptr;
  /// The array's dimensions as the author wrote them; may be empty.
  std::vector<Expr *> Extents;
  Loc Where;
  /// Literals and addresses only. A variable of the module starts with this, or
  /// with zeros; a local has one if it is a compile-time constant.
  Expr *Init = nullptr;

  // Variables of the module.
  std::string LinkName;
  bool IsExtern = false; ///< Defined by another file.
  bool IsUnique = false; ///< No other file may define it too.
  std::string Comment;

  // Parameters of kernels, from the hoist-variables pass on.
  ArgKind Passed = ArgKind::Value;
  unsigned ArgIndex = 0;       ///< Value, Pointer, Indirect
  const Var *Origin = nullptr; ///< Variable

  bool isOfModule() const { return Kind > Storage::Parameter; }
  Space space() const;
};

/// A macro, enumerator or constexpr variable of the author's.
struct Constant {
  std::string Name;
  Expr *Value = nullptr;
  std::string Comment;
  Loc Where;
};

/// A function that OpenCL or our `.cl` helpers define. With no trait, its
/// result depends on its arguments alone.
struct Builtin {
  enum Trait : uint8_t {
    Effects = 1, ///< Reads or writes memory.
    Atomic = 2,  ///< Effects, on global or local memory, in step with others.
    Varies = 4,  ///< May differ between threads whose arguments agree.
    Sync = 8,    ///< A sync point: a barrier or a warp operation.
    Tagged = 16, ///< Takes its pointers tagged.
    /// An `asm` statement with the call's `Text`, volatile if its `Bits` are
    /// set. The name lists the constraints, and outputs are given by address.
    Assembly = 32,
    System = 64, ///< Atomic, and in step with the host too.
    Once = 128,  ///< Effects, which one call has for a whole gang.
  };

  /// `{}` stands for the address space of the first pointer argument. With no
  /// name, it gives its one argument's bits.
  std::string Name;
  unsigned Traits = 0;

  bool is(Trait T) const { return Traits & T; }
  auto operator<=>(const Builtin &) const = default;
};

enum class Op : uint8_t {
#define OP(Id, Spelling, Precedence) Id,
#include "IR/Ops.def"
#undef OP
};

llvm::StringRef spelling(Op Operator);
unsigned precedence(Op Operator);
inline bool isComparison(Op O) { return O >= Op::Eq && O <= Op::Ge; }
inline bool isLogical(Op O) {
  return O == Op::LogicalOr || O == Op::LogicalAnd;
}
inline bool isShift(Op O) { return O == Op::Shl || O == Op::Shr; }

enum class Geometry : uint8_t { ThreadIdx, BlockIdx, BlockDim, GridDim };

enum class ExprKind : uint8_t {
  Literal,     ///< `Bits`, spelt `Text` if there is one. A pointer is null.
  String,      ///< `Text`, an array of char. A place.
  Constant,    ///< `Named`
  Var,         ///< `Variable`. A place.
  Geometry,    ///< `geometry()` along `axis()`, a uint.
  Unary,       ///< `Operator` A. Increments and decrements need a place.
  Binary,      ///< A `Operator` B
  Assign,      ///< A = B, or with an `Operator`, A += B and so on.
  Conditional, ///< A ? B : C
  Cast,        ///< A as `Ty`; `Implicit` if C does it unasked.
  Call,        ///< `Callee`(operands)
  Builtin,     ///< `Primitive`(operands)
  Indirect,    ///< Calls the function of id A among those with selector `Text`.
  Member,      ///< Field number `Bits` of A. A place if A is.
  Index,       ///< A[B], where A is an array or a pointer. A place.
  Deref,       ///< *A. A place.
  AddressOf,   ///< &A
  Decay,       ///< The address of the first element of the array A.
  Init,        ///< A record or array: the operands, then zeros. A union's one
               ///< operand is for field number `Bits`.
  Statements,  ///< Runs the block `Inner`. Never leaves the lowering.
};

/// A place is read by using it as an operand. Operands are evaluated left to
/// right, but an assignment's right to left. Wherever C++ fixes the order, it
/// matters and C leaves it open, the lowering has split the expression.
struct Expr {
  ExprKind Kind = ExprKind::Literal;
  Op Operator = Op::None;
  bool Implicit = false;
  bool Parens = false; ///< The author bracketed it.
  /// A pointer Cast that puns nothing: the object has the type it is cast to.
  bool Exact = false;
  /// A Call of an assignment operator, whose last operand comes first.
  bool Reversed = false;
  const Type *Ty = nullptr;
  llvm::SmallVector<Expr *, 2> Operands;
  /// An integer, sign-extended if signed; or a double's bits, for any float.
  uint64_t Bits = 0;
  std::string Text;
  Var *Variable = nullptr;
  Function *Callee = nullptr;
  const Constant *Named = nullptr;
  const Builtin *Primitive = nullptr;
  const Type *Measured = nullptr; ///< A Literal is spelt as its `sizeof`.
  Stmt *Inner = nullptr;
  Loc Where; ///< Set on calls of every kind; may be missing elsewhere.

  bool is(ExprKind K) const { return Kind == K; }
  Expr *operand(unsigned I = 0) const { return Operands[I]; }
  Geometry geometry() const { return static_cast<Geometry>(Bits / 3); }
  unsigned axis() const { return Bits % 3; }
  const Field &field() const { return operand()->Ty->Rec->Fields[Bits]; }
  /// The type that operand \p I of an Init must have.
  const Type *partType(size_t I) const {
    return Ty->isArray() ? Ty->Element : Ty->Rec->Fields[Bits + I].Ty;
  }
  bool isPlace() const;
  /// An assignment, increment or decrement, of the place `operand()`.
  bool isStore() const;
  bool isRightToLeft() const { return is(ExprKind::Assign) || Reversed; }
  bool isSyncPoint() const { return Primitive && Primitive->is(Builtin::Sync); }
};

enum class StmtKind : uint8_t {
  Expr,    ///< `Value`;
  Decl,    ///< `Variable` = `Value`; the value is optional.
  Block,   ///< { `Body` }
  If,      ///< if (`Value`) `Body` else `Else`
  While,   ///< while (`Value`) `Body`
  DoWhile, ///< do `Body` while (`Value`)
  For,     ///< for (`Init`; `Value`; `Step`) `Body`; each part is optional.
  Switch,  ///< switch (`Value`) `Body`
  Case,    ///< case `Value`:, or default: without one. Only marks a position.
  Break,
  Continue,
  Return,  ///< return `Value`; the value is optional.
  Goto,    ///< goto `Text`;
  Label,   ///< `Text`: which is unique in its function. Only marks a position.
  Comment, ///< `Text`, with its `//` or `/* */`.
};

struct Stmt {
  StmtKind Kind = StmtKind::Expr;
  Expr *Value = nullptr;
  Expr *Step = nullptr;
  Var *Variable = nullptr;
  Block Init;
  Block Body;
  Block Else;
  /// For loops, a pragma such as "unroll 4".
  std::string Text;
  Loc Where;

  // The author's layout.
  std::string Trailing; ///< A comment at the end of its first line.
  bool BlankBefore = false;
  bool Braces = false; ///< Even around a single statement.
  bool Joined = false; ///< A Decl that goes on from the one before: `int a, b`.

  bool is(StmtKind K) const { return Kind == K; }
  bool isLoop() const {
    return is(StmtKind::While) || is(StmtKind::DoWhile) || is(StmtKind::For);
  }
};

/// Something that cannot be translated: an error, if a kernel reaches it.
struct Problem {
  Loc Where;
  std::string What;
  std::string Hint;
};

/// How an ExprKind::Indirect call finds a function.
struct Route {
  std::string Selector;
  const Constant *Id = nullptr;
};

enum class Inlining : uint8_t { Default, Always, Never };

struct Function {
  std::string Name;
  /// Added to the name if that alone is taken: "float" for `sum<float>`.
  std::string Suffix;
  /// As the author would write it, for messages.
  std::string SourceName;
  std::string LinkName;
  const Type *Result = nullptr;
  const Alias *ResultSpelling = nullptr;
  std::vector<Var *> Params;
  Block Body;
  bool IsKernel = false;
  bool IsLibrary = false; ///< From a system header, ours included.
  bool IsExtern = false;  ///< Has no body here.
  bool IsUnique = false;  ///< No other file may define it too.
  Inlining Inline = Inlining::Default;
  unsigned MaxThreads = 0;  ///< From `__launch_bounds__`.
  unsigned RowMultiple = 1; ///< As Kernel's; from the resumable pass on.
  /// Fuses a product into a sum only where it says so. Set on a kernel, it asks
  /// the fusions pass to make that true.
  bool SpellsFusions = false;
  /// The copy of a kernel that runs its threads in vectors.
  bool InGangs = false;
  /// If InGangs: what it needs of a launch, as a constant of OpenCL C.
  std::string Needs;
  /// If InGangs, and work-items can share a block: the last parameter. It is a
  /// power of two, their number, plus the number of this one.
  Var *Share = nullptr;
  std::vector<Route> Routes;
  std::vector<Problem> Problems;
  Loc Where;
  std::string Comment;
};

} // namespace cuclid::ir

#endif

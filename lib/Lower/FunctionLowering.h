// Lowers the body of one function.
//
// Every C++ expression becomes one IR expression. What C can only say as
// statements (constructing a temporary, say) stands inside it as
// ExprKind::Statements, so nothing here worries about order or about which
// operands are evaluated; Flatten.h moves the statements out afterwards.
#ifndef CUCLID_LOWER_FUNCTIONLOWERING_H
#define CUCLID_LOWER_FUNCTIONLOWERING_H

#include "Lower/UnitLowering.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/MapVector.h"

namespace cuclid {

class FunctionLowering {
public:
  FunctionLowering(UnitLowering &Unit, ir::Function &F)
      : Unit(Unit), AST(Unit.AST), M(Unit.M), B(Unit.B), F(F) {}

  void define(const clang::FunctionDecl *Source, Subobject Part);
  /// The value of a prvalue, or that which a glvalue holds.
  ir::Expr *value(const clang::Expr *E);

private:
  using Node = ir::Expr *;
  using Nodes = llvm::SmallVector<ir::Expr *>;

  /// An object to destroy when control leaves where it lives.
  struct Cleanup {
    Node Object;
    clang::QualType Ty;
    /// Of a temporary that is only sometimes constructed: whether it was.
    ir::Var *Flag = nullptr;
    /// Of a variable: where it is alive.
    clang::SourceRange Life;
    /// Of a base: which.
    Subobject Part;
  };

  /// The temporaries of a full-expression.
  struct Temporaries {
    /// Declarations that must outlive the operand that needs them.
    ir::Block Declarations;
    std::vector<Cleanup> Cleanups;
    bool InBranch = false;
  };

  // Functions.cpp
  void bindParameters(const clang::FunctionDecl *Source);
  void bindCaptures(const clang::CXXRecordDecl *Closure);
  void constructMembers(const clang::CXXConstructorDecl *Constructor);
  void destroyMembers(const clang::CXXRecordDecl *Class);
  Subobject constructedPart(const clang::CXXConstructorDecl *Constructor,
                            clang::CXXConstructionKind Kind) const;
  void invokeLambda(const clang::CXXMethodDecl *Invoker);
  Node templateParameter(const clang::SubstNonTypeTemplateParmExpr *E);

  // Statements.cpp
  void statement(const clang::Stmt *S, ir::Block &Out);
  void dispatch(const clang::Stmt *S, ir::Block &Out);
  /// Lowers \p S in a scope of its own, without its braces.
  ir::Block scope(const clang::Stmt *S, ir::Stmt *Owner = nullptr);
  void withHeader(const clang::Stmt *S,
                  llvm::ArrayRef<const clang::Stmt *> Header, ir::Block &Out,
                  llvm::function_ref<void(ir::Block &)> Lower);
  void ifStatement(const clang::IfStmt *S, ir::Block &Out);
  void switchStatement(const clang::SwitchStmt *S, ir::Block &Out);
  void label(const clang::Stmt *S, ir::Block &Out);
  void returnStatement(const clang::ReturnStmt *S, ir::Block &Out);
  void gotoStatement(const clang::GotoStmt *S, ir::Block &Out);
  void leaveTo(size_t Depth, ir::Block &Out, const ir::Expr *Spare = nullptr);
  /// Returns with no meaningful result, after the launch has failed.
  ir::Stmt *abandon();

  // Loops.cpp
  ir::Stmt *loop(ir::StmtKind Kind, const clang::Expr *Condition,
                 const clang::VarDecl *Declared, const clang::Expr *Step,
                 const clang::Stmt *Body, const clang::Stmt *First = nullptr);
  void forStatement(const clang::ForStmt *S, ir::Block &Out);
  void rangeFor(const clang::CXXForRangeStmt *S, ir::Block &Out);
  void attributed(const clang::AttributedStmt *S, ir::Block &Out);

  // Commentary.cpp
  void commentsBefore(clang::SourceLocation Where, ir::Block &Out);
  std::string commentBeside(clang::SourceLocation Where);
  void skipComments(clang::SourceRange Range);

  // Initializers.cpp
  void declare(const clang::VarDecl *V, ir::Block &Out);
  /// Can \p Init be lowered only into an object that exists already?
  bool needsObject(const clang::Expr *Init);
  /// \p Object is a place with no effects, and stays the caller's.
  void initialize(Node Object, const clang::Expr *Init, ir::Block &Out);
  void initializeParts(Node Object, const clang::Expr *List, ir::Block &Out);
  void initializeField(Node Object, const clang::FieldDecl *Field,
                       const clang::Expr *Init, ir::Block &Out);
  void construct(Node Object, const clang::CXXConstructExpr *E, ir::Block &Out);
  /// The value that initialises a \p Ty, which may be a reference.
  Node initialValue(clang::QualType Ty, const clang::Expr *Init);
  Node aggregate(const clang::Expr *List);
  /// Copies an object that others may share their tail padding with.
  void copyData(Node Object, Node Value, clang::QualType Ty, ir::Block &Out);
  void forEachElement(Node Array, Node First, Node End, ir::Block &Out,
                      llvm::function_ref<void(Node, ir::Block &)> Visit);

  // Lifetimes.cpp
  /// Lowers a full-expression: \p Lower adds statements or returns a value.
  Node complete(llvm::function_ref<Node(ir::Block &)> Lower);
  void complete(ir::Block &Out, llvm::function_ref<void(ir::Block &)> Lower);
  Node fullValue(const clang::Expr *E);
  Node inBranch(llvm::function_ref<Node()> Lower);
  /// The place of a new object that \p Init initialises.
  Node temporary(const clang::Expr *Init,
                 const clang::ValueDecl *Extender = nullptr);
  Node temporary(Node Value, llvm::StringRef Name = "tmp");
  void destroy(Node Object, clang::QualType Ty, ir::Block &Out,
               Subobject Part = {});
  void run(const Cleanup &C, ir::Block &Out);
  Node newExpression(const clang::CXXNewExpr *E);
  void initializeNew(Node Pointer, Node Count, const clang::CXXNewExpr *E,
                     ir::Block &Out);
  Node deleteExpression(const clang::CXXDeleteExpr *E);
  int64_t cookieBytes(clang::QualType Element, bool SizedDelete);

  // Expressions.cpp
  Node place(const clang::Expr *E);
  Node computePlace(const clang::Expr *E);
  Node compute(const clang::Expr *E);
  Node read(const clang::Expr *E);
  void discard(const clang::Expr *E, ir::Block &Out);
  /// The pointer that a reference to \p E is.
  Node bind(const clang::Expr *E);
  /// What \p Stored means, given that its declared type may be a reference.
  Node referent(Node Stored, clang::QualType Declared);
  Node declared(const clang::ValueDecl *D);
  Node objectOf(const clang::MemberExpr *E);
  Node conditional(const clang::AbstractConditionalOperator *E,
                   llvm::function_ref<Node(const clang::Expr *)> Arm);
  Node statementExpression(const clang::StmtExpr *E);
  Node unsupported(const clang::Stmt *S);
  Node placeAfter(ir::Block Setup, Node Place);
  /// Evaluates \p Value at the end of \p Setup, and gives what can stand for
  /// it.
  Node settle(Node Value, ir::Block &Setup, llvm::StringRef Name);
  Node stable(Node Place, ir::Block &Setup);
  Node copyOf(const ir::Expr *E) { return ir::clone(M, E); }
  const ir::Type *typeOf(const clang::Expr *E) {
    return Unit.type(E->getType());
  }

  // Literals.cpp
  Node literal(const clang::Expr *E);
  /// Gives \p Value the name of the macro that \p E was written as, if any.
  Node asMacro(const clang::Expr *E, Node Value);

  // Operators.cpp
  Node unary(const clang::UnaryOperator *E);
  Node binary(const clang::BinaryOperator *E);
  Node compare(const clang::BinaryOperator *E);
  /// An assignment, increment or decrement. With \p Target, leaves there the
  /// place that it changed.
  Node store(const clang::Expr *E, Node *Target, ir::Block &Setup);
  /// A compound assignment, increment or decrement, computed as `Working`.
  struct Update {
    const clang::Expr *Changed;
    clang::QualType Working;
    ir::Op Operator;
    Node Operand;
  };
  Node storeInt128(Update U, Node *Target, ir::Block &Setup);
  /// \p Ty is that of \p Left.
  Node operate(ir::Op Operator, clang::QualType Ty, Node Left, Node Right);
  /// An index or a shift's count, which needs no more than 64 bits.
  Node asCount(Node Value);
  Node storeBits(const clang::Expr *Target, ir::Op Operator, Node Operand,
                 ir::Block &Setup);
  Node convert(Node Value, const ir::Type *To, bool Explicit = false);
  Node cast(const clang::CastExpr *E);
  Node decay(const clang::Expr *Array);
  Node castClass(Node Object, const clang::CastExpr *E);
  Node castMemberPointer(const clang::CastExpr *E);

  // Calls.cpp
  /// A pinned result goes to \p Into. A reference is returned as a pointer.
  Node call(const clang::CallExpr *E, Node Into = nullptr);
  Node methodCall(const clang::CallExpr *E, const clang::CXXMethodDecl *Method,
                  Node Into);
  Node callThroughMember(const clang::CallExpr *E,
                         const clang::BinaryOperator *Callee, Node Into);
  Node trivialAssignment(Node Object, const clang::Expr *Source);
  void addArguments(Nodes &Args, Node Into,
                    llvm::ArrayRef<const clang::Expr *> Given);
  const ir::Type *resultOf(const clang::CallExpr *E);
  Node primitive(llvm::StringRef Row, Nodes Args, const ir::Type *Result);
  Node compilerBuiltin(const clang::CallExpr *E,
                       const clang::FunctionDecl *Callee);
  Node print(const clang::CallExpr *E);

  UnitLowering &Unit;
  clang::ASTContext &AST;
  ir::Module &M;
  ir::Builder &B;
  ir::Function &F;
  const clang::FunctionDecl *Defining = nullptr;

  /// The place that each name or opaque value stands for, copied at each use.
  llvm::DenseMap<const void *, Node> Places;
  /// `*this`, and where a pinned result goes.
  Node Self = nullptr;
  /// What a constructor or destructor works on.
  Subobject Dynamic;
  Node ResultObject = nullptr;
  Node ArrayIndex = nullptr;
  llvm::MapVector<const clang::Decl *, ir::Stmt *> TemplateParameters;

  std::vector<Cleanup> Cleanups;
  uint64_t Destructions = 0;
  clang::SourceLocation ScopeEnd;
  size_t BreakDepth = 0;
  size_t ContinueDepth = 0;
  Temporaries *Current = nullptr;
  /// The comments of the body that are still to be placed.
  llvm::ArrayRef<Comments::Item> Remarks;
  std::vector<std::pair<unsigned, unsigned>> Skipped;
};

/// Drops what only wraps \p E: brackets, default arguments, markers.
const clang::Expr *unwrap(const clang::Expr *E);

} // namespace cuclid

#endif

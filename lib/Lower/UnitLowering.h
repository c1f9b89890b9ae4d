// What the functions of one file share while they are lowered. Its parts are
// Types.cpp, BitFields.cpp, Values.cpp, Symbols.cpp, Virtuals.cpp and
// FunctionPointers.cpp.
#ifndef CUCLID_LOWER_UNITLOWERING_H
#define CUCLID_LOWER_UNITLOWERING_H

#include "IR/Builder.h"
#include "IR/Walk.h"
#include "Lower/Comments.h"
#include "Lower/Lower.h"
#include "Support/Limits.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Mangle.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"
#include <deque>
#include <set>

namespace cuclid {

/// Where the members of a class are in its record.
struct ClassLayout {
  const ir::Type *Ty = nullptr;
  /// Field numbers, by FieldDecl or base class. Absent for what takes no room,
  /// or is kept as bytes because other members lie inside it. A bit-field's is
  /// that of the array of bytes that holds it.
  llvm::DenseMap<const clang::Decl *, unsigned> Fields;
  /// Is the first field the id that stands for the vtable pointer?
  bool HasVTable = false;
  /// Is each base and member that takes room a field of its own?
  bool IsPlain = true;
};

/// An object of `Class`, at `Offset` in a complete object. Only for a class
/// with virtual bases does it matter which, since that decides where they are.
struct Subobject {
  static Subobject whole(const clang::CXXRecordDecl *Class) {
    return {Class, Class, 0};
  }

  /// One of its direct or virtual bases.
  Subobject base(const clang::CXXRecordDecl *Base, bool IsVirtual) const;
  /// Itself and all its bases, each once.
  std::vector<Subobject> parts() const;
  auto operator<=>(const Subobject &) const = default;

  const clang::CXXRecordDecl *Class = nullptr;
  const clang::CXXRecordDecl *Complete = nullptr;
  int64_t Offset = 0;
};

/// Does a value of this type have to stay where it was constructed? If so it is
/// passed and returned through a pointer.
bool isPinned(clang::QualType Ty);
bool isEmptyClass(clang::QualType Ty);
/// Can this constructor return its object? It cannot if `this` may escape.
bool constructsValue(const clang::CXXConstructorDecl *Constructor);
/// Does it leave the object as it finds it, as CUDA asks of a device
/// variable's?
bool isEmptyConstructor(const clang::CXXConstructorDecl *Constructor);

class UnitLowering {
public:
  UnitLowering(const ParsedUnit &Source, LoweredUnit &Result,
               Diagnostics &Diags);

  void run();

  clang::ASTContext &AST;
  ir::Module &M;
  ir::Builder B;
  Comments Notes;

  Loc locate(clang::SourceLocation Where) const;
  bool isFromLibrary(const clang::Decl *D) const;
  /// Notes, at the builder's location, that the current function or variable
  /// cannot be translated.
  void problem(const llvm::Twine &What, const llvm::Twine &Hint);
  /// If not, that is an error at the builder's location.
  bool allows(const Limit &Most, uint64_t Count);
  /// Runs \p Attempt, and says whether it met no problem. None is recorded.
  bool succeeds(llvm::function_ref<void()> Attempt);

  // Types.cpp
  /// A reference becomes a pointer, and a function or a pointer to one its id.
  const ir::Type *type(clang::QualType Ty);
  const ir::Type *pointerTo(clang::QualType Target);
  const ClassLayout &layout(const clang::CXXRecordDecl *Class);
  const ir::Alias *spelling(clang::QualType Ty);
  /// The place of a direct base, or of a member that is not a bit-field.
  ir::Expr *base(ir::Expr *Object, const clang::CXXRecordDecl *Class,
                 const clang::CXXRecordDecl *Base);
  ir::Expr *field(ir::Expr *Object, const clang::FieldDecl *Field);
  /// \p Pointer, moved by \p Bytes, as a \p To; \p Exact if that is its type.
  ir::Expr *offsetPointer(ir::Expr *Pointer, int64_t Bytes, const ir::Type *To,
                          bool Exact = false);

  // BitFields.cpp
  ir::Expr *readBits(ir::Expr *Object, const clang::FieldDecl *Field);
  /// Gives the value that the bit-field then has.
  ir::Expr *writeBits(ir::Expr *Object, const clang::FieldDecl *Field,
                      ir::Expr *Value);

  // Values.cpp
  ir::Expr *constant(const clang::APValue &Value, clang::QualType Ty);
  /// The value of \p E, if the compiler can work it out; otherwise null.
  ir::Expr *evaluate(const clang::Expr *E);
  /// The same, as the author wrote it if that is only constants and operators.
  ir::Expr *spelledConstant(const clang::Expr *E);
  /// A constant of the author's; \p Value is a tree of constants.
  ir::Expr *named(llvm::StringRef Name, ir::Expr *Value,
                  clang::SourceLocation Where);
  /// An enumerator or a constant scalar by name; null for anything else.
  ir::Expr *named(const clang::ValueDecl *D);
  static bool isConstantTree(const ir::Expr *E);

  // Symbols.cpp
  /// Declares \p F at once, and lowers its body later.
  /// A constructor or destructor has a version for each \p Part that it serves.
  ir::Function *function(const clang::FunctionDecl *F, Subobject Part = {});
  /// A variable that is not a thread's own. Null, with a problem, if it is the
  /// host's.
  ir::Var *variable(const clang::VarDecl *V);
  /// What any variable's declaration says about it.
  ir::Var *describe(const clang::VarDecl *V, ir::Storage Kind);
  std::string linkName(const clang::NamedDecl *D);
  std::string linkName(clang::QualType Ty);
  /// A global function of our headers, or one of `__cuclid_builtin`.
  const clang::FunctionDecl *
  libraryFunction(llvm::StringRef Name, llvm::ArrayRef<clang::QualType> Args);

  // FunctionPointers.cpp and Virtuals.cpp
  ir::Expr *functionId(const clang::FunctionDecl *F);
  ir::Expr *memberFunctionPointer(const clang::CXXMethodDecl *Method,
                                  int64_t Adjustment);
  std::string selector(clang::QualType FunctionType);
  std::string selector(const clang::CXXMethodDecl *Virtual,
                       bool Deleting = false);
  /// The id for what lies at \p Offset while \p Dynamic is the most derived
  /// part alive. Makes its virtual functions known to the calls that may mean
  /// them.
  ir::Expr *vtableId(Subobject Dynamic, int64_t Offset);
  /// \p Object must have no effects.
  ir::Expr *virtualBase(ir::Expr *Object, const clang::CXXRecordDecl *Class,
                        const clang::CXXRecordDecl *Base);
  /// The place of \p Part, when it is known where it lies in \p Dynamic's \p
  /// Object.
  ir::Expr *partOf(ir::Expr *Object, Subobject Dynamic, Subobject Part);
  ir::Expr *vtableOf(ir::Expr *Object, const clang::CXXRecordDecl *Class);
  void setVTables(ir::Expr *Object, Subobject Dynamic, ir::Block &Out);
  ir::Expr *deallocate(const clang::FunctionDecl *Operator, ir::Expr *Block,
                       ir::Expr *Bytes, clang::QualType Allocated);
  /// The parameters of \p F, to pass on.
  llvm::SmallVector<ir::Expr *> arguments(const ir::Function &F);
  /// Ends \p F by returning \p Value, which may be void.
  void finish(ir::Function &F, ir::Expr *Value);
  ir::Expr *indirectCall(llvm::StringRef Selector, ir::Expr *Id,
                         llvm::ArrayRef<ir::Expr *> Args,
                         const ir::Type *Result);

private:
  struct Body {
    const clang::FunctionDecl *Source;
    Subobject Part;
    ir::Function *Lowered;
  };

  struct TypeExtent {
    uint64_t Members = 0, Depth = 0;
  };

  bool admitMember(const ir::Record &Outer, const ir::Type *Ty);
  void layOut(const clang::CXXRecordDecl *Class, ClassLayout &Layout);
  const ir::Type *builtinType(const clang::BuiltinType *Ty);
  ir::Function *bitFieldAccessor(const clang::FieldDecl *Field, bool Writes);
  ir::Expr *address(const clang::APValue &Value, clang::QualType Ty);
  ir::Expr *object(const clang::APValue &Value,
                   const clang::CXXRecordDecl *Class,
                   const clang::CXXRecordDecl *Complete, int64_t Offset);
  void declare(const clang::FunctionDecl *F, ir::Function &Declared);
  void define(const Body &Next);
  void initialize(const clang::VarDecl *V, ir::Var &Initialized);
  const ir::Constant *makeId(llvm::StringRef Name, llvm::StringRef Unique);
  static void addRoute(ir::Function &Target, std::string Selector,
                       const ir::Constant *Id);
  ir::Function *forwarder(const clang::FunctionDecl *Model,
                          llvm::StringRef Name);
  void addRoutes(Subobject Dynamic, Subobject Part);
  std::string baseSelector(const clang::CXXRecordDecl *Class,
                           const clang::CXXRecordDecl *Base);
  ir::Function *thunk(const clang::CXXMethodDecl *From,
                      const clang::CXXMethodDecl *To, int64_t Distance,
                      bool Deleting);

  const ParsedUnit &Source;
  LoweredUnit &Result;
  Diagnostics &Diags;
  std::unique_ptr<clang::MangleContext> Mangler;
  std::vector<ir::Problem> *Problems = nullptr;

  std::map<const clang::CXXRecordDecl *, ClassLayout> Layouts;
  llvm::DenseMap<const ir::Record *, TypeExtent> TypeExtents;
  llvm::DenseMap<const clang::Decl *, const ir::Alias *> Aliases;
  std::map<std::pair<const clang::Decl *, Subobject>, ir::Function *> Functions;
  llvm::DenseMap<const clang::Decl *, ir::Var *> Variables;
  std::map<std::pair<const clang::FieldDecl *, bool>, ir::Function *> Accessors;
  std::map<std::tuple<const clang::Decl *, const clang::Decl *, int64_t, bool>,
           ir::Function *>
      Thunks;
  llvm::DenseMap<const clang::Decl *, const ir::Constant *> NamedValues;
  llvm::StringMap<const ir::Constant *> Constants;
  llvm::DenseSet<const clang::Decl *> Adapted;
  std::set<Subobject> Routed;
  std::deque<Body> Pending;
};

} // namespace cuclid

#endif

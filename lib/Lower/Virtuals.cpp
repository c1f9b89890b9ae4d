// Function pointers and vtable pointers are ids. Each function that an id may
// lead to gets a route, from which the dispatch pass builds its switches.
#include "Lower/FunctionLowering.h"
#include "Lower/Naming.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cuclid {
using ir::Storage;

/// The same in every file. It is never 0, and has no tag if seen as a pointer.
const ir::Constant *UnitLowering::makeId(StringRef Name, StringRef Unique) {
  auto Hash = static_cast<int64_t>((llvm::xxh3_64bits(Unique) >> 2) | 1);
  return named(Name, B.number(M.uintType(64), Hash), {})->Named;
}

static void addRoute(ir::Function &Target, std::string Selector,
                     const ir::Constant *Id) {
  if (llvm::none_of(Target.Routes, [&](const ir::Route &R) {
        return R.Id == Id && R.Selector == Selector;
      }))
    Target.Routes.push_back({std::move(Selector), Id});
}

std::string UnitLowering::selector(QualType FunctionType) {
  const auto *Prototype = FunctionType->castAs<FunctionProtoType>();
  std::string Name = "call_" + typeName(Prototype->getReturnType());
  for (QualType Param : Prototype->param_types())
    Name += "_" + typeName(Param);
  return Name + ":" +
         linkName(AST.getFunctionType(Prototype->getReturnType(),
                                      Prototype->getParamTypes(), {}));
}

std::string UnitLowering::selector(const CXXMethodDecl *Virtual,
                                   bool Deleting) {
  return (Deleting ? tagName(Virtual->getParent()) + "_delete"
                   : functionName(Virtual)) +
         "_virtual:" + linkName(Virtual);
}

ir::Expr *UnitLowering::indirectCall(StringRef Selector, ir::Expr *Id,
                                     ArrayRef<ir::Expr *> Args,
                                     const ir::Type *Returned) {
  ir::Expr *Call = B.node(ir::ExprKind::Indirect, Returned, Id);
  Call->Operands.append(Args.begin(), Args.end());
  Call->Text = Selector;
  return Call;
}

ir::Expr *UnitLowering::functionId(const FunctionDecl *F) {
  if (F->hasAttr<CUDAGlobalAttr>()) {
    problem("the address of a kernel in device code",
            "launch the kernel from the host");
    return B.zero(M.uintType(64));
  }
  ir::Function *Target = function(F);
  const ir::Constant *Id = makeId(Target->Name + "_id", Target->LinkName);
  addRoute(*Target, selector(F->getType()), Id);
  return B.ref(Id);
}

/// An id and the distance from the object to the `this` that it wants. The id
/// leads to a function that takes `this` as bytes.
ir::Expr *UnitLowering::memberFunctionPointer(const CXXMethodDecl *Method,
                                              int64_t Adjustment) {
  std::vector<ir::Record *> &Known = M.linkedRecords("method_ptr");
  if (Known.empty()) {
    Known.push_back(
        M.make(ir::Record{.Name = "method_ptr", .LinkName = "method_ptr"}));
    Known.front()->addField("id", M.uintType(64));
    Known.front()->addField("adjustment", M.intType(64));
  }
  const ir::Type *Ty = M.recordType(Known.front());
  if (!Method)
    return B.zero(Ty);

  const ir::Constant *Id =
      makeId(functionName(Method) + "_id", linkName(Method));
  if (Routed.insert(Method->getCanonicalDecl()).second) {
    ir::Function *Adapter =
        forwarder(Method, functionName(Method) + "_by_pointer");
    const ir::Type *Self =
        std::exchange(Adapter->Params[0]->Ty, M.pointerTo(M.intType(8)));
    SmallVector<ir::Expr *> Args = arguments(*Adapter);
    Args[0] = B.cast(Args[0], Self);
    finish(*Adapter, Method->isVirtual()
                         ? indirectCall(selector(Method),
                                        vtableOf(B.deref(ir::clone(M, Args[0])),
                                                 Method->getParent()),
                                        Args, Adapter->Result)
                         : B.call(function(Method), Args));
    addRoute(*Adapter, "method_" + selector(Method->getType()), Id);
  }
  return B.init(Ty, {B.ref(Id), B.number(Adjustment)});
}

ir::Expr *UnitLowering::vtableOf(ir::Expr *Object, const CXXRecordDecl *Class) {
  if (layout(Class).HasVTable)
    return B.member(Object, 0);
  const CXXRecordDecl *Primary = AST.getASTRecordLayout(Class).getPrimaryBase();
  return vtableOf(base(Object, Class, Primary), Primary);
}

ir::Expr *UnitLowering::vtableId(const CXXRecordDecl *Class, int64_t Offset) {
  if (Routed.insert(Class->getCanonicalDecl()).second)
    addRoutes({Class}, 0);
  std::string At = Offset ? "_" + llvm::itostr(Offset) : "";
  return B.ref(makeId(tagName(Class) + "_vtable" + At,
                      linkName(AST.getCanonicalTagType(Class)) + At));
}

/// Calls \p Visit with each direct base that has a vtable, and its offset.
static void forDynamicBases(
    const CXXRecordDecl *Class,
    llvm::function_ref<void(const CXXRecordDecl *, int64_t)> Visit) {
  const ASTRecordLayout &Layout =
      Class->getASTContext().getASTRecordLayout(Class);
  for (const CXXBaseSpecifier &Specifier : Class->bases())
    if (const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
        Base->isDynamicClass() && !Specifier.isVirtual())
      Visit(Base, Layout.getBaseClassOffset(Base).getQuantity());
}

void UnitLowering::setVTables(ir::Expr *Object, const CXXRecordDecl *Class,
                              const CXXRecordDecl *Complete, int64_t Offset,
                              ir::Block &Out) {
  if (layout(Class).HasVTable)
    Out.push_back(
        B.store(B.member(ir::clone(M, Object), 0), vtableId(Complete, Offset)));
  forDynamicBases(Class, [&](const CXXRecordDecl *Base, int64_t At) {
    setVTables(base(ir::clone(M, Object), Class, Base), Base, Complete,
               Offset + At, Out);
  });
}

/// Routes the virtual functions that the last class of \p Path declares, for an
/// object of the first, and then those of its bases.
void UnitLowering::addRoutes(const ClassPath &Path, int64_t Offset) {
  const ir::Constant *Id = vtableId(Path.front(), Offset)->Named;
  for (const CXXMethodDecl *Virtual : Path.back()->methods()) {
    if (!Virtual->isVirtual())
      continue;
    const CXXMethodDecl *Final = nullptr;
    int64_t Distance = Offset;
    for (size_t I = 0;
         !(Final = Virtual->getCorrespondingMethodDeclaredInClass(Path[I]));
         ++I)
      Distance -= AST.getASTRecordLayout(Path[I])
                      .getBaseClassOffset(Path[I + 1])
                      .getQuantity();
    if (Final->isPureVirtual() || Final->isDeleted())
      continue;
    addRoute(*thunk(Virtual, Final, Distance, false), selector(Virtual), Id);
    if (isa<CXXDestructorDecl>(Virtual))
      addRoute(*thunk(Virtual, Final, Distance, true), selector(Virtual, true),
               Id);
  }
  forDynamicBases(Path.back(), [&](const CXXRecordDecl *Base, int64_t At) {
    ClassPath Longer = Path;
    Longer.push_back(Base);
    addRoutes(Longer, Offset + At);
  });
}

/// An empty function with the parameters and result of \p Model.
ir::Function *UnitLowering::forwarder(const FunctionDecl *Model,
                                      StringRef Name) {
  ir::Function Declared;
  declare(Model, Declared);
  return B.function(Name, Declared.Result, Declared.Params);
}

SmallVector<ir::Expr *> UnitLowering::arguments(const ir::Function &F) {
  return llvm::to_vector(
      llvm::map_range(F.Params, [&](ir::Var *V) { return B.ref(V); }));
}

void UnitLowering::finish(ir::Function &F, ir::Expr *Value) {
  F.Body.push_back(F.Result->isVoid()
                       ? B.eval(Value)
                       : B.returning(B.convert(Value, F.Result)));
}

/// Takes a call of \p From to its overrider, whose object starts \p Distance
/// bytes earlier. Its problems count only if it is called.
ir::Function *UnitLowering::thunk(const CXXMethodDecl *From,
                                  const CXXMethodDecl *To, int64_t Distance,
                                  bool Deleting) {
  ir::Function *Target = nullptr;
  bool IsCallable = succeeds([&] { Target = function(To); });
  if (From == To && !Deleting && IsCallable)
    return Target;
  ir::Function *&F = Thunks[{From, To, Distance, Deleting}];
  if (F)
    return F;
  F = forwarder(
      From, (Deleting ? tagName(To->getParent()) + "_delete" : Target->Name) +
                "_as_" + tagName(From->getParent()));
  llvm::SaveAndRestore Redirect(Problems, &F->Problems);
  SmallVector<ir::Expr *> Args = arguments(*F);
  Args[0] =
      offsetPointer(Args[0], -Distance, function(To)->Params[0]->Ty, true);
  ir::Expr *Call = B.call(Target, Args);
  if (Deleting) {
    F->Body.push_back(B.eval(Call));
    const CXXRecordDecl *Class = To->getParent();
    Call = deallocate(cast<CXXDestructorDecl>(To)->getOperatorDelete(),
                      ir::clone(M, Args[0]),
                      B.number(static_cast<int64_t>(layout(Class).Ty->size())),
                      AST.getCanonicalTagType(Class));
  } else if (!ir::similar(Call->Ty, F->Result)) {
    ir::Expr *Derived = B.spill(Call, F->Body, "derived");
    CXXBasePaths Paths;
    To->getReturnType()->getPointeeCXXRecordDecl()->isDerivedFrom(
        From->getReturnType()->getPointeeCXXRecordDecl(), Paths);
    ir::Expr *Object = B.deref(B.ref(Derived->Variable));
    for (const CXXBasePathElement &Step : Paths.front())
      Object =
          base(Object, Step.Class, Step.Base->getType()->getAsCXXRecordDecl());
    Call = B.conditional(Derived, B.addressOf(Object), B.zero(F->Result));
  }
  finish(*F, Call);
  return F;
}

ir::Expr *UnitLowering::deallocate(const FunctionDecl *Operator,
                                   ir::Expr *Block, ir::Expr *Bytes,
                                   QualType Allocated) {
  if (!Operator) {
    problem("this 'delete'", "give the class a __device__ operator delete");
    return Block;
  }
  SmallVector<ir::Expr *> Args = {Block};
  for (const ParmVarDecl *Param : Operator->parameters().drop_front())
    Args.push_back(
        Param->getType()->isAlignValT()
            ? B.number(AST.getTypeAlignInChars(Allocated).getQuantity())
            : Bytes);
  return B.call(function(Operator), Args);
}

} // namespace cuclid

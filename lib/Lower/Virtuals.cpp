// Virtual functions and virtual bases. A vtable pointer is an id, as a function
// pointer is: see FunctionPointers.cpp.
#include "Lower/Naming.h"
#include "Lower/UnitLowering.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuclid {
using ir::Storage;

ir::Expr *UnitLowering::vtableOf(ir::Expr *Object, const CXXRecordDecl *Class) {
  if (layout(Class).HasVTable)
    return B.member(Object, 0);
  const CXXRecordDecl *Primary = AST.getASTRecordLayout(Class).getPrimaryBase();
  return vtableOf(base(Object, Class, Primary), Primary);
}

Subobject Subobject::base(const CXXRecordDecl *Base, bool IsVirtual) const {
  const ASTContext &AST = Class->getASTContext();
  Base = Base->getDefinition();
  return {Base, Complete,
          IsVirtual ? AST.getASTRecordLayout(Complete)
                          .getVBaseClassOffset(Base)
                          .getQuantity()
                    : Offset + AST.getASTRecordLayout(Class)
                                   .getBaseClassOffset(Base)
                                   .getQuantity()};
}

std::vector<Subobject> Subobject::parts() const {
  std::vector<Subobject> Parts = {*this};
  for (size_t I = 0; I < Parts.size(); ++I)
    for (const CXXBaseSpecifier &Specifier : Parts[I].Class->bases())
      if (Subobject Part = Parts[I].base(
              Specifier.getType()->getAsCXXRecordDecl(), Specifier.isVirtual());
          !llvm::is_contained(Parts, Part))
        Parts.push_back(Part);
  return Parts;
}

ir::Expr *UnitLowering::partOf(ir::Expr *Object, Subobject Dynamic,
                               Subobject Part) {
  if (Dynamic == Part)
    return Object;
  for (const CXXBaseSpecifier &Specifier : Dynamic.Class->bases())
    if (Subobject Next = Dynamic.base(Specifier.getType()->getAsCXXRecordDecl(),
                                      Specifier.isVirtual());
        !Specifier.isVirtual() && llvm::is_contained(Next.parts(), Part))
      return partOf(base(Object, Dynamic.Class, Next.Class), Next, Part);
  return B.deref(offsetPointer(B.addressOf(Object),
                               Part.Offset - Dynamic.Offset,
                               M.pointerTo(layout(Part.Class).Ty)));
}

ir::Expr *UnitLowering::vtableId(Subobject Dynamic, int64_t Offset) {
  if (Routed.insert(Dynamic).second)
    for (Subobject Part : Dynamic.parts())
      addRoutes(Dynamic, Part);
  std::string Name = tagName(Dynamic.Class) + "_vtable",
              At = Offset ? "_" + llvm::itostr(Offset) : "";
  std::string Unique = linkName(AST.getCanonicalTagType(Dynamic.Class)) + At;
  if (Dynamic.Complete != Dynamic.Class) {
    Name += "_in_" + tagName(Dynamic.Complete);
    Unique += linkName(AST.getCanonicalTagType(Dynamic.Complete)) +
              llvm::itostr(Dynamic.Offset);
  }
  return B.ref(makeId(Name + At, Unique));
}

void UnitLowering::setVTables(ir::Expr *Object, Subobject Dynamic,
                              ir::Block &Out) {
  for (Subobject Part : Dynamic.parts())
    if (layout(Part.Class).HasVTable)
      Out.push_back(
          B.store(B.member(partOf(ir::clone(M, Object), Dynamic, Part), 0),
                  vtableId(Dynamic, Part.Offset)));
}

std::string UnitLowering::baseSelector(const CXXRecordDecl *Class,
                                       const CXXRecordDecl *Base) {
  return tagName(Class) + "_to_" + tagName(Base) + ":" +
         linkName(AST.getCanonicalTagType(Class)) +
         linkName(AST.getCanonicalTagType(Base));
}

ir::Expr *UnitLowering::virtualBase(ir::Expr *Object,
                                    const CXXRecordDecl *Class,
                                    const CXXRecordDecl *Base) {
  ir::Expr *Id = vtableOf(ir::clone(M, Object), Class);
  return B.deref(
      indirectCall(baseSelector(Class, Base), Id,
                   B.convert(B.addressOf(Object), M.pointerTo(Object->Ty)),
                   M.pointerTo(layout(Base).Ty)));
}

/// Routes the virtual bases of \p Part, and the virtual functions it declares.
void UnitLowering::addRoutes(Subobject Dynamic, Subobject Part) {
  if (!Part.Class->isDynamicClass())
    return;
  const ir::Constant *Id = vtableId(Dynamic, Part.Offset)->Named;
  for (const CXXBaseSpecifier &Specifier : Part.Class->vbases()) {
    Subobject Base = Part.base(Specifier.getType()->getAsCXXRecordDecl(), true);
    ir::Var *Self = B.variable("self", M.pointerTo(layout(Part.Class).Ty),
                               Storage::Parameter);
    ir::Function *F =
        B.function(tagName(Base.Class) + "_in_" + tagName(Part.Complete),
                   M.pointerTo(layout(Base.Class).Ty), {Self});
    finish(*F,
           offsetPointer(B.ref(Self), Base.Offset - Part.Offset, F->Result));
    addRoute(*F, baseSelector(Part.Class, Base.Class), Id);
  }
  for (const CXXMethodDecl *Virtual : Part.Class->methods()) {
    if (!Virtual->isVirtual())
      continue;
    const CXXMethodDecl *Final = Virtual;
    Subobject Owner = Part;
    for (Subobject Other : Dynamic.parts())
      if (const CXXMethodDecl *Own =
              Virtual->getCorrespondingMethodDeclaredInClass(Other.Class);
          Own && llvm::is_contained(Other.parts(), Owner))
        std::tie(Final, Owner) = std::tie(Own, Other);
    if (Final->isPureVirtual() || Final->isDeleted())
      continue;
    int64_t Distance = Part.Offset - Owner.Offset;
    addRoute(*thunk(Virtual, Final, Distance, false), selector(Virtual), Id);
    if (isa<CXXDestructorDecl>(Virtual))
      addRoute(*thunk(Virtual, Final, Distance, true), selector(Virtual, true),
               Id);
  }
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
    for (const CXXBasePathElement &Step : Paths.front()) {
      const CXXRecordDecl *Base = Step.Base->getType()->getAsCXXRecordDecl();
      Object = Step.Base->isVirtual() ? virtualBase(Object, Step.Class, Base)
                                      : base(Object, Step.Class, Base);
    }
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

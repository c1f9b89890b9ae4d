// A function pointer is an id. Each function that an id may lead to gets a
// route, from which the dispatch pass builds its switches.
#include "Lower/Naming.h"
#include "Lower/UnitLowering.h"
#include "Support/CodeIds.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace cuclid {

const ir::Constant *UnitLowering::makeId(StringRef Name, StringRef Unique) {
  return named(Name, B.number(M.uintType(64), codeId(Unique)), {})->Named;
}

void UnitLowering::addRoute(ir::Function &Target, std::string Selector,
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
  if (Adapted.insert(Method->getCanonicalDecl()).second) {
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

} // namespace cuclid

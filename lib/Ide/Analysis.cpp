#include "Ide/Analysis.h"
#include "Compile/Compile.h"
#include "Frontend/Declarations.h"
#include "Host/Host.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"

using namespace clang;
namespace json = llvm::json;

namespace cuclid {

std::string Analysis::encode() const {
  json::Object Fields{{"facts", Facts},
                      {"read", json::Array(llvm::map_range(Read, asUTF8))}};
  return llvm::formatv("{0}", json::Value(std::move(Fields)));
}

static bool fromJSON(const json::Value &Value, Analysis &Result,
                     json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("facts", Result.Facts) &&
         Fields.map("read", Result.Read);
}

Analysis Analysis::decode(StringRef Text) {
  return llvm::cantFail(json::parse<Analysis>(Text));
}

static std::vector<SourceRange> usersDeviceFunctions(const Sema &S) {
  std::vector<SourceRange> Ranges;
  auto Add = [&](const Decl &D) {
    if (isa<FunctionDecl>(D) &&
        (D.hasAttr<CUDADeviceAttr>() || D.hasAttr<CUDAGlobalAttr>()))
      Ranges.push_back(
          S.SourceMgr.getExpansionRange(D.getSourceRange()).getAsRange());
  };
  for (const Decl *D : S.Context.getTranslationUnitDecl()->noload_decls())
    if (D->getLocation().isValid() &&
        !S.SourceMgr.isInSystemHeader(D->getLocation())) {
      Add(*D);
      if (const auto *Scope = dyn_cast<DeclContext>(D))
        forEachDecl(*Scope, Add);
    }
  llvm::erase_if(Ranges, std::mem_fn(&SourceRange::isInvalid));
  return Ranges;
}

/// Clang instantiates function templates at the end of the file.
static void skipLibraryCallsOfHost(Sema &S) {
  const SourceManager &Sources = S.SourceMgr;
  const std::vector<SourceRange> Device = usersDeviceFunctions(S);
  std::erase_if(S.PendingInstantiations, [&](const auto &Pending) {
    const SourceLocation Use = Sources.getExpansionLoc(Pending.second);
    return isa<FunctionDecl>(Pending.first) && Use.isValid() &&
           Sources.isInSystemHeader(Pending.first->getLocation()) &&
           !Sources.isInSystemHeader(Use) &&
           llvm::none_of(Device, [&](SourceRange Body) {
             return Sources.isPointWithin(Use, Body.getBegin(), Body.getEnd());
           });
  });
}

/// A draft lacks a library function that the host used before the device did.
static void assumeDefined(ir::Module &M, bool IsRelocatable, Depth How) {
  for (ir::Function *F : M.Functions)
    F->IsExtern &= !IsRelocatable && !(How == Depth::Draft && F->IsLibrary);
  for (ir::Var *V : M.Variables)
    V->IsExtern &= !IsRelocatable;
}

Analysis analyse(ParseRequest Request, llvm::function_ref<Depth()> How,
                 Diagnostics &Diags) {
  auto AtEnd = [&](Sema &S) {
    if (How() == Depth::Draft)
      skipLibraryCallsOfHost(S);
  };
  Request.AtEnd = AtEnd;
  const bool IsRelocatable = Request.Opts.Relocatable;
  std::vector<KernelFacts> Kernels;
  auto Translate = [&](const ParsedUnit &Unit) {
    LoweredUnit Lowered = lower(Unit, Diags);
    Kernels = describeKernels(Unit, Lowered);
    assumeDefined(Lowered.Module, IsRelocatable, How());
    const std::optional<Program> Code =
        compile(std::move(Lowered.Module),
                {.Targets = {Target::Portable}, .Format = false}, Diags);
    if (Code)
      addTranslations(Kernels, *Code, Diags);
    if (How() == Depth::Whole)
      rewriteHost(Unit, Lowered, Code && !IsRelocatable ? &*Code : nullptr,
                  {.Stem = "edited"}, Diags);
  };
  Analysis Result;
  for (const FileRead &File : parse(Request, Diags, Translate))
    if (!File.IsSystem)
      Result.Read.push_back(absolutePath(File.Path));
  Result.Facts =
      gatherFacts(Request.Path, Diags, std::move(Kernels), Request.Files);
  return Result;
}

} // namespace cuclid

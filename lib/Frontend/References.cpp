#include "Frontend/References.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Lookup.h"

using namespace clang;

namespace cuclid {

/// The namespace of cuclid/texture/references.h.
static DeclContext *removedNames(ASTContext &AST) {
  DeclContext *In = AST.getTranslationUnitDecl();
  for (StringRef Name : {"__cuclid", "removed"})
    if (In)
      In = In->lookup(&AST.Idents.get(Name)).find_first<NamespaceDecl>();
  return In;
}

namespace {

class ReferenceSource : public ExternalSemaSource {
public:
  ReferenceSource(Sema &S, std::set<std::string> &Found) : S(S), Found(Found) {}

  bool LookupUnqualified(LookupResult &Failed, Scope *) override {
    const IdentifierInfo *Name = Failed.getLookupName().getAsIdentifierInfo();
    if (!Name || !(Name->isStr("texture") || Name->isStr("surface")) ||
        Failed.isForRedeclaration() || !startsTemplateId(Failed.getNameLoc()))
      return false;
    auto *Template =
        removedNames(S.Context)->lookup(Name).find_first<ClassTemplateDecl>();
    Failed.addDecl(Template);
    Failed.resolveKind();
    Found.insert(Template->getQualifiedNameAsString());
    return true;
  }

private:
  /// Unlike `wall.surface < limit`.
  bool startsTemplateId(SourceLocation Name) const {
    Name = S.SourceMgr.getSpellingLoc(Name);
    if (Name.isInvalid())
      return false;
    auto Next = Lexer::findNextToken(Name, S.SourceMgr, S.getLangOpts());
    auto Previous = Lexer::findPreviousToken(Name, S.SourceMgr, S.getLangOpts(),
                                             /*IncludeComments=*/false);
    return Next && Next->is(tok::less) &&
           !(Previous && Previous->isOneOf(tok::period, tok::arrow));
  }

  Sema &S;
  std::set<std::string> &Found;
};

} // namespace

void offerReferences(Sema &S, std::set<std::string> &Found) {
  S.addExternalSource(llvm::makeIntrusiveRefCnt<ReferenceSource>(S, Found));
}

bool isTextureOrSurface(const VarDecl &V) {
  const auto *Class = V.getType()->getAsCXXRecordDecl();
  if (!Class || !V.isFileVarDecl())
    return false;
  const auto *In = dyn_cast<NamespaceDecl>(Class->getDeclContext());
  return In && In->getName() == "removed" &&
         In->Equals(removedNames(V.getASTContext()));
}

} // namespace cuclid

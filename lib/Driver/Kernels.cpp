#include "Driver/Kernels.h"
#include "Host/RawTokens.h"
#include "Lower/Lower.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringMap.h"

using namespace clang;
using llvm::StringMap;

namespace cuclid {

/// The lines of \p Text that hold the bytes from \p First to \p Last.
static StringRef wholeLines(StringRef Text, size_t First, size_t Last) {
  return Text.slice(Text.rfind('\n', First) + 1, Text.find('\n', Last));
}

static void quoteDefinition(const FunctionDecl &F, KernelFacts &Kernel) {
  const SourceManager &Sources = F.getASTContext().getSourceManager();
  const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
  const Decl *Written = Pattern ? Pattern : &F;
  if (const Decl *Template = Written->getDescribedTemplate())
    Written = Template;
  CharSourceRange Range = Sources.getExpansionRange(Written->getSourceRange());
  auto [File, First] = Sources.getDecomposedLoc(Range.getBegin());
  auto [LastFile, Last] = Sources.getDecomposedLoc(Range.getEnd());
  StringRef Lines = wholeLines(Sources.getBufferData(File), First,
                               File == LastFile ? Last : First);
  Lines.consume_front("\xEF\xBB\xBF");
  Kernel.Cuda = Lines.rtrim();
  std::erase(Kernel.Cuda, '\r');
  Kernel.FirstLine = locate(Sources, Range.getBegin()).Line;
}

std::vector<KernelFacts> describeKernels(const ParsedUnit &Unit,
                                         const LoweredUnit &Lowered) {
  const SourceManager &Sources = Unit.AST.getSourceManager();
  std::vector<KernelFacts> Kernels;
  for (const FunctionDecl *F : Unit.Kernels) {
    if (Sources.isInSystemHeader(F->getLocation()))
      continue;
    KernelFacts &Kernel = Kernels.emplace_back();
    llvm::raw_string_ostream Name(Kernel.Name);
    F->getNameForDiagnostic(Name, Unit.AST.getPrintingPolicy(),
                            /*Qualified=*/true);
    Kernel.LinkName = Lowered.LinkNames.lookup(F);
    Kernel.Where = locate(Sources, F->getLocation());
    quoteDefinition(*F, Kernel);
  }
  return Kernels;
}

/// The text of each kernel and `noinline` function in \p OpenCL, by its name.
static StringMap<StringRef> kernelTexts(StringRef OpenCL) {
  StringMap<StringRef> Texts;
  const std::vector<RawToken> Tokens = rawTokens(OpenCL);
  auto Offset = [&](size_t I) { return Tokens[I].Text.data() - OpenCL.data(); };
  std::optional<size_t> Start;
  StringRef Name;
  int Depth = 0;
  for (auto [I, T] : llvm::enumerate(Tokens)) {
    if (Depth == 0 && (T.Text == "__kernel" || T.Text == "noinline")) {
      Start = I;
      Name = "";
    } else if (Start && Name.empty() && T.Kind == tok::l_paren) {
      Name = Tokens[I - 1].Text;
    }
    Depth += int(T.Kind == tok::l_brace) - int(T.Kind == tok::r_brace);
    if (Start && Depth == 0 && T.Kind == tok::r_brace) {
      Texts[Name] = wholeLines(OpenCL, Offset(*Start), Offset(I));
      Start.reset();
    }
  }
  return Texts;
}

/// A remark on a kernel's form comes first, and those on its statements follow.
/// The latter are made only once, so the instantiations of a template share
/// them.
static std::vector<Diagnostic> remarksOn(Loc Where, StringRef Name,
                                         const Diagnostics &Diags) {
  std::vector<Diagnostic> Remarks;
  bool IsOurs = false;
  forEachWithNotes(
      Diags.all(), [&](const Diagnostic &D, ArrayRef<Diagnostic> Notes) {
        const bool IsForm = llvm::is_contained(
            {Diag::PlainForm, Diag::MaskedForm, Diag::ResumableForm}, D.Id);
        if (IsForm)
          IsOurs = D.Where == Where;
        if (IsOurs && D.Level == Severity::Remark &&
            (!IsForm ||
             D.Message.find("'" + Name.str() + "'") != std::string::npos)) {
          Remarks.push_back(D);
          llvm::append_range(Remarks, Notes);
        }
      });
  return Remarks;
}

void addTranslations(MutableArrayRef<KernelFacts> Kernels, const Program &Code,
                     const Diagnostics &Diags) {
  if (Kernels.empty())
    return;
  const StringMap<StringRef> Texts =
      kernelTexts(Code.Text[static_cast<size_t>(Target::Portable)]);
  StringMap<const Program::Kernel *> Compiled;
  for (const Program::Kernel &Row : Code.Kernels)
    Compiled[Row.LinkName] = &Row;
  for (KernelFacts &Kernel : Kernels)
    if (const Program::Kernel *Row = Compiled.lookup(Kernel.LinkName)) {
      const std::string &Name = Row->Entries.front().Name;
      // In the resumable form, the kernel itself only schedules its threads.
      if (StringRef Body = Texts.lookup(Name + "_resume"); !Body.empty())
        Kernel.OpenCL = (Body + "\n\n" + Texts.lookup(Name)).str();
      else
        Kernel.OpenCL = Texts.lookup(Name);
      Kernel.Remarks = remarksOn(Kernel.Where, Row->Name, Diags);
    }
}

} // namespace cuclid

#include "Project/PlainSources.h"
#include "Driver/Job.h"
#include "Frontend/Invocation.h"
#include "Frontend/Lacking.h"
#include "Frontend/Transcript.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuclid {
namespace {

class LackReporter : public DiagnosticConsumer {
public:
  explicit LackReporter(Diagnostics &Diags) : Diags(Diags) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error || !Info.hasSourceManager())
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    if (std::string Hint = hintForLacking(Message); !Hint.empty())
      Diags.report(locate(Info.getSourceManager(), Info.getLocation()),
                   Diag::ClangError, Message, Hint);
  }

private:
  Diagnostics &Diags;
};

struct AllHeaders : DependencyCollector {
  bool needSystemDependencies() override { return true; }
};

class TranscribeAction : public PreprocessOnlyAction {
public:
  explicit TranscribeAction(TranscriptUser Use) : Use(Use) {}

private:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    PP.addPPCallbacks(transcribe(PP, Read));
    PP.setTokenWatcher([&](const Token &T) { Read.Tokens.push_back(T); });
    PreprocessOnlyAction::ExecuteAction();
    if (Use)
      Use(PP, Read);
  }

  TranscriptUser Use;
  Transcript Read;
};

} // namespace

void checkPlainSource(const SourceUnit &Unit, const Toolkit &Kit,
                      Diagnostics &Diags, TranscriptUser Use) {
  Options Opts = Unit.Opts;
  Kit.takePrecedence(Opts);
  Strings Flags = compileFlags(Kit, Opts, Unit.Kind);
  if (!Unit.ByNvcc)
    Flags.emplace_back("-U__NVCC__");

  LackReporter Reporter(Diags);
  auto Headers = std::make_shared<AllHeaders>();
  auto Run = [&](FrontendAction &&Action) {
    auto Invocation =
        plainInvocation({Unit.Source, Unit.Kind}, Flags, Reporter);
    if (!Invocation)
      return;
    Invocation->getDependencyOutputOpts() = {};
    CompilerInstance Clang(std::move(Invocation));
    Clang.createVirtualFileSystem();
    Clang.createDiagnostics(&Reporter, /*ShouldOwnClient=*/false);
    Clang.addDependencyCollector(Headers);
    Clang.ExecuteAction(Action);
  };
  // Most files include nothing of CUDA's, and are spared the parse.
  Run(TranscribeAction(Use));
  if (!Diags.hasErrors() &&
      llvm::any_of(Headers->getDependencies(),
                   [Ours = Kit.includeDir()](StringRef Path) {
                     return Path.starts_with(Ours);
                   }))
    Run(SyntaxOnlyAction());
}

} // namespace cuclid

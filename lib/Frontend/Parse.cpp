#include "Frontend/Parse.h"
#include "Frontend/Declarations.h"
#include "Frontend/Dialect.h"
#include "Frontend/InlinePtx.h"
#include "Frontend/Invocation.h"
#include "Frontend/Lacking.h"
#include "Frontend/Lexing.h"
#include "Frontend/References.h"
#include "Frontend/Transcript.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cuclid {

std::string ccclDir(StringRef IncludeDir, StringRef Standard) {
  bool IsOld = Standard.ends_with("++11") || Standard.ends_with("++14");
  return (llvm::sys::path::parent_path(IncludeDir) +
          (IsOld ? "/cccl-cxx14" : "/cccl"))
      .str();
}

/// What is read between cuclid/prelude.h and the file itself.
static std::string prelude(Sema &S, const Options &Opts) {
  std::string Text = beginAdjusting(S).str();
  for (const std::string &Header : Opts.PreIncludes)
    Text += "#include \"" + Header + "\"\n";
  return Text;
}

namespace {

/// Passes Clang's errors, and their notes, on to ours.
class ErrorForwarder : public DiagnosticConsumer {
public:
  explicit ErrorForwarder(Diagnostics &Diags) : Diags(Diags) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    bool IsNote = Level == DiagnosticsEngine::Note;
    if (!IsNote)
      Dropping = Level < DiagnosticsEngine::Error || nvccAccepts(Info);
    if (Dropping)
      return;
    Loc Where;
    if (Info.hasSourceManager())
      Where = locate(Info.getSourceManager(), Info.getLocation());
    if (Info.getID() == diag::err_cuda_device_kernel_launch_require_rdc) {
      Diags.report(Where, Diag::Unsupported, "a launch from device code",
                   "launch the kernel from the host");
      return;
    }
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Diags.report(Where, IsNote ? Diag::ClangNote : Diag::ClangError, Message,
                 hintForLacking(Message));
  }

private:
  Diagnostics &Diags;
  bool Dropping = false;
};

class ParseAction : public ASTFrontendAction {
public:
  ParseAction(const ParseRequest &Request, Diagnostics &Diags,
              DiagnosticConsumer &Errors,
              llvm::function_ref<void(const ParsedUnit &)> Use)
      : FilesRead{{Request.Path, false}}, Request(Request), Diags(Diags),
        Errors(Errors), Use(Use) {}

  std::vector<FileRead> FilesRead;
  bool HasStarted = false;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<ASTConsumer>();
  }

  void ExecuteAction() override {
    HasStarted = true;
    CompilerInstance &Clang = getCompilerInstance();
    Clang.getDiagnostics().setClient(&Errors, /*ShouldOwnClient=*/false);
    Preprocessor &PP = Clang.getPreprocessor();
    Clang.createSema(getTranslationUnitKind(), nullptr);
    PP.setPredefines(PP.getPredefines() +
                     prelude(Clang.getSema(), Request.Opts));
    offerReferences(Clang.getSema(), Preprocessed.RemovedNames);
    PP.addPPCallbacks(transcribe(PP, Preprocessed));
    if (Request.Prepare)
      Request.Prepare(PP);
    TokenMender Mender(PP);
    PP.setTokenWatcher([&](const Token &T) {
      const Token AsWritten = T;
      if (T.is(tok::eof) && Request.AtEnd)
        Request.AtEnd(Clang.getSema());
      if (T.is(tok::eof))
        endAdjusting(Clang.getSema());
      // The watcher is handed the very token that the parser will get.
      else if (!T.isAnnotation() && Mender.mend(const_cast<Token &>(T)))
        Preprocessed.Tokens.push_back(AsWritten);
    });
    ASTFrontendAction::ExecuteAction();
    PP.setTokenWatcher(nullptr);
    listFiles(Clang);
    if (Diags.hasErrors())
      return;
    ParsedUnit Unit{Clang.getASTContext(), Clang.getSema(),
                    Clang.getPreprocessor(), Request, Preprocessed};
    if (!Request.AsHost)
      expandInlinePtx(Unit.Sema);
    collectDeviceCode(Unit, Diags);
    if (Request.Opts.Relocatable)
      Unit.Id = Request.Id.empty() ? unitId() : Request.Id;
    if (!Diags.hasErrors())
      Use(Unit);
  }

  void listFiles(CompilerInstance &Clang) {
    const SourceManager &Sources = Clang.getSourceManager();
    llvm::StringSet<> Seen;
    for (std::string &Path : precompiledFiles(Clang))
      if (Seen.insert(Path).second)
        FilesRead.push_back({std::move(Path), /*IsSystem=*/true});
    for (const Transcript::Include &I : Preprocessed.Includes)
      if (I.Entered.isValid() && Seen.insert(I.File.getName()).second)
        FilesRead.push_back({I.File.getName().str(),
                             Sources.isInSystemHeader(
                                 Sources.getLocForStartOfFile(I.Entered))});
  }

  /// One file may be compiled twice into a program, with different macros.
  std::string unitId() const {
    SmallString<256> Key(Request.Path);
    getCompilerInstance().getFileManager().makeAbsolutePath(Key);
    Key += llvm::join(Request.Opts.Preprocessor, " ");
    return llvm::utohexstr(llvm::xxh3_64bits(Key), /*LowerCase=*/true);
  }

  const ParseRequest &Request;
  Diagnostics &Diags;
  DiagnosticConsumer &Errors;
  llvm::function_ref<void(const ParsedUnit &)> Use;
  Transcript Preprocessed;
};

} // namespace

std::vector<FileRead> parse(const ParseRequest &Request, Diagnostics &Diags,
                            llvm::function_ref<void(const ParsedUnit &)> Use) {
  const IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk =
      Request.Files ? Request.Files : llvm::vfs::getRealFileSystem();
  if (auto Source = Disk->getBufferForFile(Request.Path); !Source) {
    Diags.report({}, Diag::CannotRead, Request.Path,
                 Source.getError().message());
    return {{Request.Path, false}};
  }
  ErrorForwarder Errors(Diags);
  ParseAction Action(Request, Diags, Errors, Use);
  // Returns whether Clang got as far as the file's own text.
  auto Run = [&](StringRef Precompiled) {
    auto Invocation = parseInvocation(Request, Precompiled, Errors);
    if (!Invocation)
      return true;
    CompilerInstance Clang(std::move(Invocation));
    Clang.createVirtualFileSystem(joinChevrons(Disk));
    IgnoringDiagConsumer Silence;
    Clang.createDiagnostics(Precompiled.empty()
                                ? static_cast<DiagnosticConsumer *>(&Errors)
                                : &Silence,
                            /*ShouldOwnClient=*/false);
    Clang.ExecuteAction(Action);
    return Action.HasStarted;
  };
  // Clang refuses a precompiled prelude that is missing or out of date.
  const std::string Cached = precompiledPreludePath(Request);
  if (Cached.empty() ||
      !(Run(Cached) || (precompilePrelude(Request, Cached) && Run(Cached))))
    Run("");
  return std::move(Action.FilesRead);
}

} // namespace cuclid

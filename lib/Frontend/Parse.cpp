#include "Frontend/Parse.h"
#include "Frontend/Declarations.h"
#include "Frontend/Dialect.h"
#include "Frontend/InlinePtx.h"
#include "Frontend/Invocation.h"
#include "Frontend/Lacking.h"
#include "Frontend/Lexing.h"
#include "Frontend/Nesting.h"
#include "Frontend/References.h"
#include "Frontend/Repairs.h"
#include "Frontend/Transcript.h"
#include "Support/Limits.h"
#include "Support/Stage.h"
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
  ErrorForwarder(Diagnostics &Diags, Repairs &Fixes)
      : Diags(Diags), Fixes(Fixes) {}

  /// Once the file is cut short, its errors mean nothing.
  bool IsCutShort = false;

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    bool IsNote = Level == DiagnosticsEngine::Note;
    if (!IsNote)
      Dropping = Level < DiagnosticsEngine::Error || nvccAccepts(Info);
    if (Dropping || IsCutShort)
      return;
    Fixes.note(Info);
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
  Repairs &Fixes;
  bool Dropping = false;
};

class ParseAction : public ASTFrontendAction {
public:
  ParseAction(const ParseRequest &Request, Diagnostics &Diags, Repairs &Fixes,
              llvm::function_ref<void(const ParsedUnit &)> Use)
      : FilesRead{{Request.Path, false}}, Errors(Diags, Fixes),
        Request(Request), Diags(Diags), Fixes(Fixes), Use(Use) {}

  std::vector<FileRead> FilesRead;
  ErrorForwarder Errors;
  bool HasStarted = false;
  bool IsWorthRepeating = false;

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
    // The watcher is handed the very token that the parser will get.
    PP.setTokenWatcher(
        [&](const Token &T) { watch(const_cast<Token &>(T), Mender); });
    auto Place = [&] {
      return Preprocessed.Tokens.empty() ? Loc(Request.Path, 0, 0)
                                         : locate(Preprocessed.Tokens.back());
    };
    Stage Parsing("parse", Place);
    ASTFrontendAction::ExecuteAction();
    PP.setTokenWatcher(nullptr);
    listFiles(Clang);
    IsWorthRepeating = !Errors.IsCutShort && Fixes.plan(Preprocessed.Tokens);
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

  Loc locate(const Token &T) const {
    return cuclid::locate(getCompilerInstance().getSourceManager(),
                          T.getLocation());
  }

  void watch(Token &T, TokenMender &Mender) {
    Sema &S = getCompilerInstance().getSema();
    const Token AsWritten = T;
    if (Errors.IsCutShort) {
      T.startToken();
      T.setKind(tok::eof);
      T.setLocation(AsWritten.getLocation());
    }
    if (AsWritten.is(tok::eof) && Request.AtEnd)
      Request.AtEnd(S);
    if (T.is(tok::eof))
      return endAdjusting(S);
    if (T.isAnnotation() || !Mender.mend(T))
      return;
    Preprocessed.Tokens.push_back(AsWritten);
    Fixes.apply(S.PP, Preprocessed.Tokens.size());
    check(limits::Tokens, Preprocessed.Tokens.size(), T);
    check(limits::Nesting, Nesting.take(T.getKind()), T);
  }

  void check(const Limit &Most, uint64_t Count, const Token &T) {
    if (!Most.isPassedBy(Count))
      return;
    Diags.report(locate(T), Diag::Unsupported, Most.what(), Most.Hint);
    Errors.IsCutShort = true;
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
  Repairs &Fixes;
  llvm::function_ref<void(const ParsedUnit &)> Use;
  Transcript Preprocessed;
  NestingGauge Nesting;
};

} // namespace

static void execute(ParseAction &Action, const ParseRequest &Request,
                    const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Disk) {
  // Returns whether Clang got as far as the file's own text.
  auto Run = [&](StringRef Precompiled) {
    auto Invocation = parseInvocation(Request, Precompiled, Action.Errors);
    if (!Invocation)
      return true;
    CompilerInstance Clang(std::move(Invocation));
    Clang.createVirtualFileSystem(joinChevrons(Disk));
    IgnoringDiagConsumer Silence;
    Clang.createDiagnostics(
        Precompiled.empty() ? static_cast<DiagnosticConsumer *>(&Action.Errors)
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
}

std::vector<FileRead> parse(const ParseRequest &Request, Diagnostics &Diags,
                            llvm::function_ref<void(const ParsedUnit &)> Use) {
  // An error may hide the next in its expression, as in `p + 1 + 2`.
  constexpr unsigned MaxParses = 8;
  const IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk =
      Request.Files ? Request.Files : llvm::vfs::getRealFileSystem();
  if (auto Source = Disk->getBufferForFile(Request.Path); !Source) {
    Diags.report({}, Diag::CannotRead, Request.Path,
                 Source.getError().message());
    return {{Request.Path, false}};
  }
  const DeepStack Room;
  const Diagnostics Before = Diags;
  Repairs Fixes;
  for (unsigned Parses = 1;; ++Parses) {
    ParseAction Action(Request, Diags, Fixes, Use);
    execute(Action, Request, Disk);
    if (!Action.IsWorthRepeating || Parses == MaxParses)
      return std::move(Action.FilesRead);
    Diags = Before;
  }
}

} // namespace cuclid

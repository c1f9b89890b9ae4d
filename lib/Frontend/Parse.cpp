#include "Frontend/Parse.h"
#include "Frontend/Declarations.h"
#include "Frontend/Dialect.h"
#include "Frontend/Transcript.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Options/OptionUtils.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cuclid {

using Strings = Options::Strings;

std::vector<std::string> cudaMacros(const Options &Opts) {
  return Opts.macros(Options::Language::Cuda);
}

/// Those of the host compiler's flags that change what the source means.
static Strings meaningfulHostFlags(ArrayRef<std::string> Flags) {
  static constexpr StringRef WithValue[] = {
      "-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-include"};
  static constexpr StringRef Prefixes[] = {"-std=",
                                           "-march=",
                                           "-mavx",
                                           "-msse",
                                           "-mssse",
                                           "-mfma",
                                           "-mf16c",
                                           "-mbmi",
                                           "-pthread",
                                           "-fsigned-char",
                                           "-funsigned-char",
                                           "-fshort-enums",
                                           "-fshort-wchar",
                                           "-fpack-struct",
                                           "-fno-exceptions",
                                           "-fno-rtti",
                                           "-ftemplate-depth",
                                           "-fms-extensions",
                                           "--sysroot=",
                                           "-stdlib="};
  Strings Kept;
  while (!Flags.empty()) {
    StringRef Flag = Flags.consume_front();
    auto Starts = [&](StringRef Prefix) { return Flag.starts_with(Prefix); };
    if (Flag == "-fopenmp")
      Kept.emplace_back("-D_OPENMP=201511");
    else if (llvm::any_of(WithValue, Starts) || llvm::any_of(Prefixes, Starts))
      Kept.push_back(Flag.str());
    if (llvm::is_contained(WithValue, Flag) && !Flags.empty())
      Kept.push_back(Flags.consume_front());
  }
  return Kept;
}

static Strings clangArguments(const ParseRequest &Request) {
  const Options &Opts = Request.Opts;
  Strings Args = {
      CUCLID_CLANG, "--driver-mode=g++", "-fsyntax-only", "-xcuda",
      Request.AsHost ? "--cuda-host-only" : "--cuda-device-only",
      "--cuda-gpu-arch=sm_" + llvm::utostr(Opts.cudaArch() / 10),
      "--cuda-feature=+ptx80", "--cuda-path=/nonexistent", "-nocudainc",
      "-nocudalib", "-resource-dir=" + GetResourcesPath(CUCLID_CLANG),
      "-std=" + Opts.Standard,
      // The host compiler warns of host code. This also lifts the
      // errors that are only warnings to nvcc, such as narrowing.
      "-Wno-everything", "-ferror-limit=0", "-fno-caret-diagnostics"};
  for (const std::string &Macro : cudaMacros(Opts))
    Args.push_back("-D" + Macro);
  if (Opts.FastMath && !Request.AsHost)
    Args.emplace_back("-D__USE_FAST_MATH__");
  llvm::append_range(Args, Opts.Preprocessor);
  llvm::append_values(Args, "-isystem", Request.IncludeDir, "-include",
                      Request.IncludeDir + "/cuclid/prelude.h");
  llvm::append_range(Args, meaningfulHostFlags(Opts.HostFlags));
  llvm::append_values(Args, "--", Request.Path);
  return Args;
}

/// <omp.h> comes with GCC, whose folder Clang knows only as the start of its
/// path to the C++ library.
static void addCompilerHeaders(HeaderSearchOptions &Search) {
  for (const HeaderSearchOptions::Entry &Folder : Search.UserEntries)
    if (auto [Gcc, Rest] = StringRef(Folder.Path).split("/../../");
        Gcc.contains("/gcc/") && Rest.contains("/c++/")) {
      Search.AddPath((Gcc + "/include").str(), frontend::After,
                     /*IsFramework=*/false, /*IgnoreSysRoot=*/true);
      return;
    }
}

/// What is read between cuclid/prelude.h and the file itself.
static std::string prelude(const Options &Opts) {
  std::string Text = beginAdjusting().str();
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
    Diags.report(Where, IsNote ? Diag::ClangNote : Diag::ClangError, Message);
  }

private:
  Diagnostics &Diags;
  bool Dropping = false;
};

class ParseAction : public ASTFrontendAction {
public:
  ParseAction(const ParseRequest &Request, Diagnostics &Diags,
              llvm::function_ref<void(const ParsedUnit &)> Use)
      : Request(Request), Diags(Diags), Use(Use) {}

  std::vector<FileRead> FilesRead;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef) override {
    Preprocessor &PP = Clang.getPreprocessor();
    PP.setPredefines(PP.getPredefines() + prelude(Request.Opts));
    PP.addPPCallbacks(transcribe(PP, Preprocessed));
    PP.setTokenWatcher([this, &Clang](const Token &T) {
      if (T.is(tok::eof))
        endAdjusting(Clang.getSema());
      else if (!T.isAnnotation())
        Preprocessed.Tokens.push_back(T);
    });
    return std::make_unique<ASTConsumer>();
  }

  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    CompilerInstance &Clang = getCompilerInstance();
    Clang.getPreprocessor().setTokenWatcher(nullptr);
    listFiles(Clang.getSourceManager());
    if (Diags.hasErrors())
      return;
    ParsedUnit Unit{Clang.getASTContext(), Clang.getSema(),
                    Clang.getPreprocessor(), Request, Preprocessed};
    collectDeviceCode(Unit, Diags);
    if (Request.Opts.Relocatable)
      Unit.Id = unitId();
    if (!Diags.hasErrors())
      Use(Unit);
  }

  void listFiles(const SourceManager &Sources) {
    llvm::StringSet<> Seen;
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
  llvm::function_ref<void(const ParsedUnit &)> Use;
  Transcript Preprocessed;
};

} // namespace

static std::shared_ptr<CompilerInvocation>
invocation(const ParseRequest &Request, DiagnosticConsumer &Errors) {
  Strings Args = clangArguments(Request);
  DiagnosticOptions Defaults;
  CreateInvocationOptions How;
  How.Diags = CompilerInstance::createDiagnostics(
      *llvm::vfs::getRealFileSystem(), Defaults, &Errors,
      /*ShouldOwnClient=*/false);
  std::shared_ptr<CompilerInvocation> Result = createInvocation(
      llvm::map_to_vector(Args, [](const std::string &S) { return S.c_str(); }),
      How);
  if (!Result)
    return nullptr;
  Result->getFrontendOpts().DisableFree = false;
  Result->getLangOpts().GPUAllowDeviceInit = true;
  addCompilerHeaders(Result->getHeaderSearchOpts());
  return Result;
}

std::vector<FileRead> parse(const ParseRequest &Request, Diagnostics &Diags,
                            llvm::function_ref<void(const ParsedUnit &)> Use) {
  std::vector<FileRead> Files = {{Request.Path, false}};
  auto Disk = llvm::vfs::getRealFileSystem();
  if (auto Source = Disk->getBufferForFile(Request.Path); !Source) {
    Diags.report({}, Diag::CannotRead, Request.Path,
                 Source.getError().message());
    return Files;
  }
  ErrorForwarder Errors(Diags);
  std::shared_ptr<CompilerInvocation> Invocation = invocation(Request, Errors);
  if (!Invocation)
    return Files;
  CompilerInstance Clang(std::move(Invocation));
  Clang.createVirtualFileSystem(joinChevrons(Disk));
  Clang.createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  ParseAction Action(Request, Diags, Use);
  Clang.ExecuteAction(Action);
  llvm::append_range(Files, Action.FilesRead);
  return Files;
}

} // namespace cuclid

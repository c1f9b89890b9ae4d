#include "Frontend/Invocation.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Options/OptionUtils.h"
#include "clang/Serialization/ASTReader.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cuclid {

using Strings = Options::Strings;

constexpr uint64_t MaxCacheBytes = 128 << 20;

static constexpr StringRef PreprocessorFlags[] = {
    "-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-include"};

static bool startsWithAny(StringRef Flag, ArrayRef<StringRef> Prefixes) {
  return llvm::any_of(Prefixes,
                      [&](StringRef P) { return Flag.starts_with(P); });
}

/// Those of the host compiler's flags that change what the source means, each
/// joined to its value.
static Strings meaningfulHostFlags(ArrayRef<std::string> Flags) {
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
                                           "-fmacro-prefix-map=",
                                           "--sysroot=",
                                           "-stdlib="};
  Strings Kept;
  while (!Flags.empty()) {
    StringRef Flag = Flags.consume_front();
    if (Flag == "-fopenmp")
      Kept.emplace_back("-D_OPENMP=201511");
    else if (llvm::is_contained(PreprocessorFlags, Flag) && !Flags.empty())
      Kept.push_back(Flag.str() + Flags.consume_front());
    else if (startsWithAny(Flag, PreprocessorFlags) ||
             startsWithAny(Flag, Prefixes))
      Kept.push_back(Flag.str());
  }
  return Kept;
}

/// Reserved names select features of the system's headers and of ours.
static bool affectsPrelude(StringRef Flag) {
  return (Flag.consume_front("-D") || Flag.consume_front("-U")) &&
         (Flag.starts_with("_") || Flag.starts_with("CUDA_") ||
          Flag.starts_with("NDEBUG"));
}

/// \p ForPrelude leaves out the project's own macros and folders, so that most
/// command lines share one precompiled prelude.
static Strings clangArguments(const ParseRequest &Request, bool ForPrelude) {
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
  for (const std::string &Macro : Opts.macros(Options::Language::Cuda))
    Args.push_back("-D" + Macro);
  if (Opts.FastMath && !Request.AsHost)
    Args.emplace_back("-D__USE_FAST_MATH__");
  if (Opts.Verify && !Request.AsHost)
    Args.emplace_back("-D__CUCLID_VERIFY__");
  llvm::append_values(Args, "-isystem", Request.IncludeDir);
  Strings Given = Opts.Preprocessor;
  llvm::append_range(Given, meaningfulHostFlags(Opts.HostFlags));
  for (StringRef Flag : Given)
    if (!ForPrelude || affectsPrelude(Flag) ||
        !startsWithAny(Flag, PreprocessorFlags))
      Args.push_back(Flag.str());
  llvm::append_values(Args, "-isystem",
                      ccclDir(Request.IncludeDir, Opts.Standard));
  return Args;
}

/// <omp.h> comes with GCC, whose folder Clang knows only as the start of its
/// paths to other headers.
static void addCompilerHeaders(HeaderSearchOptions &Search) {
  for (const HeaderSearchOptions::Entry &Folder : Search.UserEntries)
    if (auto [Gcc, Rest] = StringRef(Folder.Path).split("/../../");
        Gcc.contains("/gcc/") && !Rest.empty() &&
        Folder.Group == frontend::System) {
      Search.AddPath((Gcc + "/include").str(), frontend::After,
                     /*IsFramework=*/false, /*IgnoreSysRoot=*/true);
      return;
    }
}

static std::shared_ptr<CompilerInvocation>
invocation(Strings Args, StringRef Path, DiagnosticConsumer &Errors) {
  llvm::append_values(Args, "--", Path.str());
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
  Result->getHeaderSearchOpts().ModulesValidateSystemHeaders = true;
  addCompilerHeaders(Result->getHeaderSearchOpts());
  return Result;
}

static std::string preludePath(const ParseRequest &Request) {
  return Request.IncludeDir + "/cuclid/prelude.h";
}

std::shared_ptr<CompilerInvocation>
parseInvocation(const ParseRequest &Request, StringRef Precompiled,
                DiagnosticConsumer &Errors) {
  auto Result = invocation(clangArguments(Request, /*ForPrelude=*/false),
                           Request.Path, Errors);
  if (!Result)
    return nullptr;
  PreprocessorOptions &Preprocessor = Result->getPreprocessorOpts();
  Preprocessor.ImplicitPCHInclude = Precompiled;
  if (Precompiled.empty())
    Preprocessor.Includes.insert(Preprocessor.Includes.begin(),
                                 preludePath(Request));
  return Result;
}

std::shared_ptr<CompilerInvocation>
plainInvocation(const Options::Input &Source, ArrayRef<std::string> Flags,
                DiagnosticConsumer &Errors) {
  Strings Args = {CUCLID_CLANG, "-fsyntax-only",
                  "-resource-dir=" + GetResourcesPath(CUCLID_CLANG)};
  llvm::append_range(Args, Flags);
  llvm::append_values(Args, "-w", "-ferror-limit=0", "-fno-caret-diagnostics",
                      Source.Kind == Options::Language::C ? "-xc" : "-xc++");
  return invocation(std::move(Args), Source.Path, Errors);
}

Strings stockClangCommand(const ParseRequest &Request) {
  Strings Args = clangArguments(Request, /*ForPrelude=*/false);
  // It has headers of its own, generates no code, and is there to warn.
  llvm::erase_if(Args, [](StringRef Arg) {
    return startsWithAny(
        Arg, {"-resource-dir=", "--cuda-feature=", "-Wno-everything"});
  });
  for (StringRef Flag : Request.Opts.HostFlags)
    if (Flag.starts_with("-W") && !Flag.starts_with("-Werror") &&
        !Flag.contains(','))
      Args.push_back(Flag.str());
  // nvcc lets these pass.
  for (StringRef Warning :
       {"unknown-warning-option", "unknown-cuda-version", "register",
        "c++11-narrowing", "c++11-narrowing-const-reference",
        "reserved-user-defined-literal", "invalid-constexpr",
        "missing-template-arg-list-after-template-kw"})
    Args.push_back(("-Wno-" + Warning).str());
  if (Request.Opts.Relocatable)
    Args.emplace_back("-fgpu-rdc");
  llvm::append_values(Args, "-include", preludePath(Request));
  for (const std::string &Header : Request.Opts.PreIncludes)
    llvm::append_values(Args, "-include", Header);
  Args.push_back(Request.Path);
  return Args;
}

std::string precompiledPreludePath(const ParseRequest &Request) {
  SmallString<128> Path;
  if (!llvm::sys::path::cache_directory(Path))
    return "";
  llvm::sys::path::append(Path, "cuclid", "preludes");
  if (llvm::sys::fs::create_directories(Path, /*IgnoreExisting=*/true,
                                        llvm::sys::fs::owner_all) ||
      !llvm::sys::fs::can_write(Path))
    return "";
  // LLVM's pruner looks only at files that are named like this.
  const uint64_t Key = llvm::xxh3_64bits(
      llvm::join(clangArguments(Request, /*ForPrelude=*/true), "\n"));
  llvm::sys::path::append(Path, "llvmcache-" + llvm::utohexstr(Key));
  return std::string(Path);
}

bool precompilePrelude(const ParseRequest &Request, StringRef Path) {
  llvm::pruneCache(llvm::sys::path::parent_path(Path),
                   {.Interval = std::chrono::seconds(0),
                    .MaxSizePercentageOfAvailableSpace = 0,
                    .MaxSizeBytes = MaxCacheBytes});
  // Any error will come up again in the parse that has to do without.
  IgnoringDiagConsumer Silence;
  auto Invocation = invocation(clangArguments(Request, /*ForPrelude=*/true),
                               preludePath(Request), Silence);
  if (!Invocation)
    return false;
  Invocation->getFrontendOpts().OutputFile = Path;
  Invocation->getLangOpts().PCHInstantiateTemplates = true;
  CompilerInstance Clang(std::move(Invocation));
  Clang.createVirtualFileSystem();
  Clang.createDiagnostics(&Silence, /*ShouldOwnClient=*/false);
  GeneratePCHAction Action;
  return Clang.ExecuteAction(Action);
}

std::vector<std::string> precompiledFiles(CompilerInstance &Clang) {
  std::vector<std::string> Paths;
  if (auto Reader = Clang.getASTReader())
    Reader->visitInputFiles(
        Reader->getModuleManager().getPrimaryModule(), /*IncludeSystem=*/true,
        /*Complain=*/false, [&](const serialization::InputFile &File, bool) {
          if (File.getFile())
            Paths.push_back(File.getFile()->getName().str());
        });
  return Paths;
}

} // namespace cuclid

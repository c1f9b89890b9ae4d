// cuclid-supported prints docs/supported.md. It lists the functions that our
// headers declare, sorted by whether our libraries define them, and the rows of
// the PTX table. With --lacking it prints cuclid/lacking.def.
#include "Driver/Toolkit.h"
#include "Frontend/Parse.h"
#include "Ptx/Instructions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <set>

using namespace clang;
using namespace llvm;
using namespace cuclid;

namespace {

ExitOnError Check("cuclid-supported: ");

/// A function belongs to the first section that matches its file's name.
constexpr struct {
  const char *Title, *Files, *Include, *Library;
} Sections[] = {
    {"Runtime API",
     "^(cuda_runtime|cuda_profiler|driver_|channel_|cuclid/api/)",
     "cuda_profiler_api.h", "libcuclid.so"},
    {"Driver API", "^cuda\\.h", "cuda.h", "libcuclid_driver.so"},
    {"Math", "^cuclid/device/(.*math|bessel|error_functions|min_max|norms)",
     nullptr, nullptr},
    {"Atomics", "^cuclid/device/atomics", nullptr, nullptr},
    {"Warps and barriers", "^cuclid/device/warp", nullptr, nullptr},
    {"Textures and surfaces", "textur|surface", nullptr, nullptr},
    {"Other intrinsics", "^(cuclid/device/|vector_)", nullptr, nullptr},
    {"Cooperative groups", "groups",
     "cooperative_groups.h cooperative_groups/memcpy_async.h "
     "cooperative_groups/reduce.h cooperative_groups/scan.h",
     nullptr},
    {"Half and lower precision", "^(cuda_(fp|bf)|cuclid/half/)",
     "cuda_fp16.h cuda_bf16.h cuda_fp8.h", nullptr},
    {"Complex numbers", "^cuComplex", "cuComplex.h", nullptr},
    {"Tensor cores", "mma", "mma.h", nullptr},
    {"cuBLAS", "^cublas", "cublas_v2.h cublasLt.h", "libcuclid_cublas.so"},
    {"cuFFT", "^cufft", "cufftXt.h", "libcuclid_cufft.so"},
    {"cuRAND's host API", "^curand\\.h", "curand.h", "libcuclid_curand.so"},
    {"cuRAND's device API", "rand", "curand_kernel.h", nullptr},
    {"cuSOLVER", "^cusolver", "cusolverDn.h", nullptr},
};

struct Functions {
  std::set<std::string> Supported, Lacking;
};

class Catalogue {
public:
  explicit Catalogue(const Toolkit &Kit) : IncludeDir(Kit.includeDir() + "/") {
    for (const auto &Section : Sections)
      if (Section.Library)
        addExports(joinPath(Kit.libraryDir(), Section.Library));
  }

  void add(const DeclContext &Scope) {
    for (const Decl *Each : Scope.decls()) {
      const auto *Space = dyn_cast<NamespaceDecl>(Each);
      if (const FunctionDecl *Function = Each->getAsFunction())
        add(*Function);
      else if (isa<LinkageSpecDecl>(Each) ||
               (Space && isPublic(Space->getName())))
        add(*cast<DeclContext>(Each));
    }
  }

  std::array<Functions, std::size(Sections)> BySection;

private:
  void addExports(StringRef Path) {
    auto Library = Check(object::ObjectFile::createObjectFile(Path));
    for (object::ELFSymbolRef Symbol :
         cast<object::ELFObjectFileBase>(Library.getBinary())
             ->getDynamicSymbolIterators())
      if (!(Check(Symbol.getFlags()) & object::SymbolRef::SF_Undefined))
        Exports.insert(Check(Symbol.getName()));
  }

  static bool isPublic(StringRef Name) {
    static const Regex Internal(
        "cuclid|^(std|_*details?|__gnu.*)$|_(v2|64|ptds|ptsz)$");
    return !Internal.match(Name);
  }

  void add(const FunctionDecl &Function) {
    const SourceManager &Sources = Function.getASTContext().getSourceManager();
    SmallString<128> Path =
        Sources.getFilename(Sources.getExpansionLoc(Function.getLocation()));
    sys::path::remove_dots(Path, true);
    StringRef File = Path;
    if (!Function.getIdentifier() || Function.isImplicit() ||
        Function.isCXXClassMember() || !File.consume_front(IncludeDir))
      return;
    StringRef Name = Function.getName();
    Name.consume_back("_v2");
    if (!isPublic(Name))
      return;
    const auto *Label = Function.getAttr<AsmLabelAttr>();
    bool IsLacking =
        Function.isExternC() && isCudaFunction(Name) && !Function.isDefined() &&
        !Exports.contains(Label ? Label->getLabel() : Function.getName());
    for (auto [Section, Found] : zip(Sections, BySection))
      if (Regex(Section.Files).match(File)) {
        (IsLacking ? Found.Lacking : Found.Supported).insert(Name.str());
        return;
      }
  }

  std::string IncludeDir;
  StringSet<> Exports;
};

template <class Range> void printNames(const Range &Names) {
  constexpr size_t Width = 120;
  size_t Column = 0;
  for (StringRef Name : Names) {
    if (Column) {
      bool Wraps = Column + Name.size() + 3 > Width;
      outs() << (Wraps ? '\n' : ' ');
      Column = Wraps ? 0 : Column + 1;
    }
    outs() << '`' << Name << '`';
    Column += Name.size() + 2;
  }
  outs() << "\n";
}

Catalogue readHeaders(const Toolkit &Kit) {
  std::string Text;
  for (const auto &Section : Sections)
    if (Section.Include)
      for (StringRef Header : split(Section.Include, ' '))
        Text += ("#include <" + Header + ">\n").str();
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  Memory->addFile("/everything.cu", 0, MemoryBuffer::getMemBuffer(Text));
  auto Files =
      makeIntrusiveRefCnt<vfs::OverlayFileSystem>(vfs::getRealFileSystem());
  Files->pushOverlay(Memory);

  Catalogue All(Kit);
  Diagnostics Diags;
  Options Opts = Check(parseOptions({"-arch=sm_90"}));
  parse({"/everything.cu", Opts, Kit.includeDir(), false, Files.get()}, Diags,
        [&](const ParsedUnit &Unit) {
          All.add(*Unit.AST.getTranslationUnitDecl());
        });
  Diags.print(errs(), true);
  if (Diags.hasErrors())
    Check(createStringError("the headers have errors"));
  return All;
}

void printLacking(const Catalogue &All) {
  outs()
      << "// The functions that our headers declare and our libraries lack.\n"
         "// `./dev docs` writes this file.\n";
  for (const Functions &Found : All.BySection)
    for (StringRef Name : Found.Lacking)
      outs() << "CUCLID_ABORTING_FUNCTION(" << Name << ")\n";
}

void printFunctions(const Catalogue &All) {
  for (auto [Section, Found] : zip(Sections, All.BySection)) {
    outs() << "\n## " << Section.Title << "\n";
    if (!Found.Supported.empty()) {
      outs() << "\n";
      printNames(Found.Supported);
    }
    if (Found.Lacking.empty())
      continue;
    outs() << "\nDeclared only:\n";
    printNames(Found.Lacking);
  }
}

void printPtx() {
  std::map<StringRef, SetVector<StringRef>> Modifiers;
  std::vector<StringRef> Registers;
  for (const ptx::Row &Row : ptx::rows()) {
    if (Row.Kind == ptx::Row::Register) {
      Registers.push_back(Row.Pattern);
      continue;
    }
    auto [Operations, Rest] = Row.Pattern.split(' ');
    SmallVector<StringRef> Taken;
    SplitString(Rest, Taken, " |?");
    for (StringRef Operation : split(Operations, '|'))
      Modifiers[Operation].insert_range(Taken);
  }
  outs() << "\n## Inline PTX\n\nEach instruction is listed with the modifiers "
            "and types that some form of it takes.\n\n"
            "| Instruction | With |\n|---|---|\n";
  for (const auto &[Operation, Taken] : Modifiers)
    outs() << "| `" << Operation << "` | " << join(Taken, " ") << " |\n";
  outs() << "\nSpecial registers:\n";
  printNames(Registers);
}

} // namespace

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  const Catalogue All = readHeaders(Check(Toolkit::find(Argv[0])));
  if (Argc > 1 && StringRef(Argv[1]) == "--lacking") {
    printLacking(All);
    return 0;
  }
  outs() << R"(# What is supported

`./dev docs` writes this page from Cuclid's headers, libraries and tables.

A function that is not here is an error at your source line. One that is *declared only* compiles, and the linker then
names it; [`--missing=abort`](nvcc.md#the-runtime) puts that off until it is called. cuBLAS's `_64` variants are left out
of the list. Thrust, CUB and libcu++ are the real libraries, and have their own manuals.
)";
  printFunctions(All);
  printPtx();
}

#include "Print/Print.h"
#include "Analysis/CallGraph.h"
#include "Analysis/Doubles.h"
#include "Print/Statements.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

class FilePrinter {
public:
  FilePrinter(const ir::Module &M, const Names &Named, raw_ostream &OS)
      : Named(Named), Spell(Named), Doubles(M), OS(OS),
        GuardsDoubles(any_of(kernels(M), [&](const Function *F) {
          return !Doubles.needs(F);
        })) {}

  void print(const ir::Module &M, const Contents &Defined) {
    comment(M.Comment);
    OS << "\n#include \"cuclid.cl\"\n";
    for (StringRef File : Defined.Helpers)
      OS << "#include \"cuclid/" << File << "\"\n";
    if (!Defined.Constants.empty())
      OS << '\n';
    for (const Constant *C : Defined.Constants) {
      comment(C->Comment);
      OS << "#define " << Named.of(C) << ' ' << Spell.closed(C->Value) << '\n';
    }
    for (const Alias *A : Defined.Aliases)
      definition(Doubles.needs(A->Ty), "")
          << "typedef " << A->Ty->scalarName() << ' ' << Named.of(A) << ";\n";
    for (const auto &Definition : Defined.Types)
      type(Definition);
    for (const Var *Table : Defined.Tables)
      definition(Doubles.needs(Table->Ty), Table->Comment)
          << Spell.declare(Table, Table->Init).str() << ";\n";
    for (const Function *F : M.Functions)
      function(F);
    if (InGuard)
      OS << "#endif\n";
  }

private:
  void comment(StringRef Text) {
    if (!Text.empty())
      OS << Text << '\n';
  }

  /// Starts a definition. What needs double precision is guarded, so that a
  /// device without it can still run the other kernels.
  raw_ostream &definition(bool NeedsDouble, StringRef Comment) {
    bool Guard = NeedsDouble && GuardsDoubles;
    if (InGuard && !Guard)
      OS << "#endif\n";
    OS << (Guard && !InGuard ? "\n#ifdef cl_khr_fp64\n" : "\n");
    InGuard = Guard;
    comment(Comment);
    return OS;
  }

  void type(const Contents::TypeDefinition &Definition) {
    const Type *Ty = Definition.Ty;
    bool IsRecord = Definition.Kind == Contents::TypeDefinition::Record;
    definition(Doubles.needs(Ty), IsRecord ? Ty->Rec->Comment : "");
    if (Definition.Kind == Contents::TypeDefinition::Aliased) {
      OS << "typedef " << Spell.declare(Ty, Named.of(Ty).str()).str()
         << " __attribute__((may_alias));\n";
      return;
    }
    StringRef Name = Named.of(Ty->Rec);
    StringRef Keyword = Ty->Rec->Kind == RecordKind::Union ? "union" : "struct";
    if (!IsRecord) {
      OS << "typedef " << Keyword << ' ' << Name << ' ' << Name << ";\n";
      Declared.insert(Ty);
      return;
    }
    bool IsDeclared = Declared.contains(Ty);
    OS << (IsDeclared ? Keyword + " " + Name : "typedef " + Keyword);
    members(*Ty->Rec);
    OS << (IsDeclared ? "" : " " + Name.str()) << ";\n";
    // Local and private pointers may be narrower, but never leave the device;
    // nor do our own records.
    if (!Ty->Rec->LinkName.empty() && !Ty->holdsNarrowPointer())
      OS << "CUCLID_CHECK_SIZE(" << Name << ", " << Ty->size() << ");\n";
  }

  void members(const Record &R) {
    Padding Gaps(R);
    auto Pad = [&](size_t I) {
      if (Gaps.Before[I])
        OS << "  char cuclid_pad" << I << '[' << Gaps.Before[I] << "];\n";
    };
    OS << " {\n";
    if (Gaps.Covered) {
      static constexpr const char *Words[] = {"uchar", "ushort", "uint",
                                              "ulong", "ulong2"};
      const uint64_t Word = std::min<uint64_t>(R.Align, 16);
      OS << "  " << Words[Log2_64(Word)] << " cuclid_whole[" << R.Size / Word
         << "];\n";
    }
    for (auto [I, F] : enumerate(R.Fields)) {
      Pad(I);
      Speller::Declaration Member = Spell.declare(
          F.Ty, Spell.nameOf(F).str(), {.Volatile = F.Volatile}, F.Spelling);
      comment(F.Comment);
      OS << "  " << Member.str() << ';' << endOfLine(F.Trailing);
    }
    Pad(R.Fields.size());
    OS << '}' << (Gaps.Packed ? " __attribute__((packed))" : "");
    if (Gaps.Aligned)
      OS << " __attribute__((aligned(" << R.Align << ")))";
  }

  void function(const Function *F) {
    // Were the last static, its callers' local arrays could be folded into it,
    // and PoCL would then share them between work-groups.
    static constexpr const char *Inline[] = {
        "static ", "static inline __attribute__((always_inline)) ",
        "__attribute__((noinline)) "};
    definition(Doubles.needs(F), F->Comment);
    if (F->InGangs)
      OS << "#ifdef CUCLID_LANES\n";
    if (F->MaxThreads)
      OS << "CUCLID_BOUNDS(" << F->MaxThreads << ")\n";
    SmallVector<std::string> Params;
    for (const Var *Param : F->Params)
      Params.push_back(Spell.declare(Param).str());
    std::string Declarator = formatv(
        "{0}({1})", Named.of(F), Params.empty() ? "void" : join(Params, ", "));
    OS << (F->IsKernel ? "__kernel " : Inline[static_cast<size_t>(F->Inline)])
       << Spell.declare(F->Result, Declarator, {}, F->ResultSpelling).str()
       << " {\n";
    if (F->SpellsFusions)
      OS << "#pragma OPENCL FP_CONTRACT OFF\n";
    printBody(F->Body, Spell, OS);
    OS << (F->InGangs ? "}\n#endif\n" : "}\n");
  }

  const Names &Named;
  Speller Spell;
  DoubleUse Doubles;
  raw_ostream &OS;
  bool GuardsDoubles;
  bool InGuard = false;
  DenseSet<const Type *> Declared;
};

} // namespace

void printOpenCL(const ir::Module &M, const Contents &Defined,
                 const Names &Named, raw_ostream &OS) {
  FilePrinter(M, Named, OS).print(M, Defined);
}

} // namespace cuclid

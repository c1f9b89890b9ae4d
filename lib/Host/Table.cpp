#include "Host/Table.h"
#include "Host/RawTokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cuclid {

static StringRef spelling(Target T) {
  switch (T) {
  case Target::Portable:
    return "Portable";
  case Target::Native:
    return "Native";
  case Target::Cpu:
    return "Cpu";
  case Target::Resumable:
    return "Resumable";
  }
  llvm_unreachable("a target without a name");
}

static StringRef spelling(ArgKind Kind) {
  switch (Kind) {
  case ArgKind::Value:
    return "Value";
  case ArgKind::Pointer:
    return "Pointer";
  case ArgKind::Indirect:
    return "Indirect";
  case ArgKind::Variable:
    return "Variable";
  case ArgKind::DynamicShared:
    return "DynamicShared";
  case ArgKind::Log:
    return "Log";
  case ArgKind::Heap:
    return "Heap";
  case ArgKind::Halvings:
    return "Halvings";
  }
  llvm_unreachable("an argument kind without a name");
}

static std::string rawLiteral(StringRef Text) {
  std::string Delimiter = "cl";
  for (unsigned Count = 0; Text.contains(")" + Delimiter + '"'); ++Count)
    Delimiter = "cl" + utostr(Count);
  return formatv("R\"{0}({1}){0}\"", Delimiter, Text);
}

/// As many items on each line as fit.
static std::string filled(ArrayRef<std::string> Items) {
  constexpr size_t Width = 80;
  std::string Text;
  size_t Column = Width;
  for (const std::string &Item : Items) {
    if (Column + Item.size() + 2 > Width) {
      Text += "\n   ";
      Column = 3;
    }
    Text += " " + Item + ",";
    Column += Item.size() + 2;
  }
  return Text;
}

namespace {

class TableWriter {
public:
  TableWriter(const HostOptions &Options, HostCode &Out)
      : Options(Options), Out(Out) {}

  std::string write(const Table &T);

private:
  template <class Items, class Spell>
  std::string array(StringRef Type, StringRef Name, const Items &All,
                    Spell SpellItem);
  std::string text(Target For, StringRef OpenCL);
  std::string kernel(const Program::Kernel &K);
  std::string variable(const Program::Variable &V);
  std::string editable(const Program &Code);
  void module(const Table &T);

  const HostOptions &Options;
  HostCode &Out;
  std::string Embedded;
  std::string Data;
  /// The name of each array by its contents, so that equal ones are shared.
  StringMap<std::string> Arrays;
  StringMap<unsigned> Counts;
};

} // namespace

/// Defines an array if need be, and returns the List of it.
template <class Items, class Spell>
std::string TableWriter::array(StringRef Type, StringRef Name, const Items &All,
                               Spell SpellItem) {
  if (All.empty())
    return "{}";
  std::vector<std::string> Spelt;
  Spelt.reserve(All.size());
  for (const auto &Item : All)
    Spelt.push_back(SpellItem(Item));
  std::string Contents = filled(Spelt);
  auto [Found, IsNew] = Arrays.try_emplace(Contents);
  if (IsNew) {
    Found->second = formatv("{0}{1}", Name, Counts[Name]++);
    Data += formatv("constexpr {0} {1}[] = {{{2}\n};\n", Type, Found->second,
                    Contents);
  }
  return Found->second;
}

std::string TableWriter::text(Target For, StringRef OpenCL) {
  if (OpenCL.empty())
    return "nullptr";
  if (!Options.KernelFiles) {
    std::string Name = (spelling(For) + "Text").str();
    Data += formatv("constexpr char {0}[] = {1};\n", Name, rawLiteral(OpenCL));
    return Name;
  }
  std::string File = kernelFileName(Options.Stem, For);
  Out.Files.push_back({File, OpenCL.str()});
  if (Options.InTree) {
    std::string Name = "cuclid_" + spelling(For).lower();
    Embedded += formatv("CUCLID_KERNEL_FILE({0}, {1});\n", Name, quoted(File));
    return Name;
  }
  std::string Name = formatv("cuclid_{0}_{1:x-16}", spelling(For).lower(),
                             xxh3_64bits(File + OpenCL.str()));
  // The name is unescaped twice: by the compiler, then by the assembler.
  std::string Escaped;
  raw_string_ostream(Escaped).write_escaped(File);
  Embedded += formatv("CUCLID_EMBED({0}, {1});\n", Name, quoted(Escaped));
  return Name;
}

std::string kernelFileName(StringRef Stem, Target For) {
  return For == Target::Portable
             ? (Stem + ".cl").str()
             : (Stem + "." + spelling(For).lower() + ".cl").str();
}

std::string TableWriter::kernel(const Program::Kernel &K) {
  auto SpellArg = [](const Arg &A) {
    return formatv("{{ArgKind::{0}, {1}, {2}, {3}, {4:x}}", spelling(A.Kind),
                   A.Index, A.Size, A.IsFlag, A.Strides);
  };
  auto SpellEntry = [&](const Program::Entry &E) -> std::string {
    return formatv("{{Target::{0}, Target::{1}, {2}, {3}, {4}, {5}, {6:x}}",
                   spelling(E.For), spelling(E.Text), quoted(E.Name),
                   array("Arg", "Args", E.Args, SpellArg), E.LocalBytes,
                   E.Traits, E.Fixable);
  };
  return formatv(
      "{{{0}, {1}, {2}, {3}, {4}, {5}, {6}, {7}}", quoted(K.LinkName),
      quoted(K.Name), K.MaxThreads, K.SharedBytes, K.NeedsDouble,
      array("Entry", "Entries", K.Entries, SpellEntry),
      K.SystemAtomicsAt.empty() ? "nullptr" : quoted(K.SystemAtomicsAt),
      K.RowMultiple);
}

std::string TableWriter::variable(const Program::Variable &V) {
  std::string Bytes = array("unsigned char", "Bytes", V.Initial,
                            [](uint8_t Byte) { return utostr(Byte); });
  std::string Relocations = array("Relocation", "Relocations", V.Relocations,
                                  [](const Relocation &R) -> std::string {
                                    return formatv("{{{0}, {1}, {2}}", R.Offset,
                                                   R.Variable, R.Addend);
                                  });
  return formatv("{{{0}, {1}, {2}, {3}, {4}, {5}}", quoted(V.LinkName), V.Size,
                 V.Align, V.IsManaged, Bytes, Relocations);
}

std::string TableWriter::editable(const Program &Code) {
  if (!Code.Edits)
    return "nullptr";
  Out.Origins = Code.Edits->From;
  const std::string Kernels =
      array("Original", "Originals", to_vector(seq(Code.Kernels.size())),
            [&](size_t I) -> std::string {
              std::vector<std::string> Forms;
              for (const Program::Entry &E : Code.Kernels[I].Entries)
                if (E.Text != Target::Portable)
                  Forms.push_back(spelling(E.Text).lower());
              const auto &[Name, Fingerprint, Supplied] =
                  Code.Edits->Kernels[I];
              return formatv("CUCLID_ORIGINAL({0}, {1:x16}, {2}, {3})",
                             quoted(Name), Fingerprint,
                             quoted(join(Forms, ", ")), quoted(Supplied));
            });
  const std::string Renamed = array(
      "Renaming", "Renamings", Code.Edits->Renamed,
      [](const auto &Row) -> std::string {
        return formatv("{{{0}, {1}}", quoted(Row.first),
                       Row.second.empty() ? "nullptr" : quoted(Row.second));
      });
  Data +=
      formatv("constexpr Editable Edits = {{{0}, {1}};\n", Kernels, Renamed);
  return "&Edits";
}

void TableWriter::module(const Table &T) {
  Out.DefinesModule = true;
  std::vector<std::string> Texts;
  for (auto [For, OpenCL] : enumerate(T.Code->Text))
    Texts.push_back(text(static_cast<Target>(For), OpenCL));
  std::string Kernels = array("Kernel", "Kernels", T.Code->Kernels,
                              [&](const auto &K) { return kernel(K); });
  std::string Variables = array("Variable", "Variables", T.Code->Variables,
                                [&](const auto &V) { return variable(V); });
  const std::string Edits = editable(*T.Code);
  Data += formatv("const Module Code = {{{0}\n};\n",
                  filled({quoted(T.SourceName), "{" + join(Texts, ", ") + "}",
                          toStringRef(Options.FastMath).str(), Kernels,
                          Variables, utostr(T.Arch), Edits}));
}

std::string TableWriter::write(const Table &T) {
  if (T.Code)
    module(T);
  if (!Embedded.empty() && !Options.InTree)
    append_values(Out.Flags, "-I", Options.OutputDir);

  std::string Bindings;
  for (const Table::Binding &B : T.Bindings)
    Bindings +=
        formatv("      {{{0}, {1}},\n",
                B.IsTyped ? "cuclid::typed::" +
                                StringRef(B.Address).split("::").second.str()
                          : B.Address,
                quoted(B.LinkName));
  if (!Bindings.empty())
    Bindings = "  static const Binding Bindings[] = {\n" + Bindings + "  };\n";
  return formatv(R"({0}namespace cuclid {{
namespace {{

{1}{2}
// This runs before the constructors of the program's globals.
__attribute__((constructor(101))) void registerDeviceCode() {{
{3}  static const Registration Registered({4}, {5}{6});
}

} // namespace
} // namespace cuclid
)",
                 Embedded, T.Assertions, Data, Bindings,
                 T.Code ? "&Code" : "linkedCode()",
                 Bindings.empty() ? "{}" : "Bindings",
                 T.HasFacts ? ", cuclid_facts()" : "");
}

std::string writeTable(const Table &T, const HostOptions &Options,
                       HostCode &Out) {
  return TableWriter(Options, Out).write(T);
}

} // namespace cuclid

#include "Host/Host.h"
#include "Frontend/Declarations.h"
#include "Frontend/Parse.h"
#include "Host/Branches.h"
#include "Host/Checks.h"
#include "Host/Headers.h"
#include "Host/RawTokens.h"
#include "Host/Rewrite.h"
#include "Host/Table.h"
#include "Support/Stage.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

using namespace clang;
using llvm::formatv;

namespace cuclid {

/// Kernels and variables, by the expression that gives their address.
using Symbols =
    llvm::MapVector<std::string, const ValueDecl *, llvm::StringMap<unsigned>>;

static std::string displayName(const NamedDecl &D) {
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  D.getNameForDiagnostic(OS, D.getASTContext().getPrintingPolicy(),
                         /*Qualified=*/true);
  return Name;
}

static Symbols symbolsOf(const ParsedUnit &Unit, Speller &Names,
                         Diagnostics &Diags) {
  Symbols All;
  auto Add = [&](const ValueDecl *D) {
    std::optional<std::string> Address = Names.address(*D);
    if (Address && All.insert({*Address, D}).second)
      return;
    // What host code cannot name, it cannot ask for.
    const auto *Kernel = dyn_cast<FunctionDecl>(D);
    if (!Kernel)
      return;
    SourceLocation Use = Kernel->getPointOfInstantiation();
    Diags.report(locate(Unit.AST.getSourceManager(),
                        Use.isValid() ? Use : D->getLocation()),
                 Diag::Unnameable, displayName(*D));
  };
  llvm::for_each(Unit.Kernels, Add);
  for (const VarDecl *V : Unit.Variables)
    if (!isManaged(*V))
      Add(V);
  return All;
}

static std::string includesFor(const HostOptions &Options) {
  return std::string(Options.Editable ? "#include <cuclid/edits.h>\n" : "") +
         "#include <cuclid/host.h>\n";
}

static std::string prologue(const ParsedUnit &Unit, const HostOptions &Options,
                            bool NeedsCode) {
  std::string Text =
      formatv("// The host side of {0}, translated by Cuclid.\n",
              quoted(llvm::sys::path::filename(Unit.Request.Path)));
  for (StringRef Macro : Unit.Request.Opts.macros(Options::Language::Cuda)) {
    auto [Name, Value] = Macro.split('=');
    Text += formatv("#define {0} {1}\n", Name, Value);
  }
  Text += includesFor(Options);
  if (Unit.Request.Opts.Verify)
    Text += "#include <cuclid/verify.h>\n";
  for (const std::string &Name : Unit.Preprocessed.RemovedNames)
    Text += "using " + Name + ";\n";
  if (Unit.Request.Opts.Relocatable)
    Text += "namespace cuclid { static const Module *linkedCode(); }\n";
  if (NeedsCode)
    Text += "namespace cuclid { namespace { extern const Module Code; } }\n";
  return Text;
}

static std::string assertions(ArrayRef<Check> Checks, bool OfMacros) {
  std::string Text;
  for (const Check &C : Checks)
    if (C.IsMacro == OfMacros && !C.Condition.empty())
      Text += formatv(false,
                      OfMacros ? "#ifdef {1}\nCUCLID_BAKED_IN({0});\n#endif\n"
                               : "CUCLID_BAKED_IN({0});\n",
                      C.Condition, C.Subject);
  return Text;
}

/// The user's macros must not touch the words of the table.
static std::string undefineMacros(const ParsedUnit &Unit, StringRef Table) {
  llvm::SetVector<StringRef> Clashing;
  for (const RawToken &T : rawTokens(Table))
    if (T.Kind == tok::raw_identifier && Unit.PP.isMacroDefined(T.Text))
      Clashing.insert(T.Text);
  std::string Text;
  for (StringRef Name : Clashing)
    Text += formatv("#undef {0}\n", Name);
  return Text;
}

/// Unlike the table, it needs some of the user's macros.
static std::string factsFunction(const ParsedUnit &Unit,
                                 ArrayRef<Check> Checks) {
  std::string Plain, OfMacros;
  for (const Check &C : Checks)
    for (const std::string &Row : C.Facts)
      (C.IsMacro ? OfMacros : Plain) += formatv(
          false,
          C.IsMacro ? "#ifdef {1}\n      {0},\n#endif\n" : "      {0},\n", Row,
          C.Subject);
  return formatv(R"({0}
namespace cuclid {{
// What the host and the kernels each define. The runtime compares the two.
static List<Fact> cuclid_facts() {{
  static const Fact cuclid_rows[] = {{
{1}{2}      Fact(),
  };
  return cuclid_rows;
}
} // namespace cuclid

)",
                 undefineMacros(Unit, Plain + "List Fact shared constant"),
                 OfMacros, Plain);
}

/// Do the twin's bytes start as the device's variable does? Addresses and
/// function ids differ, and so may what a call gives.
static bool startsLikeDevice(const VarDecl &V) {
  std::function<bool(QualType)> IsPlain = [&](QualType T) {
    T = V.getASTContext().getBaseElementType(T);
    const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
    if (!Class)
      return T->isEnumeralType() ||
             (T->isArithmeticType() &&
              !T->isSpecificBuiltinType(BuiltinType::LongDouble));
    return Class->hasDefinition() && !Class->isDynamicClass() &&
           llvm::all_of(Class->bases(),
                        [&](const CXXBaseSpecifier &B) {
                          return IsPlain(B.getType());
                        }) &&
           llvm::all_of(Class->fields(), [&](const FieldDecl *F) {
             return IsPlain(F->getType());
           });
  };
  std::function<bool(const Stmt *)> Calls = [&](const Stmt *S) {
    const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(S);
    return S && (isa<CallExpr, CXXDefaultInitExpr>(S) ||
                 (Construct && !Construct->getConstructor()->isTrivial()) ||
                 llvm::any_of(S->children(), Calls));
  };
  return V.isThisDeclarationADefinition() && IsPlain(V.getType()) &&
         !Calls(V.getInit()) &&
         (!V.hasInit() || V.getInit()->isConstantInitializer(V.getASTContext(),
                                                             /*ForRef=*/false));
}

namespace {

/// Takes what the device's parse knows to the parse that matches the host
/// compiler's view. For most files they are the same one.
class HostWriter {
public:
  HostWriter(const ParsedUnit &Device, const LoweredUnit &Lowered,
             const Program *Code, const HostOptions &Options,
             Diagnostics &Diags)
      : Device(Device), Lowered(Lowered), Code(Code), Options(Options),
        Diags(Diags) {}

  HostCode run();

private:
  void write(const ParsedUnit &View, ArrayRef<Check> Checks);
  std::string ending(const ParsedUnit &View, ArrayRef<Check> Checks,
                     const Table &T);
  std::vector<Table::Binding> bind(const ParsedUnit &View, Speller &Names);

  const ParsedUnit &Device;
  const LoweredUnit &Lowered;
  const Program *Code;
  const HostOptions &Options;
  Diagnostics &Diags;
  HostCode Out;
};

} // namespace

std::vector<Table::Binding> HostWriter::bind(const ParsedUnit &View,
                                             Speller &Names) {
  const SourceManager &Sources = View.AST.getSourceManager();
  Speller DeviceNames(Device.AST);
  const Symbols OnDevice = symbolsOf(Device, DeviceNames, Diags);
  std::vector<Table::Binding> Bindings;
  for (const auto &[Address, D] : symbolsOf(View, Names, Diags)) {
    if (auto Linked = Lowered.LinkNames.find(OnDevice.lookup(Address));
        Linked != Lowered.LinkNames.end())
      Bindings.push_back(
          {Address, Linked->second,
           /*IsTyped=*/Options.Editable &&
               (isa<FunctionDecl>(D) ||
                (&View == &Device && startsLikeDevice(*cast<VarDecl>(D))))});
    else if (isa<FunctionDecl>(D) &&
             !Sources.isInSystemHeader(D->getLocation()))
      Diags.report(locate(Sources, D->getLocation()), Diag::HostOnlyKernel,
                   displayName(*D));
  }
  // A managed variable's own declaration stays under another name.
  for (const VarDecl *V : Device.Variables)
    if (Options.Editable && &View == &Device && isManaged(*V) &&
        startsLikeDevice(*V))
      if (std::optional<std::string> Name = Names.name(*V))
        Bindings.push_back({"cuclid::variable(" +
                                Name->insert(Name->size() - V->getName().size(),
                                             ManagedPrefix) +
                                ")",
                            Lowered.LinkNames.lookup(V), /*IsTyped=*/true});
  return Bindings;
}

std::string HostWriter::ending(const ParsedUnit &View, ArrayRef<Check> Checks,
                               const Table &T) {
  const std::string Tail = writeTable(T, Options, Out);
  return "// The device side, for the runtime.\nCUCLID_BEGIN_TABLE\n" +
         (Options.InTree ? guardMacros(Device, View, Checks) : "") +
         assertions(Checks, /*OfMacros=*/true) +
         (T.HasFacts ? factsFunction(View, Checks) : "") +
         undefineMacros(View, Tail) + Tail;
}

void HostWriter::write(const ParsedUnit &View, ArrayRef<Check> Checks) {
  Speller Names(View.AST);
  Table T{llvm::sys::path::filename(View.Request.Path).str(),
          View.Request.Opts.cudaArch(),
          Code,
          bind(View, Names),
          assertions(Checks, /*OfMacros=*/false),
          Options.Editable && llvm::any_of(Checks, [](const Check &C) {
            return !C.Facts.empty();
          })};

  llvm::StringMap<std::string> Managed;
  for (const VarDecl *V : Device.Variables)
    if (isManaged(*V))
      Managed[Speller(Device.AST).name(*V).value_or("")] =
          Lowered.LinkNames.lookup(V);
  Editor Edits(View, Diags);
  Rewrite Changes{View, Edits, Diags, Names, Managed};
  rewriteSource(Changes, Device);

  const std::string Name = Options.Stem + ".cpp";
  Out.Files.push_back({Name, ""});
  std::string Text = prologue(View, Options, Code && !Managed.empty());
  // Under -rdc, a file may have only functions, whose constants still count.
  const bool HasTable = !T.Bindings.empty() || !Managed.empty() ||
                        (Options.Editable && !Device.Exported.empty());
  if (Options.InTree) {
    const TextEdits Made = Edits.finish();
    Out.Read = readingsOf(View.PP, View.Preprocessed, &Made);
    Out.Prologue = std::move(Text);
    Text = HasTable ? "\n" + ending(View, Checks, T) : "";
  } else {
    EditedFiles Files = copyEditedFiles(View, Edits.finish(), Options);
    llvm::append_range(Out.Files, Files.Headers);
    StringRef Home = llvm::sys::path::parent_path(View.Request.Path);
    Out.Flags = {"-iquote", Home.empty() ? "." : Home.str()};
    Text += Files.Source;
    if (HasTable)
      Text += formatv("\n\n#line {0} {1}\n{2}", llvm::count(Text, '\n') + 4,
                      quoted(Name), ending(View, Checks, T));
  }
  Out.Files.front().Text = std::move(Text);
}

HostCode HostWriter::run() {
  if (Options.InTree)
    warnOfUnportedBranches(Device, Diags);
  const DeviceBodies Bodies(Device);
  std::vector<Check> Checks = checksFor(Device, Lowered, Bodies);
  if (!hostSeesOtherCode(Device, Bodies)) {
    write(Device, Checks);
    return std::move(Out);
  }
  ParseRequest AsHost = Device.Request;
  AsHost.AsHost = true;
  Out.FilesRead = parse(AsHost, Diags, [&](const ParsedUnit &View) {
    keepThoseThatHold(Checks, View);
    write(View, Checks);
  });
  return std::move(Out);
}

std::optional<HostCode> rewriteHost(const ParsedUnit &Unit,
                                    const LoweredUnit &Lowered,
                                    const Program *Code,
                                    const HostOptions &Options,
                                    Diagnostics &Diags) {
  Stage Rewriting("host");
  HostCode Result = HostWriter(Unit, Lowered, Code, Options, Diags).run();
  if (Diags.hasErrors())
    return std::nullopt;
  return Result;
}

HostCode writeDeviceLink(const Program &Code, const HostOptions &Options) {
  HostCode Out{{{Options.Stem + ".cpp", ""}}};
  const std::string Tail = writeTable(
      {Options.InTree ? "the device link" : Options.Stem, Options.Arch, &Code},
      Options, Out);
  Out.Prologue =
      "// Linked device code, written by Cuclid.\n" + includesFor(Options);
  Out.Files.front().Text =
      (Options.InTree ? "" : Out.Prologue) + "CUCLID_BEGIN_TABLE\n" + Tail;
  return Out;
}

} // namespace cuclid

#include "Host/Branches.h"
#include "Frontend/Transcript.h"
#include "Host/Conditionals.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"
#include <set>

using namespace clang;
using llvm::formatv;

namespace cuclid {
namespace {

/// One reading of one of the user's files.
struct UserFile {
  SourceLocation Top;
  std::vector<Branch> Branches;
  std::vector<Span> Skipped;

  SourceLocation place(const Branch &B) const {
    return Top.getLocWithOffset(B.Directive);
  }
};

} // namespace

static std::vector<UserFile> userFiles(const SourceManager &Sources,
                                       const Transcript &Read) {
  std::map<FileID, UserFile> Files;
  auto Add = [&](FileID File) {
    if (File.isInvalid())
      return;
    if (SourceLocation Top = Sources.getLocForStartOfFile(File);
        !Sources.isInSystemHeader(Top))
      Files[File] = {Top, branchesOf(Sources.getBufferData(File))};
  };
  Add(Sources.getMainFileID());
  for (const Transcript::Include &I : Read.Includes)
    Add(I.Entered);
  for (SourceRange Range : Read.Skipped)
    if (auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
        Files.contains(File))
      Files[File].Skipped.push_back(
          {Begin, Sources.getFileOffset(Range.getEnd())});
  auto All = llvm::make_second_range(Files);
  return {All.begin(), All.end()};
}

static void warn(const SourceManager &Sources, const Transcript &Read,
                 const DeviceBodies *Bodies, Diagnostics &Diags) {
  for (const UserFile &File : userFiles(Sources, Read))
    for (auto [Index, B] : llvm::enumerate(File.Branches))
      if (Index && !B.IsGuard && B.isSkipped(File.Skipped) &&
          !dependsOnCompiler(File.Branches, Index) &&
          (B.HasCuda || (B.HasCode && Bodies && Bodies->around(File.place(B)))))
        Diags.report(locate(Sources, File.place(B)), Diag::UnportedBranch);
}

void warnOfUnportedBranches(const ParsedUnit &Unit, Diagnostics &Diags) {
  const DeviceBodies Bodies(Unit);
  warn(Unit.AST.getSourceManager(), Unit.Preprocessed, &Bodies, Diags);
}

void warnOfUnportedBranches(const SourceManager &Sources,
                            const Transcript &Read, Diagnostics &Diags) {
  warn(Sources, Read, nullptr, Diags);
}

namespace {

/// Finds the macros that device code depends on.
class Influences {
public:
  explicit Influences(const ParsedUnit &Device)
      : Device(Device), Bodies(Device),
        Files(userFiles(Device.AST.getSourceManager(), Device.Preprocessed)) {
    const SourceManager &Sources = Device.AST.getSourceManager();
    for (const DeviceBodies::Body &Body : Bodies.all())
      if (!Sources.isInSystemHeader(Body.InFile.getBegin()))
        for (const RawToken &T : rawTokens(Lexer::getSourceText(
                 Sources.getExpansionRange(Body.Function->getSourceRange()),
                 Sources, Device.AST.getLangOpts())))
          if (T.Kind == tok::raw_identifier)
            use(T.Text);
    for (size_t Known = -1; std::exchange(Known, Used.size()) != Used.size();)
      for (const UserFile &File : Files)
        for (size_t Index = 1; Index < File.Branches.size(); ++Index)
          consider(File, Index);
  }

  /// Names in device code, in its macros, and in the conditions that shape it.
  std::set<StringRef> Used;
  /// Those of the conditions.
  llvm::StringSet<> Tested;
  /// Macros that a condition decides, as it may otherwise for another compiler.
  llvm::StringSet<> Decided;

private:
  void use(StringRef Name) {
    if (!Used.insert(Name).second)
      return;
    for (const MacroDirective *Each = Device.PP.getLocalMacroDirectiveHistory(
             Device.PP.getIdentifierInfo(Name));
         Each; Each = Each->getPrevious())
      if (const MacroInfo *Macro = Each->getMacroInfo())
        for (const Token &T : Macro->tokens())
          if (T.is(tok::identifier))
            use(T.getIdentifierInfo()->getName());
  }

  void consider(const UserFile &File, size_t Index) {
    const Branch &B = File.Branches[Index];
    auto IsUsed = [&](StringRef Name) { return Used.contains(Name); };
    const bool Matters =
        B.HasCuda || B.HasCodeForBoth || Bodies.around(File.place(B)) ||
        llvm::any_of(B.Macros, IsUsed) || llvm::any_of(B.Declared, IsUsed);
    for (; Index; Index = File.Branches[Index].Parent) {
      const Branch &Around = File.Branches[Index];
      if (Around.IsGuard)
        continue;
      Decided.insert_range(B.Macros);
      if (Matters)
        for (StringRef Name : Around.Tested) {
          Tested.insert(Name);
          use(Name);
        }
    }
  }

  const ParsedUnit &Device;
  const DeviceBodies Bodies;
  const std::vector<UserFile> Files;
};

} // namespace

/// What \p Macro stands for, if any compiler would make the same string of it.
static std::optional<std::string> plainMeaning(const Preprocessor &PP,
                                               const MacroInfo &Macro) {
  // The comparison recurses for each character.
  constexpr size_t MaxLength = 200;
  std::string Text;
  for (const Token &T : Macro.tokens()) {
    if (const IdentifierInfo *Name = T.getIdentifierInfo();
        T.is(tok::hashhash) || (Name && (Name->hasMacroDefinition() ||
                                         Name->getName().starts_with("__"))))
      return std::nullopt;
    Text +=
        (T.hasLeadingSpace() && !Text.empty() ? " " : "") + PP.getSpelling(T);
  }
  // A path may change with the place of the tree.
  if (Macro.isFunctionLike() || Text.size() > MaxLength ||
      StringRef(Text).contains("\"/") ||
      StringRef(Text).count('(') != StringRef(Text).count(')'))
    return std::nullopt;
  return Text;
}

std::string guardMacros(const ParsedUnit &Device, const ParsedUnit &View,
                        ArrayRef<Check> Checks) {
  constexpr const char *Stop =
      "#{0} {1}\n#error \"the OpenCL kernels were ported {2} {1}; port again, "
      "or edit them and this check\"\n#endif\n";
  const SourceManager &Sources = View.AST.getSourceManager();
  const Influences Found(Device);
  std::string Text;
  for (StringRef Name : Found.Used) {
    const MacroInfo *Macro =
        View.PP.getMacroInfo(View.PP.getIdentifierInfo(Name));
    const SourceLocation Where =
        Macro ? Macro->getDefinitionLoc() : SourceLocation();
    if (Name.starts_with("__") || Found.Decided.contains(Name) ||
        (Name.size() > 1 && Name[0] == '_' && isUppercase(Name[1]) &&
         Name != "_DEBUG") ||
        (Macro && (Where.isInvalid() || Sources.isInSystemHeader(Where) ||
                   Sources.isWrittenInBuiltinFile(Where))))
      continue;
    if (Found.Tested.contains(Name))
      Text += formatv(Stop, Macro ? "ifndef" : "ifdef", Name,
                      Macro ? "with" : "without");
    const auto Meaning = Macro ? plainMeaning(View.PP, *Macro) : std::nullopt;
    if (Meaning && !Meaning->empty() &&
        llvm::none_of(Checks, [&](const Check &C) {
          return C.IsMacro && C.Subject == Name;
        }))
      Text +=
          formatv("CUCLID_BAKED_IN_AS({0}, {1});\n", Name, quoted(*Meaning));
  }
  return Text;
}

} // namespace cuclid

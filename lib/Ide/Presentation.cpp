#include "Ide/Presentation.h"
#include "Driver/Files.h"
#include "Ide/Includes.h"
#include "Print/Print.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid {

/// A template may have hundreds.
constexpr size_t MaxInstantiationsShown = 4;

static bool isWordCharacter(char C) {
  return isAlnum(C) || C == '_' || !isASCII(C);
}

static lsp::Range rangeOf(int Number, StringRef Line, size_t Start,
                          size_t End) {
  return {{Number, int(lengthInUTF16(Line.take_front(Start)))},
          {Number, int(lengthInUTF16(Line.take_front(End)))}};
}

/// The word or the one character that \p D points at.
static lsp::Range rangeOf(const Diagnostic &D) {
  if (!D.Where)
    return {};
  StringRef Line = StringRef(D.Excerpt).rtrim();
  const size_t Start = D.Where.Column - 1;
  const size_t Word = Line.substr(Start).take_while(isWordCharacter).size();
  return rangeOf(D.Where.Line - 1, Line, Start,
                 Start + std::max<size_t>(Word, 1));
}

static bool isIn(OpenFile File, Loc Where) {
  return Where.File.empty() || absolutePath(Where.File) == File.Path;
}

/// Where \p File leads to \p D, which is in another.
static lsp::Range wayTo(OpenFile File, const Diagnostic &D,
                        ArrayRef<Diagnostic> Notes) {
  for (const Diagnostic &Note : Notes)
    if (Note.Where && isIn(File, Note.Where))
      return rangeOf(Note);
  for (const IncludeLine &Line : includeLines(File.Text))
    if (Line.names(D.Where.File))
      return rangeOf(Line.Number, Line.Text, 0, Line.Text.rtrim().size());
  return {};
}

static void relate(lsp::Diagnostic &Out, const Diagnostic &D) {
  if (!D.Where)
    return;
  if (auto Address = expectedToOptional(
          lsp::URIForFile::fromFile(absolutePath(D.Where.File)))) {
    if (!Out.relatedInformation)
      Out.relatedInformation.emplace();
    Out.relatedInformation->emplace_back(lsp::Location(*Address, rangeOf(D)),
                                         D.Message);
  }
}

std::vector<lsp::Diagnostic> diagnosticsFor(OpenFile File,
                                            const FileFacts &Facts) {
  // In the order of Severity.
  static constexpr lsp::DiagnosticSeverity Levels[] = {
      lsp::DiagnosticSeverity::Error, lsp::DiagnosticSeverity::Warning,
      lsp::DiagnosticSeverity::Information, lsp::DiagnosticSeverity::Hint};
  std::vector<lsp::Diagnostic> All;
  forEachWithNotes(
      Facts.Messages, [&](const Diagnostic &D, ArrayRef<Diagnostic> Notes) {
        lsp::Diagnostic Out{.range = rangeOf(D),
                            .severity = Levels[static_cast<size_t>(D.Level)],
                            .source = "cuclid",
                            .message = D.Message};
        if (!isIn(File, D.Where) && D.Id != Diag::NotTranslated) {
          if (D.Level != Severity::Error || Facts.Source != File.Path)
            return;
          Out.range = wayTo(File, D, Notes);
          Out.message =
              formatv("in {0}:{1}: {2}", sys::path::filename(D.Where.File),
                      D.Where.Line, D.Message);
          relate(Out, D);
        }
        if (!D.Hint.empty())
          Out.message += "\nhint: " + D.Hint;
        for (const Diagnostic &Note : Notes)
          relate(Out, Note);
        All.push_back(std::move(Out));
      });
  return All;
}

/// `sum` for `ns::sum<a::b>`.
static StringRef bareName(const KernelFacts &Kernel) {
  StringRef Name = StringRef(Kernel.Name).split('<').first;
  return Name.substr(Name.rfind(':') + 1);
}

static std::string describe(const KernelFacts &Kernel) {
  std::string Text = "`" + Kernel.Name + "` in OpenCL C\n";
  // A comment in the kernel must not end the block.
  std::string Fence = "```";
  while (StringRef(Kernel.OpenCL).contains(Fence))
    Fence += '`';
  return Text + Fence + "c\n" + formatOpenCL(Kernel.OpenCL) + "\n" + Fence +
         "\n";
}

std::optional<lsp::Hover> hoverFor(OpenFile File, const FileFacts &Facts,
                                   lsp::Position At) {
  const auto Lines = to_vector(split(File.Text, '\n'));
  if (size_t(At.line) >= Lines.size())
    return std::nullopt;
  const StringRef Line = Lines[At.line];
  size_t Start = 0;
  while (Start < Line.size() &&
         int(lengthInUTF16(Line.take_front(Start + 1))) <= At.character)
    ++Start;
  while (Start > 0 && isWordCharacter(Line[Start - 1]))
    --Start;
  const StringRef Word = Line.substr(Start).take_while(isWordCharacter);

  auto IsNamed = [&](const KernelFacts &K) { return bareName(K) == Word; };
  auto IsAround = [&](const KernelFacts &K) {
    const size_t Offset = At.line + 1 - int64_t(K.FirstLine);
    return Offset <= StringRef(K.Cuda).count('\n') && isIn(File, K.Where);
  };
  const bool IsInKernel = any_of(Facts.Kernels, IsAround);
  const auto Kernels = to_vector(make_pointer_range(
      make_filter_range(Facts.Kernels, [&](const KernelFacts &K) {
        return !K.OpenCL.empty() && (IsInKernel ? IsAround(K) : IsNamed(K));
      })));
  if (Kernels.empty())
    return std::nullopt;

  lsp::Hover Out(rangeOf(At.line, Line, Start, Start + Word.size()));
  for (const KernelFacts *K :
       ArrayRef(Kernels).take_front(MaxInstantiationsShown))
    Out.contents.value += describe(*K);
  if (Kernels.size() > MaxInstantiationsShown)
    Out.contents.value +=
        formatv("and {0} more", Kernels.size() - MaxInstantiationsShown);
  return Out;
}

} // namespace cuclid

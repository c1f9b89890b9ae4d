#include "Port/KernelParts.h"
#include "Port/Paths.h"
#include "cuclid/text/KernelText.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace cuclid {

using text::Definition;

/// The comments in \p Gap, which lies between two definitions.
static std::string commentsIn(StringRef Gap) {
  Gap = Gap.ltrim('\n');
  Gap.consume_front("#endif\n");
  Gap = Gap.ltrim('\n');
  Gap.consume_front("#ifdef cl_khr_fp64\n");
  return Gap.str();
}

static KernelPart partOf(const Definition &Each,
                         const Program::Origins &Origins) {
  KernelPart Part{.Name =
                      Each.Names.empty() ? "" : std::string(Each.Names.back()),
                  .IsMacro = Each.Kind == Definition::Macro,
                  .IsCostly = Each.Kind >= Definition::Function &&
                              Each.Tokens.front() != "static",
                  .IsGuarded = Each.NeedsDouble};
  if (auto Found = Origins.find(Part.Name); Found != Origins.end()) {
    const auto &[Where, NeedsDouble] = Found->second;
    Part.IsOption = Where.File.starts_with('<');
    Part.Origin = Where.File.starts_with('/') ? realFile(Where.File) : "";
    Part.Line = Where.Line;
    Part.NeedsDouble = NeedsDouble;
  }
  std::set<StringRef> Words;
  copy_if(Each.Tokens, std::inserter(Words, Words.end()), text::isName);
  Part.Words.assign(Words.begin(), Words.end());
  return Part;
}

void splitKernelText(StringRef OpenCL, const Program::Origins &Origins,
                     PortedUnit &Into) {
  const text::KernelText Whole(OpenCL);
  // Where each definition went; none for the heading.
  std::vector<std::optional<unsigned>> Places;
  size_t Done = 0;
  for (const Definition &Each : Whole.definitions()) {
    const size_t Begin = Each.text().data() - OpenCL.data();
    const size_t End = OpenCL.find('\n', Begin + Each.text().size()) + 1;
    Places.emplace_back();
    if (Each.Kind <= Definition::Setting && Into.Parts.empty()) {
      Into.KernelHeading += OpenCL.slice(Done, End);
    } else if (Each.Tokens.front() == "CUCLID_CHECK_SIZE") {
      Into.Parts.back().Text += OpenCL.slice(Done, End);
    } else {
      Places.back() = Into.Parts.size();
      Into.Parts.push_back(partOf(Each, Origins));
      Into.Parts.back().Text = commentsIn(OpenCL.slice(Done, Begin)) +
                               OpenCL.slice(Begin, End).str();
    }
    Done = End;
  }
  // Only a macro can name what comes after it; otherwise that is a namesake.
  for (auto [Each, Place] : zip(Whole.definitions(), Places))
    for (size_t Used : Each.Uses)
      if (Place && Places[Used] &&
          (Places[Used] < Place || Each.Kind == Definition::Macro))
        Into.Parts[*Place].Uses.push_back(*Places[Used]);
}

void PartWriter::leaveDouble() {
  if (std::exchange(InDouble, false))
    Text += "#endif\n";
}

void PartWriter::add(const KernelPart &Part, bool GuardsDouble,
                     StringRef Guard) {
  if (!GuardsDouble || !Guard.empty())
    leaveDouble();
  const bool IsPlainMacro = Part.IsMacro && Guard.empty();
  if (!std::exchange(InMacros, IsPlainMacro) || !IsPlainMacro)
    Text += '\n';
  if (!Guard.empty())
    Text += "#ifdef " + Guard.str() + "\n";
  if (GuardsDouble && !std::exchange(InDouble, true))
    Text += "#ifdef cl_khr_fp64\n";
  Text += Part.Text;
  if (!Guard.empty()) {
    leaveDouble();
    Text += "#endif\n";
  }
}

void PartWriter::addLines(StringRef Lines) {
  if (Lines.empty())
    return;
  leaveDouble();
  InMacros = false;
  Text += "\n" + Lines.str();
}

std::string PartWriter::finish() {
  leaveDouble();
  return std::move(Text);
}

} // namespace cuclid

#include "Report.h"

#include <nlohmann/json.hpp>
#include <tinyxml2.h>

#include <algorithm>
#include <numeric>

namespace cuclid::verify {
namespace {

using Json = nlohmann::ordered_json;

struct Wording {
  const char *Key;     ///< In JSON.
  const char *Heading; ///< In the summary.
  const char *Severity;
  const char *Lead; ///< Of a message.
};

/// In the order of Verdict.
constexpr std::array<Wording, VerdictCount> Wordings = {{
    {"verified", "verified"},
    {"sampled", "verified on a sample"},
    {"rounding-dependent", "rounding-dependent", "warning",
     "rounding-dependent: "},
    {"order-dependent", "order-dependent", "warning", "order-dependent: "},
    {"unchecked", "could not check", "warning", "could not check: "},
    {"differs", "differs", "error", ""},
    {"faults", "faults", "error", ""},
}};

const Wording &wordingOf(Verdict Of) { return Wordings[size_t(Of)]; }

uint64_t checkedLaunches(const KernelRecord &Of) {
  return std::accumulate(Of.Counts.begin(), Of.Counts.end(), uint64_t(0));
}

int exitCodeOf(Verdict Worst, bool IsStrict) {
  if (Worst >= Verdict::Differs)
    return 1;
  return Worst >= (IsStrict ? Verdict::RoundingDependent : Verdict::Unchecked)
             ? 2
             : 0;
}

/// A library's kernels have template arguments that run to pages.
std::string shortName(const KernelRecord &Of) {
  constexpr size_t Longest = 80;
  size_t Arguments = Of.Name.find('<');
  return Of.Name.size() > Longest && Arguments != std::string::npos
             ? Of.Name.substr(0, Arguments) + "<...>"
             : Of.Name;
}

std::string statusOf(const KernelRecord &Of) {
  return Of.worst()    ? wordingOf(*Of.worst()).Key
         : Of.Launches ? "skipped"
                       : "never-launched";
}

std::string line(const Place &Where, const char *Severity,
                 const std::string &Text) {
  std::string Start = "cuclid";
  if (Where.Line)
    Start = Where.File + ":" + std::to_string(Where.Line) +
            (Where.Column ? ":" + std::to_string(Where.Column) : "");
  return Start + ": " + Severity + ": " + Text + "\n";
}

Json toJson(const Place &Where) {
  if (!Where.Line)
    return nullptr;
  return {{"file", Where.File}, {"line", Where.Line}, {"column", Where.Column}};
}

Json toJson(const Event &Of) {
  const Finding &Found = Of.Found;
  Json Object = {{"status", wordingOf(Found.Is).Key},
                 {"kind", Found.Kind},
                 {"message", Found.Main.Text},
                 {"location", toJson(Found.Main.Where)},
                 {"launch", Of.Launch},
                 {"launchedAt", toJson(Of.LaunchedAt)},
                 {"gridDim", {Of.Grid.x, Of.Grid.y, Of.Grid.z}},
                 {"blockDim", {Of.Block.x, Of.Block.y, Of.Block.z}},
                 {"notes", Json::array()}};
  Object.update(Json(Found.Facts));
  for (const Remark &Note : Found.Notes)
    Object["notes"].push_back(
        {{"message", Note.Text}, {"location", toJson(Note.Where)}});
  return Object;
}

std::string dump(const Json &Value, int Indent) {
  return Value.dump(Indent, ' ', false, Json::error_handler_t::replace);
}

/// XML takes only valid UTF-8, and few control characters.
std::string forXml(const std::string &Text) {
  std::string Valid = Json::parse(dump(Text, -1));
  std::ranges::replace_if(
      Valid,
      [](unsigned char Letter) { return Letter < ' ' && Letter != '\n'; }, '?');
  return Valid;
}

} // namespace

std::optional<Verdict> KernelRecord::worst() const {
  for (size_t Index = VerdictCount; Index--;)
    if (Counts[Index])
      return Verdict(Index);
  return std::nullopt;
}

std::string spell(const KernelRecord &Of, const Event &What) {
  const Finding &Found = What.Found;
  const Wording &Words = wordingOf(Found.Is);
  std::string Text = line(Found.Main.Where, Words.Severity,
                          "kernel '" + shortName(Of) + "', launch " +
                              std::to_string(What.Launch) + ": " + Words.Lead +
                              Found.Main.Text);
  for (const Remark &Note : Found.Notes)
    Text += line(Note.Where, "note", Note.Text);
  return Text + line(What.LaunchedAt, "note",
                     std::string(What.LaunchedAt.Line
                                     ? "launched here"
                                     : "launched outside the CUDA sources") +
                         ", with grid " + spellIndex(What.Grid) +
                         " and block " + spellIndex(What.Block));
}

int Report::exitCode() const {
  std::optional<Verdict> Worst;
  for (const KernelRecord &Each : Kernels)
    Worst = std::max(Worst, Each.worst());
  return exitCodeOf(Worst.value_or(Verdict::Unchecked), Options.IsStrict);
}

std::string Report::summary() const {
  std::string Text;
  // Kernels whose short names are the same share an entry.
  auto AddRow = [&](const std::string &Heading, const auto &Count,
                    bool IsCounted) {
    std::map<std::string, uint64_t> Totals;
    std::vector<std::string> Names;
    for (const KernelRecord &Each : Kernels)
      if (uint64_t Own = Count(Each))
        if (std::string Name = shortName(Each); (Totals[Name] += Own) == Own)
          Names.push_back(Name);
    for (const std::string &Name : Names) {
      Text += &Name == Names.data() ? "  " + Heading + ": " : ", ";
      Text += Name;
      if (IsCounted)
        Text += " (" + counted(Totals[Name], "launch", "es") + ")";
    }
    Text += Names.empty() ? "" : "\n";
  };
  for (size_t Index = 0; Index < VerdictCount; ++Index)
    AddRow(
        Options.IsReferenceOnly && !Index ? "without faults"
                                          : Wordings[Index].Heading,
        [&](const KernelRecord &Of) { return Of.Counts[Index]; }, true);
  AddRow(
      "skipped",
      [](const KernelRecord &Of) { return Of.Launches - checkedLaunches(Of); },
      true);
  AddRow(
      "never launched", [](const KernelRecord &Of) { return !Of.Launches; },
      false);

  uint64_t Checked = 0;
  for (const KernelRecord &Each : Kernels)
    Checked += checkedLaunches(Each);
  constexpr std::array Results = {"passed", "failed", "inconclusive"};
  return std::string("cuclid verify: ") + Results[exitCode()] + ": " +
         (!Checked ? "no launch was checked"
                   : counted(Checked, "launch", "es") + " on " +
                         (Options.IsReferenceOnly ? "the reference alone"
                                                  : Device)) +
         "\n" + Text;
}

std::string Report::json() const {
  Json All = {{"version", 1},
              {"exitCode", exitCode()},
              {"device", Options.IsReferenceOnly ? Json() : Json(Device)},
              {"kernels", Json::array()}};
  for (const KernelRecord &Each : Kernels) {
    Json Launches = {{"total", Each.Launches}};
    for (size_t Index = 0; Index < VerdictCount; ++Index)
      Launches[Wordings[Index].Key] = Each.Counts[Index];
    Json Findings = Json::array();
    for (const Event &What : Each.Events)
      Findings.push_back(toJson(What));
    All["kernels"].push_back({{"name", Each.Name},
                              {"module", Each.Module},
                              {"status", statusOf(Each)},
                              {"launches", Launches},
                              {"findings", Findings}});
  }
  return dump(All, 2) + "\n";
}

std::string Report::junit() const {
  tinyxml2::XMLDocument Document;
  Document.InsertEndChild(Document.NewDeclaration());
  tinyxml2::XMLElement *Suites = Document.NewElement("testsuites");
  Document.InsertEndChild(Suites);
  tinyxml2::XMLElement *Suite = Suites->InsertNewChildElement("testsuite");
  Suite->SetAttribute("name", "cuclid verify");
  std::map<std::string, unsigned> Totals;
  auto AddCase = [&](const std::string &Class, const std::string &Name,
                     const char *Result, const std::string &Status,
                     const std::string &Details) {
    tinyxml2::XMLElement *Case = Suite->InsertNewChildElement("testcase");
    Case->SetAttribute("classname", forXml(Class).c_str());
    Case->SetAttribute("name", forXml(Name).c_str());
    ++Totals["testcase"];
    if (!Result)
      return;
    ++Totals[Result];
    tinyxml2::XMLElement *Child = Case->InsertNewChildElement(Result);
    Child->SetAttribute("message", Status.c_str());
    Child->SetText(forXml(Details).c_str());
  };

  for (const KernelRecord &Each : Kernels) {
    std::optional<Verdict> Worst = Each.worst();
    constexpr std::array ByExitCode = {"skipped", "failure", "error"};
    const char *Result = !Worst ? "skipped"
                         : *Worst <= Verdict::Sampled
                             ? nullptr
                             : ByExitCode[exitCodeOf(*Worst, Options.IsStrict)];
    std::string Details;
    for (const Event &What : Each.Events)
      Details += spell(Each, What);
    AddCase(Each.Module, Each.Name, Result, statusOf(Each), Details);
  }
  if (std::ranges::none_of(Kernels, checkedLaunches))
    AddCase("cuclid verify", "launches", "error", "no launch was checked", "");
  Suite->SetAttribute("tests", Totals["testcase"]);
  Suite->SetAttribute("failures", Totals["failure"]);
  Suite->SetAttribute("errors", Totals["error"]);
  Suite->SetAttribute("skipped", Totals["skipped"]);
  tinyxml2::XMLPrinter Printer;
  Document.Print(&Printer);
  return Printer.CStr();
}

} // namespace cuclid::verify

#include "Project/Report.h"
#include "Driver/Files.h"
#include "Project/Tally.h"
#include <fstream>

using namespace llvm;

namespace cuclid {

/// Goes up when a field changes its meaning or is removed.
constexpr int FormatVersion = 1;

constexpr StringLiteral Page =
#include "ReportPage.inc"
    ;

static json::Value toJSON(const Blocker &B) {
  return json::Object{{"cause", asUTF8(B.Cause)},
                      {"hint", asUTF8(B.Hint)},
                      {"file", asUTF8(B.Where.File)},
                      {"line", B.Where.Line},
                      {"sources", json::Array(map_range(B.Sources, asUTF8))},
                      {"alone", B.Alone}};
}

static Error writeData(raw_ostream &OS, StringRef ProjectName, size_t Count,
                       function_ref<Expected<FileFacts>(size_t)> Load) {
  Tally Totals;
  Error Failures = Error::success();
  json::OStream Out(OS, /*IndentSize=*/1);
  Out.object([&] {
    Out.attribute("format", FormatVersion);
    Out.attribute("cuclid", CUCLID_VERSION);
    Out.attribute("project", asUTF8(ProjectName));
    Out.attributeArray("files", [&] {
      FileFacts Facts;
      for (size_t I = 0; !Failures && I < Count; ++I)
        if (!(Failures = Load(I).moveInto(Facts))) {
          Totals.add(Facts);
          Out.value(Facts);
        }
    });
    Out.attribute("blockers", Totals.blockers());
    Out.attribute("summary",
                  json::Object{{"ported", Totals.count(Outcome::Ported)},
                               {"failed", Totals.count(Outcome::Failed)},
                               {"unchanged", Totals.count(Outcome::Unchanged)},
                               {"kernels", Totals.kernels()}});
  });
  OS << '\n';
  return Failures;
}

static Error writePage(raw_ostream &OS, const std::string &DataPath) {
  auto [Before, After] = Page.split("REPORT_DATA");
  OS << Before;
  std::ifstream Data(DataPath);
  // Only a '<' can end the element, and JSON has one only inside a string.
  for (std::string Text; std::getline(Data, Text, '<');)
    OS << Text << (Data.eof() ? "" : "\\u003c");
  OS << After;
  return Data.eof() ? Error::success()
                    : createFileError(DataPath, errnoAsErrorCode());
}

Error writeReport(StringRef Folder, StringRef ProjectName, size_t Count,
                  function_ref<Expected<FileFacts>(size_t)> Load) {
  const std::string DataPath = joinPath(Folder, ReportData);
  if (Error E = streamFile(DataPath, [&](raw_ostream &OS) {
        return writeData(OS, ProjectName, Count, Load);
      }))
    return E;
  return streamFile(joinPath(Folder, ReportPage),
                    [&](raw_ostream &OS) { return writePage(OS, DataPath); });
}

} // namespace cuclid

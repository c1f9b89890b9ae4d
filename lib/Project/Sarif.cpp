#include "Project/Sarif.h"
#include "Driver/Files.h"
#include "Project/Facts.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/LSP/Protocol.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace cuclid {

static Object text(StringRef Text) { return Object{{"text", asUTF8(Text)}}; }

static Object locationOf(const Diagnostic &D) {
  const lsp::URIForFile File =
      cantFail(lsp::URIForFile::fromFile(absolutePath(D.Where.File)));
  Object Physical{{"artifactLocation", Object{{"uri", File.uri().str()}}}};
  // An excerpt that was Latin-1 has grown, and its column may fall short.
  const size_t Before =
      lengthInUTF16(StringRef(D.Excerpt).take_front(D.Where.Column - 1));
  if (D.Where)
    Physical["region"] =
        Object{{"startLine", D.Where.Line}, {"startColumn", Before + 1}};
  return Object{{"physicalLocation", std::move(Physical)}};
}

static Object resultOf(const Diagnostic &D, ArrayRef<Diagnostic> Notes) {
  Object Result{
      {"ruleId", diagName(D.Id)},
      {"level", D.Level == Severity::Remark ? "note" : severityName(D.Level)},
      {"message",
       text(D.Hint.empty() ? D.Message : D.Message + "\nhint: " + D.Hint)}};
  if (!D.Where.File.empty())
    Result["locations"] = Array{locationOf(D)};
  Array Related;
  for (const Diagnostic &Note : Notes) {
    Object Place = Note.Where ? locationOf(Note) : Object();
    Place["id"] = Related.size();
    Place["message"] = text(Note.Message);
    Related.push_back(std::move(Place));
  }
  if (!Related.empty())
    Result["relatedLocations"] = std::move(Related);
  return Result;
}

void printSarif(ArrayRef<Diagnostic> Messages, raw_ostream &OS) {
  SetVector<StringRef> RuleIds;
  Array Results, Rules;
  forEachWithNotes(Messages,
                   [&](const Diagnostic &D, ArrayRef<Diagnostic> Notes) {
                     RuleIds.insert(diagName(D.Id));
                     Results.push_back(resultOf(D, Notes));
                   });
  for (StringRef Id : RuleIds)
    Rules.push_back(Object{{"id", Id}});
  Object Tool{{"name", "Cuclid"},
              {"version", CUCLID_VERSION},
              {"rules", std::move(Rules)}};
  Object Run{{"tool", Object{{"driver", std::move(Tool)}}},
             {"columnKind", "utf16CodeUnits"},
             {"results", std::move(Results)}};
  OS << formatv(
      "{0:2}\n",
      json::Value(Object{
          {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/"
                      "os/schemas/sarif-schema-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", Array{std::move(Run)}}}));
}

} // namespace cuclid

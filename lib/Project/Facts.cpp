#include "Project/Facts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace cuclid {

static constexpr StringRef OutcomeNames[] = {"ported", "unchanged", "failed"};

namespace {

/// Finds source lines, and reads each file once.
class Excerpts {
public:
  explicit Excerpts(vfs::FileSystem &Files) : Files(Files) {}

  void addTo(MutableArrayRef<Diagnostic> Messages) {
    for (Diagnostic &D : Messages)
      if (D.Where)
        if (ArrayRef Lines = linesOf(D.Where.File);
            D.Where.Line <= Lines.size())
          D.Excerpt = Lines[D.Where.Line - 1].take_front(MaxBytes).rtrim('\r');
  }

private:
  static constexpr size_t MaxBytes = 1000;

  struct File {
    std::unique_ptr<MemoryBuffer> Text;
    SmallVector<StringRef, 0> Lines;
  };

  ArrayRef<StringRef> linesOf(StringRef Path) {
    auto [Entry, IsNew] = Read.try_emplace(Path);
    File &F = Entry->second;
    if (IsNew)
      if (auto Text = Files.getBufferForFile(Path)) {
        F.Text = std::move(*Text);
        F.Text->getBuffer().split(F.Lines, '\n');
      }
    return F.Lines;
  }

  vfs::FileSystem &Files;
  StringMap<File> Read;
};

} // namespace

FileFacts gatherFacts(StringRef Source, const Diagnostics &Diags,
                      std::vector<KernelFacts> Kernels,
                      vfs::FileSystem *Files) {
  FileFacts Facts{.Source = Source.str(),
                  .Result =
                      Diags.hasErrors() ? Outcome::Failed : Outcome::Ported,
                  .Messages = Diags.all(),
                  .Kernels = std::move(Kernels)};
  const auto Disk = vfs::getRealFileSystem();
  Excerpts(Files ? *Files : *Disk).addTo(Facts.Messages);
  for (Diagnostic &D : Facts.Messages)
    if (D.Hint.empty() && StringRef(D.Message).ends_with("' file not found"))
      D.Hint = "if the build generates this header, run the build first";
  return Facts;
}

FileFacts failedFacts(StringRef Source, StringRef Why) {
  auto [Message, Hint] = Why.split("\n  hint: ");
  Diagnostics Diags;
  Diags.report({Source, 0, 0}, Diag::NotTranslated, Message, Hint);
  return {.Source = Source.str(), .Messages = Diags.all()};
}

void movePaths(FileFacts &Facts, StringRef From, StringRef To) {
  const std::string Old = From.rtrim('/').str() + "/";
  const std::string New = To.empty() ? "" : To.rtrim('/').str() + "/";
  auto Moved = [&](StringRef Text) {
    std::string Result;
    for (char Before = ' '; !Text.empty();) {
      if (StringRef(" '\"(<").contains(Before) && Text.consume_front(Old)) {
        Result += New;
        Before = '/';
        continue;
      }
      Result += Before = Text.front();
      Text = Text.drop_front();
    }
    return Result;
  };
  auto MovePlace = [&](Loc &Where) {
    Where = {Moved(Where.File), Where.Line, Where.Column};
  };
  auto MoveMessages = [&](MutableArrayRef<Diagnostic> Messages) {
    for (Diagnostic &D : Messages) {
      MovePlace(D.Where);
      D.Message = Moved(D.Message);
      D.Hint = Moved(D.Hint);
    }
  };
  Facts.Source = Moved(Facts.Source);
  Facts.Configuration = Moved(Facts.Configuration);
  MoveMessages(Facts.Messages);
  for (KernelFacts &Kernel : Facts.Kernels) {
    Kernel.Name = Moved(Kernel.Name);
    MovePlace(Kernel.Where);
    MoveMessages(Kernel.Remarks);
  }
}

std::string asUTF8(StringRef Bytes) {
  std::string Text;
  for (size_t Valid = 0; !json::isUTF8(Bytes, &Valid);) {
    Text += Bytes.take_front(Valid);
    char Encoded[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *End = Encoded;
    ConvertCodePointToUTF8(Bytes.bytes_begin()[Valid], End);
    Text.append(Encoded, End);
    Bytes = Bytes.drop_front(Valid + 1);
  }
  return Text + Bytes.str();
}

size_t lengthInUTF16(StringRef UTF8) {
  // One for each first byte, and another if it is the first of four.
  return count_if(UTF8.bytes(), [](uint8_t B) { return (B & 0xC0) != 0x80; }) +
         count_if(UTF8.bytes(), [](uint8_t B) { return B >= 0xF0; });
}

static json::Object placeToJSON(Loc Where) {
  return json::Object{{"file", asUTF8(Where.File)},
                      {"line", Where.Line},
                      {"column", Where.Column}};
}

static bool mapNumber(json::ObjectMapper &Fields, StringLiteral Key,
                      unsigned &Number) {
  uint64_t Wide = 0;
  const bool IsValid = Fields.map(Key, Wide);
  Number = Wide;
  return IsValid;
}

static bool mapPlace(json::ObjectMapper &Fields, Loc &Where) {
  std::string File;
  unsigned Line = 0, Column = 0;
  const bool IsValid = Fields && Fields.map("file", File) &&
                       mapNumber(Fields, "line", Line) &&
                       mapNumber(Fields, "column", Column);
  Where = {File, Line, Column};
  return IsValid;
}

static json::Value toJSON(const Diagnostic &D) {
  json::Object Fields = placeToJSON(D.Where);
  Fields["severity"] = severityName(D.Level);
  Fields["id"] = diagName(D.Id);
  Fields["message"] = asUTF8(D.Message);
  Fields["hint"] = asUTF8(D.Hint);
  Fields["excerpt"] = asUTF8(D.Excerpt);
  return Fields;
}

static bool fromJSON(const json::Value &Value, Diagnostic &D,
                     json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  std::string Level, Id;
  if (!mapPlace(Fields, D.Where) || !Fields.map("severity", Level) ||
      !Fields.map("id", Id) || !Fields.map("message", D.Message) ||
      !Fields.map("hint", D.Hint) || !Fields.map("excerpt", D.Excerpt))
    return false;
  D.Level = Severity::Error;
  for (Severity S : {Severity::Warning, Severity::Remark, Severity::Note})
    if (severityName(S) == Level)
      D.Level = S;
  D.Id = diagNamed(Id).value_or(Diag::NotTranslated);
  return true;
}

static json::Value toJSON(const KernelFacts &Kernel) {
  json::Object Fields = placeToJSON(Kernel.Where);
  Fields["name"] = asUTF8(Kernel.Name);
  Fields["linkName"] = asUTF8(Kernel.LinkName);
  Fields["cuda"] = asUTF8(Kernel.Cuda);
  Fields["firstLine"] = Kernel.FirstLine;
  Fields["opencl"] = asUTF8(Kernel.OpenCL);
  Fields["remarks"] = Kernel.Remarks;
  return Fields;
}

static bool fromJSON(const json::Value &Value, KernelFacts &Kernel,
                     json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return mapPlace(Fields, Kernel.Where) && Fields.map("name", Kernel.Name) &&
         Fields.map("linkName", Kernel.LinkName) &&
         Fields.map("cuda", Kernel.Cuda) &&
         mapNumber(Fields, "firstLine", Kernel.FirstLine) &&
         Fields.map("opencl", Kernel.OpenCL) &&
         Fields.map("remarks", Kernel.Remarks);
}

json::Value toJSON(const FileFacts &Facts) {
  return json::Object{
      {"source", asUTF8(Facts.Source)},
      {"configuration", asUTF8(Facts.Configuration)},
      {"status", OutcomeNames[static_cast<size_t>(Facts.Result)]},
      {"diagnostics", Facts.Messages},
      {"kernels", Facts.Kernels},
      {"outputs", json::Array(map_range(Facts.Outputs, asUTF8))}};
}

bool fromJSON(const json::Value &Value, FileFacts &Facts, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  std::string Status;
  if (!Fields || !Fields.map("status", Status))
    return false;
  const StringRef *Found = find(OutcomeNames, Status);
  if (Found == std::end(OutcomeNames)) {
    Where.field("status").report("unknown status");
    return false;
  }
  Facts.Result = static_cast<Outcome>(Found - OutcomeNames);
  return Fields.map("source", Facts.Source) &&
         Fields.map("configuration", Facts.Configuration) &&
         Fields.map("diagnostics", Facts.Messages) &&
         Fields.map("kernels", Facts.Kernels) &&
         Fields.map("outputs", Facts.Outputs);
}

} // namespace cuclid

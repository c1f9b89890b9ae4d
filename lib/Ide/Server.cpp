#include "Ide/Server.h"
#include "Driver/Failure.h"
#include "Ide/Analyser.h"
#include "Ide/Presentation.h"
#include "Ide/Workspace.h"
#include "llvm/Support/LSP/Transport.h"
#include <list>
#include <poll.h>

using namespace llvm;

namespace cuclid {
namespace {

/// Each is a process that holds a parse.
constexpr size_t MaxAnalysers = 4;

struct Document {
  lsp::URIForFile Address;
  int64_t Version = 0;
  Analysis Known;
  /// The analysis that comes next; none if `Known` is whole and current.
  std::optional<Depth> Due = Depth::Draft;
  /// What the draft of this text found.
  json::Value Drafted = nullptr;
  /// Drafts are shown unless the last one missed something, which would blink.
  bool ShowsDrafts = true;
};

class Server {
public:
  Server(const Toolkit &Kit, std::string Build)
      : Kit(Kit), Commands(std::move(Build)) {}

  void listen(lsp::MessageHandler &Messages) {
    Messages.method("initialize", this, &Server::initialize);
    Messages.method("shutdown", this, &Server::shutdown);
    Messages.method("textDocument/hover", this, &Server::hover);
    Messages.notification("textDocument/didOpen", this, &Server::open);
    Messages.notification("textDocument/didChange", this, &Server::change);
    Messages.notification("textDocument/didSave", this, &Server::save);
    Messages.notification("textDocument/didClose", this, &Server::close);
    Publish = Messages.outgoingNotification<lsp::PublishDiagnosticsParams>(
        "textDocument/publishDiagnostics");
  }

  /// Does one analysis that is due: drafts first, and the last file edited
  /// before any other. Returns false if there is none.
  bool refreshOne(int Interrupt) {
    auto Next = std::ranges::max_element(Documents, {}, [&](const auto &Entry) {
      const auto &[Path, Doc] = Entry;
      return std::tuple(Doc.Due.has_value(), Doc.Due == Depth::Draft,
                        Path == LastEdited);
    });
    if (Next == Documents.end() || !Next->second.Due)
      return false;
    refresh(Next->first, Next->second, Interrupt);
    return true;
  }

  bool WasShutDown = false;

private:
  static std::string pathOf(const lsp::URIForFile &Address) {
    return absolutePath(Address.file());
  }

  void initialize(const lsp::NoParams &, lsp::Callback<json::Value> Reply) {
    const json::Object Sync{{"openClose", true},
                            {"change", int(lsp::TextDocumentSyncKind::Full)},
                            {"save", true}};
    Reply(json::Object{
        {"serverInfo",
         json::Object{{"name", "cuclid"}, {"version", CUCLID_VERSION}}},
        {"capabilities", json::Object{{"textDocumentSync", json::Object(Sync)},
                                      {"hoverProvider", true}}}});
  }

  void shutdown(const lsp::NoParams &, lsp::Callback<std::nullptr_t> Reply) {
    for (auto &[Path, Doc] : Documents)
      if (Doc.Due == Depth::Draft)
        refresh(Path, Doc);
    WasShutDown = true;
    Reply(nullptr);
  }

  void open(const lsp::DidOpenTextDocumentParams &Params) {
    const lsp::TextDocumentItem &Item = Params.textDocument;
    const std::string Path = pathOf(Item.uri);
    Texts[Path] = Item.text;
    if (expectedToOptional(readFile(Path)) != Item.text)
      markReadersOf(Path);
    refresh(Path, Documents[Path] = {Item.uri, Item.version});
  }

  void change(const lsp::DidChangeTextDocumentParams &Params) {
    const std::string Path = pathOf(Params.textDocument.uri);
    auto Found = Documents.find(Path);
    if (Found == Documents.end() ||
        failed(lsp::TextDocumentContentChangeEvent::applyTo(
            Params.contentChanges, Texts[Path])))
      return;
    Found->second.Version = Params.textDocument.version;
    Found->second.Due = Depth::Draft;
    LastEdited = Path;
    markReadersOf(Path);
  }

  /// A build may have run since the last edit, and made a header or a database.
  void save(const lsp::DidCloseTextDocumentParams &Params) {
    if (auto Found = Documents.find(pathOf(Params.textDocument.uri));
        Found != Documents.end())
      Found->second.Due = Depth::Draft;
  }

  void close(const lsp::DidCloseTextDocumentParams &Params) {
    const std::string Path = pathOf(Params.textDocument.uri);
    auto Closed = Documents.extract(Path);
    if (!Closed)
      return;
    Texts.erase(Path);
    Analysers.remove_if([&](const Analyser &A) { return A.Edited == Path; });
    markReadersOf(Path);
    Publish({Closed.mapped().Address, Closed.mapped().Version});
  }

  void hover(const lsp::TextDocumentPositionParams &Params,
             lsp::Callback<std::optional<lsp::Hover>> Reply) {
    auto Found = Documents.find(pathOf(Params.textDocument.uri));
    if (Found == Documents.end())
      return Reply(std::nullopt);
    auto &[Path, Doc] = *Found;
    if (Doc.Due == Depth::Draft)
      refresh(Path, Doc);
    Reply(hoverFor({Path, Texts[Path]}, Doc.Known.Facts, Params.position));
  }

  void markReadersOf(StringRef Path) {
    for (Document &Doc : make_second_range(Documents))
      if (is_contained(Doc.Known.Read, Path))
        Doc.Due = Depth::Draft;
  }

  /// A source that has been seen to include \p Path, or nothing.
  StringRef includerOf(StringRef Path) const {
    for (const Document &Doc : make_second_range(Documents))
      if (Doc.Known.Facts.Source != Path && is_contained(Doc.Known.Read, Path))
        return Doc.Known.Facts.Source;
    return "";
  }

  /// Keeps the most recently used ones.
  Analyser &analyserFor(const SourceUnit &Unit, const std::string &Path) {
    auto Found = find_if(Analysers, [&](const Analyser &A) {
      return A.Edited == Path && A.Unit.Source == Unit.Source &&
             A.Unit.Arguments == Unit.Arguments &&
             A.Unit.Opts.hostFlags(Unit.Kind) == Unit.Opts.hostFlags(Unit.Kind);
    });
    if (Found != Analysers.end())
      Analysers.splice(Analysers.begin(), Analysers, Found);
    else
      Analysers.emplace_front(Kit, Unit, Path);
    if (Analysers.size() > MaxAnalysers)
      Analysers.pop_back();
    return Analysers.front();
  }

  /// A draft is never interrupted, so steady typing still gets answers.
  void refresh(const std::string &Path, Document &Doc, int Interrupt = -1) {
    const bool IsDraft = Doc.Due == Depth::Draft;
    const auto [Unit, Problem] = Commands.find(Path, includerOf(Path));
    std::optional<Analysis> Result =
        Unit ? analyserFor(*Unit, Path)
                   .ask(Texts, *Doc.Due, IsDraft ? -1 : Interrupt)
             : Analysis();
    if (!Result)
      return;
    Doc.Known = std::move(*Result);
    Doc.Due = IsDraft ? std::optional(Depth::Whole) : std::nullopt;

    lsp::PublishDiagnosticsParams Out(Doc.Address, Doc.Version);
    Out.diagnostics = diagnosticsFor({Path, Texts[Path]}, Doc.Known.Facts);
    if (Unit && !Problem.empty())
      Out.diagnostics.push_back({.severity = lsp::DiagnosticSeverity::Warning,
                                 .source = "cuclid",
                                 .message = asUTF8(Problem)});
    if (IsDraft) {
      Doc.Drafted = Out.diagnostics;
      if (Doc.ShowsDrafts)
        Publish(Out);
      return;
    }
    const bool AsDrafted = Doc.Drafted == json::Value(Out.diagnostics);
    if (!AsDrafted || !Doc.ShowsDrafts)
      Publish(Out);
    Doc.ShowsDrafts = AsDrafted;
  }

  const Toolkit &Kit;
  Workspace Commands;
  std::map<std::string, Document> Documents;
  OpenTexts Texts;
  std::string LastEdited;
  std::list<Analyser> Analysers;
  lsp::OutgoingNotification<lsp::PublishDiagnosticsParams> Publish;
};

/// Lets the server work only while no message waits, so that a burst of edits
/// is translated once.
class PatientInput : public lsp::JSONTransportInput {
public:
  explicit PatientInput(Server &Idler) : Idler(Idler) {
    // What stdio had read ahead, poll would not see.
    setvbuf(stdin, nullptr, _IONBF, 0);
  }

  bool hasError() const override { return Stdin.hasError(); }
  bool isEndOfInput() const override { return Stdin.isEndOfInput(); }

  LogicalResult readDelimitedMessage(std::string &) override {
    return llvm::failure();
  }

  LogicalResult readStandardMessage(std::string &Json) override {
    pollfd Input{.fd = fileno(stdin), .events = POLLIN};
    while (poll(&Input, 1, 0) == 0 && Idler.refreshOne(Input.fd)) {
    }
    return Stdin.readStandardMessage(Json);
  }

private:
  Server &Idler;
  lsp::JSONTransportInputOverFile Stdin{stdin};
};

} // namespace

Error serveEditor(const Toolkit &Kit, std::string Build) {
  Server State(Kit, std::move(Build));
  lsp::JSONTransport Transport(std::make_unique<PatientInput>(State), outs());
  lsp::MessageHandler Messages(Transport);
  State.listen(Messages);
  consumeError(Transport.run(Messages));
  return State.WasShutDown ? Error::success()
                           : failure("the editor left without a shutdown");
}

} // namespace cuclid

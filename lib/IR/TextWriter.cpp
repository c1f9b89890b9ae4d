#include "IR/Text.h"
#include "IR/TextSchema.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <deque>
#include <functional>

using namespace llvm;

namespace cuclid::ir {
namespace {

class Writer {
public:
  explicit Writer(raw_ostream &OS) : OS(OS) {}

  void module(const Module &M) {
    if (M.SpacesResolved)
      OS << "(spaces-resolved)\n";
    for (const Var *V : M.Variables)
      label(V, true);
    for (const Function *F : M.Functions)
      label(F, true);
    for (; !Pending.empty(); Pending.pop_front())
      Pending.front()();
  }

  template <class T> void operator()(StringRef Key, const T &Value) {
    if constexpr (requires { Value.empty(); }) {
      if (Value.empty())
        return;
    } else if (Value == T()) {
      return;
    }
    OS << ' ' << Key;
    if constexpr (!std::is_same_v<T, bool>) {
      OS << '=';
      write(Value);
    }
  }

private:
  /// Names \p Node. If that is the first time, and it is \p AtTop level, queues
  /// its definition.
  template <class T> std::string label(const T *Node, bool AtTop) {
    auto [Entry, IsNew] = Labels.try_emplace(Node);
    if (!IsNew)
      return Entry->second;
    std::string Label = "%";
    copy_if(Node->Name, std::back_inserter(Label),
            [](char C) { return isAlnum(C) || C == '_'; });
    if (unsigned Earlier = Uses[Label]++)
      Label += "." + utostr(Earlier);
    Entry->second = Label;
    if (AtTop)
      Pending.push_back([=, this] {
        File = {};
        list(Twine(text::keyword(Node)) + " " + Label, *Node);
        OS << '\n';
      });
    return Label;
  }

  template <class T> void list(const Twine &Head, const T &Node) {
    OS << '(' << Head;
    // The schema takes mutable nodes for the reader's sake.
    text::fields(*this, const_cast<T &>(Node));
    OS << ')';
  }

  template <class T> void write(const T &Value) {
    if constexpr (std::is_enum_v<T>) {
      OS << text::nameList<T>()[static_cast<size_t>(Value)];
    } else if constexpr (std::is_integral_v<T>) {
      OS << Value;
    } else if constexpr (std::is_pointer_v<T>) {
      node(Value);
    } else if constexpr (requires { Value.begin(); }) {
      OS << '(';
      interleave(Value, OS, [&](const auto &Item) { write(Item); }, " ");
      OS << ')';
    } else {
      list("-", Value);
    }
  }

  void write(const std::string &Text) {
    OS << '"';
    printEscapedString(Text, OS);
    OS << '"';
  }

  void write(const Loc &Where) {
    OS << '(' << Where.Line << ' ' << Where.Column;
    if (std::exchange(File, Where.File) != Where.File) {
      OS << ' ';
      write(File.str());
    }
    OS << ')';
  }

  template <class T> void node(const T *Node) { OS << label(Node, true); }

  /// A function's own variables are defined where they first appear.
  void node(const Var *V) {
    if (Labels.contains(V))
      OS << Labels.at(V);
    else
      list(label(V, false), *V);
  }

  void node(const Builtin *Primitive) { write(*Primitive); }

  void node(const Expr *E) {
    list(text::nameList<ExprKind>()[static_cast<size_t>(E->Kind)], *E);
  }

  void node(const Stmt *S) {
    Depth += 2;
    (OS << '\n').indent(Depth);
    list(text::nameList<StmtKind>()[static_cast<size_t>(S->Kind)], *S);
    Depth -= 2;
  }

  void node(const Type *Ty) {
    if (Ty->Element)
      list(Ty->isArray() ? "array" : "pointer", *Ty);
    else if (Ty->Rec)
      node(Ty->Rec);
    else if (Ty->Bits)
      OS << (Ty->isFloat() ? 'f' : "ui"[Ty->Signed]) << Ty->Bits
         << (Ty->PerLane ? "s" : "");
    else
      OS << Ty->scalarName();
  }

  raw_ostream &OS;
  DenseMap<const void *, std::string> Labels;
  StringMap<unsigned> Uses;
  std::deque<std::function<void()>> Pending;
  /// A location names its file only if the one before it had another.
  StringRef File;
  unsigned Depth = 0;
};

} // namespace

void writeText(const Module &M, raw_ostream &OS) { Writer(OS).module(M); }

} // namespace cuclid::ir

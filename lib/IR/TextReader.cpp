#include "IR/Text.h"
#include "IR/TextSchema.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <functional>

using namespace llvm;

namespace cuclid::ir {
namespace {

/// A word, a quoted string or a list, perhaps after `key=`.
struct Item {
  StringRef Key;
  StringRef Word;
  std::vector<Item> Items;

  StringRef word(size_t I) const {
    return I < Items.size() ? Items[I].Word : "";
  }

  const Item *find(StringRef Wanted) const {
    for (const Item &Part : drop_begin(Items, !Items.empty()))
      if (Part.Key == Wanted || (Part.Key.empty() && Part.Word == Wanted))
        return &Part;
    return nullptr;
  }
};

/// Reads items up to a closing bracket or the end. False if it is malformed.
bool parseItems(StringRef &Text, std::vector<Item> &Items, unsigned Depth) {
  constexpr unsigned MaxDepth = 4096;
  StringRef Key;
  while (!(Text = Text.ltrim()).empty() && Text.front() != ')') {
    if (Text.front() == ';') {
      Text = Text.split('\n').second;
      continue;
    }
    Item Next{.Key = std::exchange(Key, {})};
    if (Text.consume_front("(")) {
      if (Depth == MaxDepth || !parseItems(Text, Next.Items, Depth + 1) ||
          !Text.consume_front(")"))
        return false;
    } else if (Text.consume_front("\"")) {
      std::tie(Next.Word, Text) = Text.split('"');
    } else {
      Next.Word = Text.take_front(Text.find_first_of("()= \r\n\t"));
      Text = Text.drop_front(Next.Word.size());
      if (Text.consume_front("=")) {
        Key = Next.Word;
        continue;
      }
    }
    Items.push_back(std::move(Next));
  }
  return true;
}

class Reader {
public:
  explicit Reader(Module &M) : M(M) {
    for (Function *F : M.Functions)
      LinkedFunctions[F->LinkName] = F;
    for (Var *V : M.Variables)
      LinkedVariables[V->LinkName] = V;
  }

  /// Every label is bound before anything is read, so order does not matter.
  void module(ArrayRef<Item> Definitions) {
    for (const Item &Def : Definitions) {
      StringRef Keyword = Def.word(0);
      if (Keyword == "spaces-resolved")
        M.SpacesResolved = true;
      else if (Keyword == "function")
        bindSymbol(Def, LinkedFunctions, M.Functions);
      else if (Keyword == "variable")
        bindSymbol(Def, LinkedVariables, M.Variables);
      else if (Keyword == "record")
        bindRecord(Def);
      else if (Keyword == "constant")
        bind(Def, M.make(Constant()), true);
      else if (Keyword == "alias")
        bind(Def, M.make(Alias()), true);
      else
        fail("unknown definition", Def);
    }
    for (const auto &Fill : Pending)
      Fill();
  }

  template <class T> void operator()(StringRef Key, T &Value) {
    if (const Item *Found = Current->find(Key))
      read(*Found, Value);
  }

  std::string Failure;

private:
  void fail(const Twine &What, const Item &At) {
    if (Failure.empty())
      Failure =
          ("malformed IR: " + What + " '" + At.Word + At.word(0) + "'").str();
  }

  template <class T> T peek(const Item &Def, StringRef Key) {
    T Value{};
    Current = &Def;
    (*this)(Key, Value);
    return Value;
  }

  template <class T> void bind(const Item &Def, T *Node, bool Define) {
    Labels[Def.word(1)] = {text::keyword(Node), Node};
    if (Define)
      Pending.push_back([=, this, &Def] { fill(Def, *Node = T()); });
  }

  template <class T>
  void bindSymbol(const Item &Def, StringMap<T *> &Linked,
                  std::vector<T *> &Listed) {
    auto LinkName = peek<std::string>(Def, "link");
    T *&Symbol = Linked[LinkName];
    bool IsNew = !Symbol || LinkName.empty();
    if (IsNew)
      Symbol = Listed.emplace_back(M.make(T()));
    if (Symbol->IsUnique && Def.find("unique"))
      Failure = "'" + Symbol->Name + "' is defined in two files";
    bind(Def, Symbol, IsNew || (Symbol->IsExtern && !Def.find("extern")));
    // Only the files that take a function's address know its routes.
    if constexpr (std::is_same_v<T, Function>)
      if (!IsNew)
        Pending.push_back([this, &Def, F = Symbol, Old = Symbol->Routes] {
          F->Routes = peek<std::vector<Route>>(Def, "routes");
          append_range(F->Routes, Old);
        });
  }

  /// Files may give one name to different records, or see one as incomplete.
  void bindRecord(const Item &Def) {
    auto LinkName = peek<std::string>(Def, "link");
    auto Size = peek<uint64_t>(Def, "size");
    std::vector<std::string> Names;
    if (const Item *Fields = Def.find("fields"))
      for (const Item &Part : Fields->Items)
        Names.push_back(peek<std::string>(Part, "name"));

    std::vector<Record *> &Known = M.linkedRecords(LinkName);
    for (Record *R : Known)
      if (!LinkName.empty() &&
          (!Size || !R->Size ||
           (R->Size == Size &&
            equal(R->Fields, Names, [](const Field &F, StringRef Name) {
              return F.Name == Name;
            })))) {
        bind(Def, R, Size && !R->Size);
        return;
      }
    bind(Def, Known.emplace_back(M.make(Record())), true);
  }

  template <class T> void fill(const Item &List, T &Node) {
    const Item *Outer = std::exchange(Current, &List);
    text::fields(*this, Node);
    Current = Outer;
  }

  template <class Enum> Enum named(StringRef Name, const Item &At) {
    ArrayRef<StringRef> Names = text::nameList<Enum>();
    const auto *Found = find(Names, Name);
    if (Found != Names.end())
      return static_cast<Enum>(Found - Names.begin());
    fail("unknown name", At);
    return {};
  }

  template <class T> void read(const Item &From, T &Value) {
    if constexpr (std::is_enum_v<T>) {
      Value = named<T>(From.Word, From);
    } else if constexpr (std::is_integral_v<T>) {
      if (From.Word.getAsInteger(10, Value))
        fail("malformed number", From);
    } else if constexpr (std::is_pointer_v<T>) {
      using Node = std::remove_const_t<std::remove_pointer_t<T>>;
      Value = node(From, static_cast<Node *>(nullptr));
    } else if constexpr (requires { Value.begin(); }) {
      for (const Item &Part : From.Items)
        read(Part, Value.emplace_back());
    } else {
      fill(From, Value);
    }
  }

  static void read(const Item &, bool &Flag) { Flag = true; }

  static void read(const Item &From, std::string &Text) {
    for (StringRef Rest = From.Word; !Rest.empty();) {
      bool IsHex = Rest.size() > 2 && Rest[0] == '\\' && Rest[1] != '\\';
      Text += IsHex ? static_cast<char>(hexFromNibbles(Rest[1], Rest[2]))
                    : Rest.front();
      Rest = Rest.substr(1 + (Rest.front() == '\\') + IsHex);
    }
  }

  void read(const Item &From, Loc &Where) {
    if (From.Items.size() < 2) {
      fail("malformed location", From);
      return;
    }
    if (From.Items.size() > 2)
      read(From.Items[2], File = {});
    Where = Loc(File, 0, 0);
    read(From.Items[0], Where.Line);
    read(From.Items[1], Where.Column);
  }

  template <class T> T *lookUp(const Item &From) {
    auto [Keyword, Node] = Labels.lookup(From.Word);
    if (Keyword == text::keyword(static_cast<T *>(nullptr)))
      return static_cast<T *>(Node);
    fail("unknown label", From);
    return M.make(T());
  }

  template <class T> T *node(const Item &From, T *) { return lookUp<T>(From); }

  Var *node(const Item &From, Var *) {
    if (From.Items.empty())
      return lookUp<Var>(From);
    Var *V = M.make(Var());
    Labels[From.word(0)] = {text::keyword(V), V};
    fill(From, *V);
    return V;
  }

  const Builtin *node(const Item &From, Builtin *) {
    Builtin Primitive;
    fill(From, Primitive);
    return M.builtin(Primitive.Name, Primitive.Traits);
  }

  template <class T>
    requires requires(T Node) { Node.is(Node.Kind); }
  T *node(const Item &From, T *) {
    T *Node = M.make(T{.Kind = named<decltype(T::Kind)>(From.word(0), From)});
    fill(From, *Node);
    return Node;
  }

  const Type *node(const Item &From, Type *) {
    StringRef Word = From.Word;
    if (Word.starts_with("%"))
      return M.recordType(lookUp<Record>(From));
    if (Word == "void" || Word == "bool")
      return Word == "void" ? M.voidType() : M.boolType();
    if (unsigned Bits = 0; !Word.substr(1).getAsInteger(10, Bits) &&
                           is_contained({8U, 16U, 32U, 64U}, Bits))
      return Word[0] == 'f' ? M.floatType(Bits)
                            : M.intType(Bits, Word[0] == 'i');
    Type Shape{.Kind = From.word(0) == "array" ? TypeKind::Array
                                               : TypeKind::Pointer};
    fill(From, Shape);
    if (!Shape.Element)
      fail("malformed type", From);
    return M.type(Shape);
  }

  Module &M;
  StringMap<std::pair<StringRef, void *>> Labels;
  StringMap<Function *> LinkedFunctions;
  StringMap<Var *> LinkedVariables;
  std::vector<std::function<void()>> Pending;
  const Item *Current = nullptr;
  std::string File;
};

} // namespace

Error readText(StringRef Text, Module &M) {
  std::vector<Item> Definitions;
  if (!parseItems(Text, Definitions, 0) || !Text.empty())
    return createStringError("malformed IR: the brackets do not match");
  Reader Read(M);
  Read.module(Definitions);
  if (!Read.Failure.empty())
    return createStringError(Read.Failure);
  return Error::success();
}

} // namespace cuclid::ir

#include <cuclid/text/KernelText.h>

#include <cuclid/hash.h>

#include <algorithm>
#include <unordered_set>

namespace cuclid::text {
namespace {

bool isAttribute(Word W) {
  return isAmong(W, {"__attribute__", "CUCLID_BOUNDS"});
}

/// Moves to the name of the function that \p Rest declares, if it declares one.
bool findFunctionName(Cursor &Rest) {
  while (!Rest.done() && !isAmong(Rest.peek(), {"{", "=", "[", "typedef"})) {
    if (isAttribute(Rest.peek())) {
      Rest.take();
      Rest.takeGroup();
    } else if (isName(Rest.peek()) && Rest.peek(1) == "(" &&
               Rest.peek(2) != "*") {
      return true;
    } else {
      Rest.take();
    }
  }
  return false;
}

Words declaredNames(const Words &Tokens) {
  Words Names;
  for (Cursor Rest(Tokens); !Rest.done();) {
    if (Rest.take("=")) {
      Rest.takeUntil(",");
    } else if (Rest.peek() == "{" && holds(Tokens, "enum")) {
      for (Cursor Items = Rest.takeGroup().inside(); !Items.done();)
        Names.push_back(Items.takeUntil(",").peek());
    } else if (const Word W = Rest.takeGroup().peek();
               isName(W) && !isAmong(W, {"struct", "union", "enum"}) &&
               isAmong(Rest.peek(),
                       {";", ",", "=", "[", "{", "__attribute__"})) {
      Names.push_back(W);
    }
  }
  return Names;
}

class Splitter {
public:
  explicit Splitter(const Words &All) : Rest(All) {}

  std::vector<Definition> run() {
    while (!Rest.done())
      if (Rest.peek() == "#")
        directive(Rest.takeGroup());
      else
        declaration();
    return std::move(Found);
  }

private:
  struct Conditional {
    Words Tokens;
    bool IsOnDouble, IsOnUse, IsLeftOut;
  };

  void add(Definition::Form Kind, Words Names, Cursor Tokens) {
    Definition Made{Kind, std::move(Names), {Tokens.begin(), Tokens.end()}};
    for (const Conditional &Each : Open) {
      if (Each.IsLeftOut)
        return;
      Made.NeedsDouble |= Each.IsOnDouble;
      if (!Each.IsOnDouble && !Each.IsOnUse)
        Made.Conditions.insert(Made.Conditions.end(), Each.Tokens.begin(),
                               Each.Tokens.end());
    }
    Found.push_back(std::move(Made));
  }

  void directive(Cursor Line) {
    const Word Verb = Line.peek(1), Subject = Line.peek(2);
    if (Verb.substr(0, 2) == "if") {
      const bool IsOnUse =
          Verb == "ifdef" && Subject.substr(0, UsePrefix.size()) == UsePrefix;
      Open.push_back({{Line.begin(), Line.end()},
                      Verb == "ifdef" && Subject == "cl_khr_fp64",
                      IsOnUse,
                      IsOnUse && !Macros.count(Subject)});
    } else if (Verb.substr(0, 2) == "el" && !Open.empty()) {
      Words Tokens = Open.back().Tokens;
      Tokens.insert(Tokens.end(), Line.begin(), Line.end());
      Open.back() = {std::move(Tokens), false, false, false};
    } else if (Verb == "endif" && !Open.empty()) {
      Open.pop_back();
    } else if (Verb == "include") {
      HasIncluded = true;
      add(Definition::Include, {}, Line);
    } else if (Verb == "define") {
      Macros.insert(Subject);
      // One that comes before the helpers may be meant for them.
      add(HasIncluded ? Definition::Macro : Definition::Setting, {Subject},
          Line);
    } else if (Verb != "line" && Subject != "once") {
      add(Definition::Setting, {}, Line);
    }
  }

  void declaration() {
    Cursor Named = Rest;
    const Word *Start = Rest.begin();
    bool IsFunction = false;
    while (!Rest.done() && !IsFunction && !Rest.take(";")) {
      const Cursor Group = Rest.takeGroup();
      Named = {Start, Rest.begin()};
      IsFunction = Group.peek() == "{" && findFunctionName(Named);
    }
    const Cursor Whole(Start, Rest.begin());
    if (!IsFunction) {
      add(Definition::Declaration, declaredNames({Start, Rest.begin()}), Whole);
      return;
    }
    const bool IsKernel = std::any_of(Start, Named.begin(), [](Word W) {
      return isAmong(W, {"__kernel", "kernel"});
    });
    add(IsKernel ? Definition::Kernel : Definition::Function, {Named.peek()},
        Whole);
    // A macro that is defined in a body outlives it.
    for (Cursor Body = Whole; !Body.done();)
      if (Body.peek() == "#" && isAmong(Body.peek(1), {"define", "undef"}))
        directive(Body.takeGroup());
      else
        Body.take();
  }

  Cursor Rest;
  std::vector<Conditional> Open;
  std::unordered_set<Word> Macros;
  bool HasIncluded = false;
  std::vector<Definition> Found;
};

uint64_t hashOf(const Definition &Of) {
  uint64_t Hash = EmptyHash;
  for (const Words *Part : {&Of.Conditions, &Of.Tokens})
    for (Word W : *Part)
      Hash = hashBytes(" ", 1, hashBytes(W.data(), W.size(), Hash));
  return Hash;
}

} // namespace

std::string_view Definition::text() const {
  const char *Begin = Tokens.front().data();
  return {Begin, size_t(Tokens.back().data() - Begin) + Tokens.back().size()};
}

Cursor Definition::parameters() const {
  Cursor Rest(Tokens);
  findFunctionName(Rest);
  Rest.take();
  return Rest.takeGroup().inside();
}

Cursor Definition::body() const {
  Cursor Rest(Tokens), Last = Rest;
  while (!Rest.done())
    Last = Rest.takeGroup();
  return Last.inside();
}

KernelText::KernelText(std::string_view Source)
    : All(Splitter(wordsOf(Source)).run()) {
  for (size_t Index = 0; Index < All.size(); ++Index) {
    for (Word Name : All[Index].Names)
      ByName[Name].push_back(Index);
    Hashes.push_back(hashOf(All[Index]));
    Pastes |= holds(All[Index].Tokens, "##");
  }
  for (Definition &Each : All) {
    std::vector<size_t> &Uses = Each.Uses;
    for (const Words *Part : {&Each.Conditions, &Each.Tokens})
      for (Word W : *Part)
        if (auto Named = isName(W) ? ByName.find(W) : ByName.end();
            Named != ByName.end())
          Uses.insert(Uses.end(), Named->second.begin(), Named->second.end());
    std::sort(Uses.begin(), Uses.end());
    Uses.erase(std::unique(Uses.begin(), Uses.end()), Uses.end());
    Uses.erase(std::remove(Uses.begin(), Uses.end(), &Each - All.data()),
               Uses.end());
  }
}

const Definition *KernelText::find(Word Name) const {
  auto Found = ByName.find(Name);
  return Found == ByName.end() ? nullptr : &All[Found->second.back()];
}

std::vector<const Definition *>
KernelText::reached(const Definition &From) const {
  std::vector<const Definition *> Reached = {&From};
  std::vector<bool> Seen(All.size());
  Seen[&From - All.data()] = true;
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (size_t Used : Reached[Next]->Uses)
      if (!Seen[Used]) {
        Seen[Used] = true;
        Reached.push_back(&All[Used]);
      }
  return Reached;
}

uint64_t KernelText::fingerprint(const Definition &Kernel) const {
  std::vector<bool> Counts(All.size(), Pastes);
  for (const Definition *Each : reached(Kernel))
    Counts[Each - All.data()] = true;
  uint64_t Sum = 0;
  for (size_t Index = 0; Index < All.size(); ++Index)
    if (Counts[Index] || All[Index].Kind == Definition::Setting)
      Sum += hashBytes(&Hashes[Index], sizeof(uint64_t));
  return Sum;
}

} // namespace cuclid::text

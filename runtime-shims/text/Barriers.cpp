#include <cuclid/text/Barriers.h>

#include <unordered_set>

namespace cuclid::text {
namespace {

struct Statements : BarrierShape {
  bool Breaks = false, Continues = false, Returns = false;

  void add(const Statements &Part) {
    BarrierShape::add(Part);
    Breaks |= Part.Breaks;
    Continues |= Part.Continues;
    Returns |= Part.Returns;
  }
  bool leaves() const { return Breaks || Continues || Returns; }
};

class Surveyor {
public:
  explicit Surveyor(const KernelText &Source) : Source(Source) {
    for (const Definition &Each : Source.definitions())
      for (Cursor Rest(Each.Tokens); !Rest.done();)
        if (Rest.take() == "cuclid_warp")
          Warps.insert(Rest.peek(Rest.peek() == "*"));
  }

  BarrierShape shapeOf(Word Name) {
    auto [Known, IsNew] = Shapes.try_emplace(Name);
    if (!IsNew)
      return Known->second;
    BarrierShape Shape;
    const Definition *Own = Source.find(Name);
    if (Own && Own->Kind >= Definition::Function)
      Shape = block(Own->body());
    else if (Own && Own->Kind <= Definition::Macro)
      Shape = block({Own->Tokens.data() + 3, &Own->Tokens.back()});
    return Shapes[Name] = Shape;
  }

private:
  /// Threads meet at a barrier, and in the helpers that are given their warp.
  bool meets(Word Callee, Cursor Rest) const {
    return Rest.take("(") &&
           (isAmong(Callee, {"barrier", "cuclid_schedule"}) ||
            (Callee.substr(0, 7) == "cuclid_" &&
             !isAmong(Callee, {"cuclid_check_mask", "cuclid_arrive"}) &&
             Warps.count(Rest.peek(Rest.peek() == "&"))));
  }

  Statements expression(Cursor Rest) {
    Statements Found;
    while (!Rest.done())
      if (const Word W = Rest.take(); isName(W) && Source.find(W))
        Found.BarrierShape::add(shapeOf(W));
      else
        Found.Sites += meets(W, Rest);
    return Found;
  }

  Statements block(Cursor Rest) {
    Statements Found;
    while (!Rest.done())
      Found.add(statement(Rest));
    return Found;
  }

  Statements branch(Cursor &Rest) {
    const Statements Test = expression(Rest.takeGroup());
    Statements Found = statement(Rest);
    if (Rest.take("else"))
      Found.add(statement(Rest));
    Found.Skips = Found.Sites != 0;
    Found.add(Test);
    Found.Constructs += Found.Sites != 0;
    return Found;
  }

  /// The body of a loop without a test, whose last statement may leave it.
  Statements endlessBody(Cursor Rest) {
    Statements Found;
    while (!Rest.done()) {
      Cursor Test = Rest;
      Statements Next = statement(Rest);
      if (Rest.done() && Test.take("if") && expression(Test.takeGroup()).Sites)
        Next.Breaks = Next.Continues = Next.Returns = false;
      Found.add(Next);
    }
    return Found;
  }

  Statements loop(Word Keyword, Cursor &Rest) {
    Cursor Head(nullptr, nullptr);
    if (Keyword != "do")
      Head = Rest.takeGroup().inside();
    Statements Found = expression(Head);
    if (Keyword == "for")
      Head.takeUntil(";");
    const Cursor Test = Head.takeUntil(";");
    Found.add(Keyword == "for" && Test.done() && Rest.peek() == "{"
                  ? endlessBody(Rest.takeGroup().inside())
                  : statement(Rest));
    if (Keyword == "do")
      Found.add(expression(Rest.takeUntil(";")));
    if (Found.Sites)
      Found.BarrierShape::add({1, 0, expression(Test).Sites || Found.leaves()});
    Found.Breaks = Found.Continues = false;
    return Found;
  }

  Statements statement(Cursor &Rest) {
    while (Rest.peek() == "#")
      Rest.takeGroup();
    const Word First = Rest.peek();
    if (First == "{")
      return block(Rest.takeGroup().inside());
    if (First == "case" || Rest.peek(1) == ":") {
      Rest.takeUntil(":");
      return {};
    }
    if (Rest.take("if"))
      return branch(Rest);
    if (isAmong(First, {"for", "while", "do"}))
      return loop(Rest.take(), Rest);
    if (Rest.take("switch")) {
      Statements Found = expression(Rest.takeGroup());
      Found.add(statement(Rest));
      Found.Breaks = false;
      return Found;
    }
    Statements Found = expression(Rest.takeUntil(";"));
    Found.Breaks = First == "break";
    Found.Continues = First == "continue";
    Found.Returns = First == "return";
    return Found;
  }

  const KernelText &Source;
  /// The names of the variables that stand for a warp.
  std::unordered_set<Word> Warps;
  std::unordered_map<Word, BarrierShape> Shapes;
};

} // namespace

BarrierShape barrierShapeOf(const Definition &Kernel,
                            const KernelText &Source) {
  return Surveyor(Source).shapeOf(Kernel.Names.front());
}

} // namespace cuclid::text

#include "Analysis/CallGraph.h"
#include "IR/Builder.h"
#include "Transform/Isolate.h"
#include "Transform/Passes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

/// Builds the body that stands for a cycle of functions, entered at one of
/// them.
class Flattener {
public:
  Flattener(ir::Module &M, ArrayRef<Function *> Cycle, const Function *Entry)
      : B(M), Entry(Entry) {
    B.Where = Entry->Where;
    Layout = M.make(Record{.Name = Entry->Name + "_frame"});
    Layout->addField("resume", M.intType());
    Frame = B.variable("frame", M.pointerTo(M.recordType(Layout)));
    for (const Function *F : Cycle)
      addMember(F);
  }

  Block build() {
    Block Code;
    for (const Member &Part : Members) {
      Current = &Part;
      Code.push_back(B.text(StmtKind::Label, "enter_" + Part.Name));
      Code.back()->BlankBefore = true;
      append_range(Code, rewrite(Part.Copy->Body));
      if (!endsInJump(Code))
        Code.push_back(B.text(StmtKind::Goto, "leave"));
    }
    if (Code.back()->is(StmtKind::Goto) && Code.back()->Text == "leave")
      Code.pop_back();
    B.Where = Entry->Where;
    Block Body = prologue();
    append_range(Body, Code);
    append_range(Body, epilogue());
    return Body;
  }

private:
  struct Member {
    const Function *Original;
    Function *Copy;
    std::string Name;
    Var *Result;
  };

  void addMember(const Function *F) {
    Function *Copy = Cloner(B.M).clone(F);
    std::string Name = F->Name;
    if (any_of(Members,
               [&](const Member &P) { return P.Original->Name == Name; }))
      Name += utostr(Members.size());
    Members.push_back({F, Copy, Name,
                       F->Result->isVoid()
                           ? nullptr
                           : B.variable(Name + "_result", F->Result)});
    for (const Var *Param : Copy->Params)
      Fields[Param] = Layout->addField(Param->Name, Param->Ty);
    walkStmts(Copy->Body, [&](const Stmt *S) {
      if (S->Variable)
        Fields[S->Variable] =
            Layout->addField(S->Variable->Name, S->Variable->Ty);
    });

    // A frame here holds every variable, where NVIDIA's holds a few registers.
    constexpr uint64_t DefaultStackBytes = 4096, TypicalFrame = 64;
    BytesPerCall =
        std::max(std::min(Layout->Size, TypicalFrame), Layout->Size / 4);
    Stack->Ty = B.M.arrayOf(B.M.recordType(Layout),
                            (DefaultStackBytes / BytesPerCall) + 1);
  }

  const Member *memberFor(const Function *F) const {
    const auto Found =
        find_if(Members, [&](auto &P) { return P.Original == F; });
    return Found == Members.end() ? nullptr : &*Found;
  }

  Expr *slot(unsigned Field) { return B.member(B.deref(B.ref(Frame)), Field); }

  Block prologue() {
    Stack->Extents = {B.builtin("CUCLID_STACK_DEPTH", B.M.intType(),
                                B.number(static_cast<int64_t>(BytesPerCall)))};
    Block Out = {B.decl(Stack), B.decl(Frame, B.decay(B.ref(Stack)))};
    for (const Member &Part : Members)
      if (Part.Result)
        Out.push_back(B.decl(Part.Result));
    const Member *First = memberFor(Entry);
    for (auto [Given, Kept] : zip(Entry->Params, First->Copy->Params))
      Out.push_back(B.store(slot(Fields.at(Kept)), B.ref(Given)));
    if (First != &Members.front())
      Out.push_back(B.text(StmtKind::Goto, "enter_" + First->Name));
    return Out;
  }

  Block epilogue() {
    Var *Result = memberFor(Entry)->Result;
    Block Out = {B.text(StmtKind::Label, "leave"),
                 B.ifThen(B.binary(Op::Eq, B.ref(Frame), B.decay(B.ref(Stack))),
                          {B.returning(Result ? B.ref(Result) : nullptr)}),
                 B.eval(B.unary(Op::PostDec, B.ref(Frame))),
                 B.stmt(StmtKind::Switch, slot(0), std::move(Resumes)),
                 B.text(StmtKind::Label, "overflow"),
                 B.eval(B.trap("'" + Entry->SourceName +
                               "' ran out of stack; raise cudaLimitStackSize")),
                 B.returning(Result ? B.zero(Result->Ty) : nullptr)};
    Out.front()->BlankBefore = true;
    return Out;
  }

  Block rewrite(const Block &Body) {
    Block Out;
    for (Stmt *S : Body) {
      B.Where = S->Where;
      for (Expr **Root : {&S->Value, &S->Step})
        walkExprs(*Root, [&](Expr *&E) {
          if (auto Found = Fields.find(E->Variable); Found != Fields.end())
            E = slot(Found->second);
        });
      statement(S, Out);
    }
    return Out;
  }

  void statement(Stmt *S, Block &Out) {
    if (const Member *Callee =
            S->Value ? memberFor(S->Value->Callee) : nullptr) {
      call(S->Value, *Callee, Out);
      if (!S->Variable)
        return;
      S->Value = B.ref(Callee->Result);
    }
    if (S->Variable) {
      if (S->Value)
        B.copy(slot(Fields.at(S->Variable)), S->Value, Out);
    } else if (S->is(StmtKind::Return)) {
      if (S->Value)
        Out.push_back(B.store(B.ref(Current->Result), S->Value));
      Out.push_back(B.text(StmtKind::Goto, "leave"));
    } else {
      if (S->is(StmtKind::Label) || S->is(StmtKind::Goto))
        S->Text = Current->Name + "_" + S->Text;
      append_range(Out, rewrite(std::exchange(S->Init, {})));
      S->Body = rewrite(S->Body);
      S->Else = rewrite(S->Else);
      Out.push_back(S);
    }
  }

  void call(const Expr *Call, const Member &Callee, Block &Out) {
    Expr *End =
        B.binary(Op::Add, B.decay(B.ref(Stack)),
                 B.builtin("CUCLID_COUNT", B.M.intType(), B.ref(Stack)));
    Out.push_back(B.ifThen(
        B.binary(Op::Eq, B.binary(Op::Add, B.ref(Frame), B.number(1)), End),
        {B.text(StmtKind::Goto, "overflow")}));
    for (auto [Given, Param] : zip(Call->Operands, Callee.Copy->Params))
      Out.push_back(B.store(
          B.member(B.index(B.ref(Frame), B.number(1)), Fields.at(Param)),
          Given));
    std::string Label = "resume_" + itostr(++Sites);
    append_values(Out, B.store(slot(0), B.number(Sites)),
                  B.eval(B.unary(Op::PostInc, B.ref(Frame))),
                  B.text(StmtKind::Goto, "enter_" + Callee.Name),
                  B.text(StmtKind::Label, Label));
    append_values(Resumes, B.stmt(StmtKind::Case, B.number(Sites)),
                  B.text(StmtKind::Goto, Label));
  }

  Builder B;
  const Function *Entry;
  Record *Layout;
  Var *Stack = B.variable("stack", nullptr);
  Var *Frame;
  uint64_t BytesPerCall = 0;
  std::vector<Member> Members;
  const Member *Current = nullptr;
  DenseMap<const Var *, unsigned> Fields;
  Block Resumes;
  int64_t Sites = 0;
};

} // namespace

void removeRecursion(ir::Module &M, Diagnostics &) {
  for (const std::vector<Function *> &Cycle : cycles(M)) {
    for (Function *F : Cycle)
      isolateCalls(M, *F, [&](const Expr *E) {
        return E->Callee && is_contained(Cycle, E->Callee);
      });
    SmallVector<Block> Bodies;
    Bodies.reserve(Cycle.size());
    for (const Function *Entry : Cycle)
      Bodies.push_back(Flattener(M, Cycle, Entry).build());
    for (auto [F, Body] : zip(Cycle, Bodies))
      F->Body = std::move(Body);
  }
  removeUnreachable(M);
}

} // namespace cuclid

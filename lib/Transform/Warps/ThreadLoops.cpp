#include "Transform/Warps/ThreadLoops.h"

namespace cuclid {
using namespace ir;

/// warp_cpu.cl's cuclid_rows.
static const Type *rowsType(ir::Module &M) {
  const Type *Rows = M.helperType("cuclid_rows", 0, 4);
  if (Rows->Rec->Fields.empty())
    for (const char *Name :
         {"begin", "end", "limit", "origin", "y", "z", "width", "height"})
      Rows->Rec->addField(Name, M.intType());
  return Rows;
}

ThreadLoops::ThreadLoops(ir::Module &M, const Function &Kernel,
                         const Escapes &Escaping)
    : B(M), MaxThreads(Kernel.MaxThreads ? Kernel.MaxThreads : MaxBlockSize),
      Escaped(Escaping.in(Kernel.Body)), Stored(storedVariables(Kernel.Body)),
      RowsType(rowsType(M)), Rank(B.variable("rank", M.intType())),
      Lane(B.variable("lane", M.intType())),
      WholeRows(B.variable("block", RowsType)),
      WarpRows(B.variable("warp", RowsType)) {
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Index[Axis] =
        B.variable(std::string("thread_") + "xyz"[Axis], M.uintType());
}

Expr *ThreadLoops::field(Var *Rows, RowField Which) {
  return B.member(B.ref(Rows), Which);
}

Expr *ThreadLoops::warpNumber() {
  return B.binary(Op::Div, field(WarpRows, Begin), B.number(WarpSize));
}

Expr *ThreadLoops::existingLanes() {
  return B.builtin("cuclid_lanes_of", B.M.uintType(), B.ref(WarpRows));
}

Stmt *ThreadLoops::overThreads(const Block &Body, Reach Scope, bool OfWarp) {
  Stmt *S = B.stmt(StmtKind::For, nullptr, Body);
  for (Stmt *Part : Body) {
    // Once its address is out, any later loop may use it.
    if (Var *V = Part->Variable)
      Variables[V] = {Part, Loops.size(),
                      Escaped.contains(V) ? Scope : Reach::ThisLoop};
  }
  Loops.push_back({S, OfWarp ? WarpLoops : 0});
  return S;
}

Stmt *ThreadLoops::overWarps(llvm::function_ref<Block()> MakeBody) {
  ++WarpLoops;
  Var *First = B.variable("first", B.M.intType());
  Stmt *S = B.countTo(First, field(WholeRows, Limit), MakeBody());
  S->Step = B.assign(B.ref(First), B.number(WarpSize), Op::Add);
  Expr *Rows =
      B.builtin("cuclid_warp_of", RowsType, {B.ref(WholeRows), B.ref(First)});
  S->Body.insert(S->Body.begin(), B.store(B.ref(WarpRows), Rows));
  return S;
}

/// Is \p Value plain arithmetic on the thread's position and what never
/// changes?
bool ThreadLoops::isFormula(const Expr *Value) const {
  return Value && isHarmless(Value) && !contains(Value, [&](const Expr *E) {
           const Var *V = E->Variable;
           if (!V)
             return E->Ty->isAggregate() || (E->Primitive && E->Ty->isFloat());
           if (V->isOfModule() || Formulas.contains(V))
             return false;
           return Stored.contains(V) ||
                  !(V->Uniform || V->Kind == Storage::Parameter);
         });
}

void ThreadLoops::findHomes(Block &Declarations) {
  for (auto &[V, Use] : Variables)
    if (!Stored.contains(V) && !Escaped.contains(V) && !V->Volatile &&
        isFormula(Use.Decl->Value))
      Formulas[V] = Use.Decl->Value;

  for (auto [I, L] : llvm::enumerate(Loops))
    walkExprs(L.Statement->Body, [&](const Expr *E) {
      auto *Found = Variables.find(E->Variable);
      if (Found == Variables.end() || Found->second.Home == I)
        return;
      Usage &Use = Found->second;
      bool SameWarp = L.Warps && L.Warps == Loops[Use.Home].Warps;
      Use.Needs =
          std::max(Use.Needs, SameWarp ? Reach::ThisWarp : Reach::WholeBlock);
    });

  for (const Usage &Use : llvm::make_second_range(Variables)) {
    Var *V = Use.Decl->Variable;
    if (Formulas.contains(V)) {
      llvm::erase(Loops[Use.Home].Statement->Body, Use.Decl);
      V->Const = false;
      V->Init = nullptr;
      Declarations.push_back(B.decl(V));
    } else if (Use.Needs != Reach::ThisLoop) {
      Var *Array = Arrays[V] = B.M.make(*V);
      Array->Ty = B.M.arrayOf(V->Ty, Use.Needs == Reach::ThisWarp ? WarpSize
                                                                  : MaxThreads);
      Array->Const = Array->Restrict = false;
      Array->Init = nullptr;
      Array->Extents.clear();
      Declarations.push_back(B.decl(Array));
    }
  }
}

void ThreadLoops::recompute(const Var *V, VarSet &Done, Block &Out) {
  const Expr *Formula = Formulas.lookup(V);
  if (!Formula || !Done.insert(V).second)
    return;
  Expr *Value = clone(B.M, Formula);
  walkExprs(Value, [&](const Expr *E) { recompute(E->Variable, Done, Out); });
  Out.push_back(B.store(B.ref(Variables.lookup(V).Decl->Variable), Value));
}

/// Replaces threadIdx in \p Body with variables, which it first sets from \p
/// Row. Returns whether there was any.
bool ThreadLoops::locate(Block &Body, Var *Row, bool InWarp) {
  std::array<bool, 3> Needed = {};
  walkExprs(Body, [&](Expr *&E) {
    if (E->is(ExprKind::Geometry) && E->geometry() == Geometry::ThreadIdx) {
      Needed[E->axis()] = true;
      E = B.ref(Index[E->axis()]);
    }
  });
  Expr *X = InWarp ? B.builtin("cuclid_x_of", B.M.uintType(),
                               {B.ref(Row), B.ref(WarpRows), lane()})
                   : B.binary(Op::Sub, rank(), field(Row, Origin));
  Expr *Values[] = {X, field(Row, Y), field(Row, Z)};
  for (unsigned Axis = 3; Axis--;)
    if (Needed[Axis])
      Body.insert(Body.begin(), B.store(B.ref(Index[Axis]), Values[Axis]));
  return llvm::is_contained(Needed, true);
}

void ThreadLoops::complete(const Loop &L) {
  Block Body;
  VarSet Done;
  walkExprs(L.Statement->Body,
            [&](const Expr *E) { recompute(E->Variable, Done, Body); });
  llvm::append_range(Body, L.Statement->Body);

  Var *Span = L.Warps ? WarpRows : WholeRows;
  Var *Row = B.variable("row", RowsType), *Counter = L.Warps ? Lane : Rank;
  bool ByRows = locate(Body, Row, L.Warps);
  if (L.Warps)
    Body.insert(Body.begin(),
                B.store(rank(), B.binary(Op::Add, field(Span, Begin), lane())));
  auto Counted = [&](Expr *Position) {
    return L.Warps ? B.binary(Op::Sub, Position, field(Span, Begin)) : Position;
  };

  Stmt *Threads = ByRows ? B.stmt(StmtKind::For) : L.Statement;
  Threads->Init = {B.store(B.ref(Counter),
                           ByRows ? Counted(field(Row, Begin)) : B.number(0))};
  Threads->Value =
      B.binary(Op::Lt, B.ref(Counter),
               Counted(ByRows ? field(Row, End) : field(Span, Limit)));
  Threads->Step = B.unary(Op::PostInc, B.ref(Counter));
  Threads->Body = std::move(Body);
  if (!ByRows)
    return;
  Stmt *Rows = L.Statement;
  Rows->Init = {B.decl(Row, B.ref(Span))};
  Rows->Value = B.binary(Op::Lt, field(Row, Begin), field(Row, Limit));
  Rows->Step = B.builtin("cuclid_next_row", B.M.voidType(),
                         B.addressOf(B.ref(Row)), Builtin::Effects);
  Rows->Body = {Threads};
}

void ThreadLoops::finish(Block &Body) {
  auto Dim = [&](unsigned Axis) {
    return B.geometry(Geometry::BlockDim, Axis);
  };
  Expr *Threads = B.binary(Op::Mul, B.binary(Op::Mul, Dim(0), Dim(1)), Dim(2));
  Block Declarations = {
      B.decl(WholeRows, B.builtin("cuclid_rows_of", RowsType,
                                  {B.number(0), Threads, Dim(0), Dim(1)}))};
  for (Var *V : {WarpRows, Rank, Lane, Index[0], Index[1], Index[2]})
    Declarations.push_back(B.decl(V));

  findHomes(Declarations);
  for (const Loop &L : Loops)
    complete(L);
  rehome(B, Body, [&](const Var *V) -> Expr * {
    Var *Array = Arrays.lookup(V);
    if (!Array)
      return nullptr;
    bool ByLane = Variables.lookup(V).Needs == Reach::ThisWarp;
    return B.index(B.ref(Array), ByLane ? lane() : rank());
  });

  VarSet Used = {WholeRows};
  walkExprs(Body, [&](Expr *&E) {
    if (E->is(ExprKind::Geometry) && E->geometry() == Geometry::BlockDim &&
        E->axis() == 0)
      E = B.cast(field(WholeRows, Width), E->Ty);
    Used.insert(E->Variable);
  });
  llvm::erase_if(Declarations,
                 [&](const Stmt *S) { return !Used.contains(S->Variable); });
  Body.insert(Body.begin(), Declarations.begin(), Declarations.end());
}

} // namespace cuclid

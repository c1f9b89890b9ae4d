// The text form's grammar, stated once for the writer and the reader.
//
//   (function %twice name="twice" result=i32 params=((%x name="x" type=i32))
//     body=((return value=(binary type=i32 op=Add operands=(
//       (var type=i32 var=%x) (var type=i32 var=%x))))))
//
// A list starts with its node's kind or %label; `key=value` pairs and flags
// follow, and what is left out has its default. `;` starts a comment.
#ifndef CUCLID_IR_TEXTSCHEMA_H
#define CUCLID_IR_TEXTSCHEMA_H

#include "IR/Module.h"
#include "llvm/ADT/StringExtras.h"

namespace cuclid::ir::text {

/// An enum's names, in its order, between spaces.
constexpr const char *names(Space) {
  return "unknown private global local constant tagged";
}
constexpr const char *names(RecordKind) { return "struct union vector helper"; }
constexpr const char *names(Storage) {
  return "auto parameter shared dynamic-shared device constant managed table "
         "log heap";
}
constexpr const char *names(Inlining) { return "default always never"; }
constexpr const char *names(ArgKind) {
  return "value pointer indirect variable dynamic-shared log heap halvings";
}
constexpr const char *names(ExprKind) {
  return "literal string constant var geometry unary binary assign conditional "
         "cast call builtin indirect member index deref address-of decay init";
}
constexpr const char *names(StmtKind) {
  return "expr decl block if while do for switch case break continue return "
         "goto label comment";
}
constexpr const char *names(Op) {
  return
#define OP(Id, Spelling, Precedence) #Id " "
#include "IR/Ops.def"
#undef OP
      ;
}

template <class Enum> llvm::ArrayRef<llvm::StringRef> nameList() {
  static const auto List = llvm::to_vector(llvm::split(names(Enum()), ' '));
  return List;
}

/// The word that starts the definition of something that has a %label.
constexpr const char *keyword(const Record *) { return "record"; }
constexpr const char *keyword(const Alias *) { return "alias"; }
constexpr const char *keyword(const Constant *) { return "constant"; }
constexpr const char *keyword(const Var *) { return "variable"; }
constexpr const char *keyword(const Function *) { return "function"; }

template <class IO> void fields(IO &Map, Access &A) {
  Map("in", A.In);
  Map("const", A.Const);
  Map("volatile", A.Volatile);
  Map("aliased", A.Aliased);
}

template <class IO> void fields(IO &Map, Type &T) {
  Map("of", T.Element);
  Map("count", T.Count);
  fields(Map, T.Via);
}

template <class IO> void fields(IO &Map, Alias &A) {
  Map("name", A.Name);
  Map("type", A.Ty);
  Map("at", A.Where);
}

template <class IO> void fields(IO &Map, Field &F) {
  Map("name", F.Name);
  Map("type", F.Ty);
  Map("offset", F.Offset);
  Map("volatile", F.Volatile);
  Map("spelling", F.Spelling);
  Map("comment", F.Comment);
  Map("trailing", F.Trailing);
}

template <class IO> void fields(IO &Map, Record &R) {
  Map("kind", R.Kind);
  Map("name", R.Name);
  Map("link", R.LinkName);
  Map("size", R.Size);
  Map("align", R.Align);
  Map("at", R.Where);
  Map("comment", R.Comment);
  Map("fields", R.Fields);
}

template <class IO> void fields(IO &Map, Var &V) {
  Map("name", V.Name);
  Map("type", V.Ty);
  Map("kind", V.Kind);
  Map("const", V.Const);
  Map("volatile", V.Volatile);
  Map("restrict", V.Restrict);
  Map("reference", V.IsReference);
  Map("aliased", V.Aliased);
  Map("generated", V.Generated);
  Map("uniform", V.Uniform);
  Map("align", V.Align);
  Map("spelling", V.Spelling);
  Map("extents", V.Extents);
  Map("at", V.Where);
  Map("link", V.LinkName);
  Map("extern", V.IsExtern);
  Map("unique", V.IsUnique);
  Map("init", V.Init);
  Map("comment", V.Comment);
  Map("passed", V.Passed);
  Map("argument", V.ArgIndex);
  Map("origin", V.Origin);
}

template <class IO> void fields(IO &Map, Constant &C) {
  Map("name", C.Name);
  Map("value", C.Value);
  Map("comment", C.Comment);
  Map("at", C.Where);
}

template <class IO> void fields(IO &Map, Builtin &B) {
  Map("name", B.Name);
  Map("traits", B.Traits);
}

template <class IO> void fields(IO &Map, Expr &E) {
  Map("type", E.Ty);
  Map("op", E.Operator);
  Map("implicit", E.Implicit);
  Map("parens", E.Parens);
  Map("exact", E.Exact);
  Map("reversed", E.Reversed);
  Map("measured", E.Measured);
  Map("bits", E.Bits);
  Map("text", E.Text);
  Map("var", E.Variable);
  Map("callee", E.Callee);
  Map("named", E.Named);
  Map("primitive", E.Primitive);
  if (E.Callee || E.Primitive || E.is(ExprKind::Indirect))
    Map("at", E.Where);
  Map("operands", E.Operands);
}

template <class IO> void fields(IO &Map, Stmt &S) {
  Map("at", S.Where);
  Map("text", S.Text);
  Map("trailing", S.Trailing);
  Map("blank", S.BlankBefore);
  Map("braces", S.Braces);
  Map("joined", S.Joined);
  Map("var", S.Variable);
  Map("init", S.Init);
  Map("value", S.Value);
  Map("step", S.Step);
  Map("body", S.Body);
  Map("else", S.Else);
}

template <class IO> void fields(IO &Map, Problem &P) {
  Map("at", P.Where);
  Map("what", P.What);
  Map("hint", P.Hint);
}

template <class IO> void fields(IO &Map, Route &R) {
  Map("selector", R.Selector);
  Map("id", R.Id);
}

template <class IO> void fields(IO &Map, Function &F) {
  Map("name", F.Name);
  Map("suffix", F.Suffix);
  Map("source", F.SourceName);
  Map("link", F.LinkName);
  Map("result", F.Result);
  Map("spelling", F.ResultSpelling);
  Map("kernel", F.IsKernel);
  Map("library", F.IsLibrary);
  Map("extern", F.IsExtern);
  Map("unique", F.IsUnique);
  Map("inline", F.Inline);
  Map("max-threads", F.MaxThreads);
  Map("spells-fusions", F.SpellsFusions);
  Map("at", F.Where);
  Map("comment", F.Comment);
  Map("routes", F.Routes);
  Map("problems", F.Problems);
  Map("params", F.Params);
  Map("body", F.Body);
}

} // namespace cuclid::ir::text

#endif

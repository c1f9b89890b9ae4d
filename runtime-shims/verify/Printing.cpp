#include "Printing.h"

#include "Format.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace cuclid::verify {
namespace {

/// What a format takes from the arguments, once.
struct Operand {
  char Type; ///< The conversion's letter, or `*`.
  bool IsWide = false;
  std::string_view Layout; ///< Its flags, width and precision.

  bool isReal() const { return std::strchr("eEfFgGaA", Type); }
};

std::vector<Operand> operandsOf(std::string_view Format) {
  std::vector<Operand> Operands;
  for (size_t Start = 0; (Start = Format.find('%', Start)) != Format.npos;) {
    size_t End = Format.find_first_not_of("-+ #0123456789.*hlLjzt", ++Start);
    if (End == Format.npos)
      break;
    std::string_view Layout = Format.substr(Start, End - Start);
    Start = End + 1;
    if (!std::strchr("cspdiouxXeEfFgGaA", Format[End]))
      continue;
    Operands.insert(Operands.end(), std::ranges::count(Layout, '*'), {'*'});
    Operand Own{Format[End], false, Layout};
    Own.IsWide = Own.isReal() || Own.Type == 's' || Own.Type == 'p' ||
                 Layout.find_first_of("lLjzt") != Layout.npos;
    Operands.push_back(Own);
  }
  return Operands;
}

/// How many characters a %s may read. \p Earlier is the argument before it.
size_t precisionOf(std::string_view Layout, uint64_t Earlier) {
  size_t Point = Layout.find('.');
  if (Point == Layout.npos)
    return SIZE_MAX;
  return Layout.ends_with('*') ? size_t(int(Earlier))
                               : std::strtoul(&Layout[Point] + 1, nullptr, 10);
}

std::string quoted(const std::string &Text) {
  std::string Quoted = "\"";
  for (char Letter : Text)
    Quoted += Letter == '\n' ? "\\n" : std::string(1, Letter);
  return Quoted + '"';
}

} // namespace

PrintCall
readPrintCall(uintptr_t Format, const char *Arguments,
              const std::function<std::string(uintptr_t, size_t)> &ReadText) {
  const std::string Text = ReadText(Format, SIZE_MAX);
  PrintCall Call{Text + '\0'};
  size_t At = 0;
  for (const Operand &Each :
       Arguments ? operandsOf(Text) : std::vector<Operand>()) {
    size_t Size = Each.IsWide ? 8 : 4;
    uint64_t Bits = 0, Earlier = Call.Args.empty() ? 0 : Call.Args.back();
    At += At % Size;
    std::memcpy(&Bits, Arguments + At, Size);
    At += Size;
    Call.Args.push_back(Bits);
    if (size_t Most = precisionOf(Each.Layout, Earlier); Each.Type == 's')
      Call.Strings += (Bits ? ReadText(Bits, Most)
                            : std::string("(null)").substr(0, Most)) +
                      '\0';
  }
  return Call;
}

Transcript::Transcript(const std::vector<Printed> &OfReference) {
  for (const Printed &Each : OfReference)
    add(Each.Call, Each.By);
}

Transcript::Transcript(const std::vector<PrintCall> &OfDevice) {
  for (const PrintCall &Each : OfDevice)
    add(Each, std::nullopt);
}

void Transcript::add(const PrintCall &Call, std::optional<Actor> By) {
  Line Added{"", {}, formatRecord(Call.Strings, Call.Args), std::move(By)};
  std::vector<uint64_t> Exact = Call.Args;
  const std::string Format = Call.Strings.substr(0, Call.Strings.find('\0'));
  std::vector<Operand> Operands = operandsOf(Format);
  for (size_t Index = 0; Index < std::min(Exact.size(), Operands.size());
       ++Index) {
    if (Operands[Index].isReal())
      Added.Reals.push_back(std::bit_cast<double>(Exact[Index]));
    if (Operands[Index].isReal() || Operands[Index].Type == 'p')
      Exact[Index] = 0;
  }
  Added.Shape = formatRecord(Call.Strings, Exact);
  Lines.push_back(std::move(Added));
}

std::optional<Finding> Transcript::compare(const Transcript &Actual,
                                           const Tolerance &Allowed) const {
  auto IsBefore = [](const Line &A, const Line &B) {
    if (A.Shape != B.Shape)
      return A.Shape < B.Shape;
    return std::ranges::lexicographical_compare(
        A.Reals, B.Reals,
        [](double X, double Y) { return std::is_lt(std::weak_order(X, Y)); });
  };
  std::vector<Line> Wanted = Lines, Got = Actual.Lines;
  // One thread's own lines keep their order.
  if (std::ranges::any_of(Lines, [&](const Line &Each) {
        return Each.By->name() != Lines[0].By->name();
      })) {
    std::ranges::sort(Wanted, IsBefore);
    std::ranges::sort(Got, IsBefore);
  }
  auto [Missing, Extra] =
      std::ranges::mismatch(Wanted, Got, [&](const Line &A, const Line &B) {
        // A float is printed as a double, so its tolerance serves both.
        return A.Text == B.Text ||
               (A.Shape == B.Shape &&
                std::ranges::equal(A.Reals, B.Reals, [&](double X, double Y) {
                  return Allowed.accepts(Sort::Float, X, Y);
                }));
      });
  if (Missing == Wanted.end() && Extra == Got.end())
    return std::nullopt;

  Finding Found{Verdict::Differs, "printf"};
  Found.Facts["expected"] = Missing == Wanted.end() ? "" : Missing->Text;
  Found.Facts["actual"] = Extra == Got.end() ? "" : Extra->Text;
  Found.Main.Text =
      "printf gives " + (Extra == Got.end() ? "nothing" : quoted(Extra->Text)) +
      " in OpenCL, but " +
      (Missing == Wanted.end() ? "nothing" : quoted(Missing->Text)) +
      " in CUDA";
  if (Missing != Wanted.end()) {
    Missing->By->blame(Found);
    Found.Notes.push_back(
        {Found.Main.Where, "printed by " + Missing->By->name()});
  }
  return Found;
}

} // namespace cuclid::verify

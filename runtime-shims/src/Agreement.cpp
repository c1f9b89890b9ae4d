#include "Agreement.h"

#include "Device.h"
#include "Program.h"
#include "Signature.h"

#include <algorithm>
#include <sstream>

namespace cuclid {
using namespace text;
namespace {

/// A Fact::Measure as the kernel writes it.
struct Answer {
  cl_ulong Number, Size, IsReal;
};

/// \p Source with blank lines for its functions and its own checks of sizes.
std::string declarationsOf(const char *Source, const KernelText &Parts) {
  std::string Kept = Source;
  for (const Definition &Each : Parts.definitions())
    if (Each.Kind >= Definition::Function ||
        Each.Tokens.front() == "CUCLID_CHECK_SIZE") {
      auto Begin = Kept.begin() + (Each.text().data() - Source);
      std::replace_if(
          Begin, Begin + Each.text().size(), [](char C) { return C != '\n'; },
          ' ');
    }
  return Kept;
}

/// The OpenCL that measures \p F into `*out`.
std::string measurement(const Fact &F) {
  const std::string Name = F.Name;
  switch (F.About) {
  case Fact::Constant:
    return F.OnHost.Kind == Sort::Real
               ? "cuclid_out[0] = as_ulong((double)(" + Name + "));"
               : "cuclid_out[0] = (ulong)(" + Name + ");";
  case Fact::Table:
    return "cuclid_out[1] = sizeof(" + Name +
           "); cuclid_out[0] = " + std::to_string(EmptyHash) +
           "UL; for (size_t cuclid_at = 0; cuclid_at < sizeof(" + Name +
           "); ++cuclid_at) cuclid_out[0] = (cuclid_out[0] ^ ((__constant "
           "uchar *)&" +
           Name + ")[cuclid_at]) * " + std::to_string(HashFactor) + "UL;";
  case Fact::Struct:
    return "cuclid_out[1] = sizeof(" + Name + ");";
  case Fact::Member:
    break;
  }
  const std::string Member = "((__global " + Name + " *)0)->" + F.MemberName;
  return "cuclid_out[0] = __builtin_offsetof(" + Name + ", " + F.MemberName +
         "); cuclid_out[1] = sizeof(" + Member + ");" +
         (F.OnHost.Kind == Sort::Other
              ? ""
              : " cuclid_out[2] = (1 ? 1 : " + Member + ") / 2 != 0;");
}

/// Empty if the text has nothing to measure for \p F.
std::string guardedMeasurement(const Fact &F, const KernelText &Parts) {
  const Definition *Defined = Parts.find(F.Name);
  // OpenCL itself defines vector types.
  if (!Defined)
    return F.About == Fact::Struct && !F.AsTranslated.Size ? measurement(F)
                                                           : "";
  if (Defined->Kind >= Definition::Function ||
      (F.About == Fact::Member && !holds(Defined->Tokens, F.MemberName)))
    return "";
  const bool NeedsDouble =
      Defined->NeedsDouble ||
      (F.About == Fact::Constant && F.OnHost.Kind == Sort::Real);
  return NeedsDouble ? "#ifdef cl_khr_fp64\n" + measurement(F) + "\n#endif"
                     : measurement(F);
}

/// Leaves as it is each answer that the kernel does not write.
void measure(const Device &On, const std::string &Name,
             const std::string &Source, std::vector<Answer> &Answers) {
  const size_t Bytes = Answers.size() * sizeof(Answer), One = 1;
  Owned<cl_program> Program = buildProgram(On, Name, Source, "-cl-std=CL1.2");
  Owned<cl_kernel> Measuring = createKernel(Program.get(), "cuclid_measure");
  Owned<cl_mem> Buffer =
      On.createBuffer(CL_MEM_COPY_HOST_PTR, Bytes, Answers.data());
  cl_mem Raw = Buffer.get();
  const char *Action = "measure the types of edited kernels";
  check(clSetKernelArg(Measuring.get(), 0, sizeof(cl_mem), &Raw), Action);
  check(clEnqueueNDRangeKernel(On.serviceQueue(), Measuring.get(), 1, nullptr,
                               &One, &One, 0, nullptr, nullptr),
        Action);
  check(clEnqueueReadBuffer(On.serviceQueue(), Raw, CL_TRUE, 0, Bytes,
                            Answers.data(), 0, nullptr, nullptr),
        Action);
}

/// What \p F measures as, to follow its name.
std::string describe(const Fact &F, const Answer &Found) {
  std::ostringstream Text;
  double Real = 0;
  memcpy(&Real, &Found.Number, sizeof Real);
  Text.precision(17);
  if (F.About == Fact::Constant && Found.IsReal)
    Text << Real;
  else if (F.About == Fact::Constant)
    Text << cl_long(Found.Number);
  else if (F.About == Fact::Member)
    Text << describe(Found.IsReal                   ? Sort::Real
                     : F.OnHost.Kind == Sort::Other ? Sort::Other
                                                    : Sort::Integer,
                     Found.Size)
         << " at offset " << Found.Number;
  else
    Text << Found.Size << " bytes";
  return Text.str();
}

Answer answerOf(const Fact::Measure &Known) {
  return {Known.Number, Known.Size, Known.Kind == Sort::Real};
}

} // namespace

std::string findDisagreement(const Device &On, const Module &Code,
                             const std::vector<Fact> &Facts) {
  const char *Source = Code.Text[unsigned(Target::Portable)];
  const KernelText Parts(Source);
  std::vector<const Fact *> Asked;
  std::vector<Answer> Answers;
  std::string Body;
  for (const Fact &F : Facts)
    if (std::string Step = guardedMeasurement(F, Parts); !Step.empty()) {
      Body += Step + "\ncuclid_out += 3;\n";
      Asked.push_back(&F);
      Answers.push_back(answerOf(F.OnHost));
    }
  if (Asked.empty())
    return "";
  measure(On, std::string(Code.Name) + " (portable)",
          declarationsOf(Source, Parts) +
              "\n__kernel void cuclid_measure(__global ulong *cuclid_out) {\n" +
              Body + "}\n",
          Answers);

  for (size_t Index = 0; Index < Asked.size(); ++Index) {
    const Fact &F = *Asked[Index];
    const Answer OnHost = answerOf(F.OnHost);
    if (!memcmp(&OnHost, &Answers[Index], sizeof OnHost))
      continue;
    std::string Subject = F.Name;
    if (F.About == Fact::Table)
      return "the table " + Subject +
             " has other values in the kernels than on the host";
    if (F.MemberName)
      Subject.append(".").append(F.MemberName);
    return Subject + " is " + describe(F, Answers[Index]) +
           " in the kernels, but " + describe(F, OnHost) + " on the host";
  }
  return "";
}

} // namespace cuclid

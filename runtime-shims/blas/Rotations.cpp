#include "Rotations.h"

namespace cuclid::blas {
namespace {

// What a modified rotation's flag says of its matrix.
constexpr double Identity = -2, Whole = -1, UnitDiagonal = 0, UnitCorners = 1;

} // namespace

void makeRealRotation(Number *Values) {
  double A = Values[0].real(), B = Values[1].real();
  bool IsALarger = std::abs(A) > std::abs(B);
  double R = std::copysign(std::hypot(A, B), IsALarger ? A : B);
  double Cos = R ? A / R : 1, Sin = R ? B / R : 0;
  Values[0] = R;
  // This one number is enough to recover the rotation.
  Values[1] = IsALarger || !R ? Sin : Cos ? 1 / Cos : 1;
  Values[2] = Cos;
  Values[3] = Sin;
}

void makeComplexRotation(Number *Values) {
  Number A = Values[0], B = Values[1];
  double Length = std::hypot(std::abs(A), std::abs(B));
  bool IsZero = A == 0.;
  Values[0] = IsZero ? B : A / std::abs(A) * Length;
  Values[2] = IsZero ? 0 : std::abs(A) / Length;
  Values[3] = IsZero ? 1 : A / std::abs(A) * std::conj(B) / Length;
}

std::array<Number, 4> modifiedRotation(const Number *Parameters) {
  const Number &Flag = Parameters[0], *H = Parameters + 1;
  if (Flag == Identity)
    return {1, 0, 0, 1};
  if (Flag == UnitDiagonal)
    return {1, H[1], H[2], 1};
  if (Flag == UnitCorners)
    return {H[0], -1, 1, H[3]};
  return {H[0], H[1], H[2], H[3]};
}

void makeModifiedRotation(Number *Values) {
  double D[2] = {Values[0].real(), Values[1].real()};
  double X = Values[2].real(), Y = Values[3].real();
  Number &Flag = Values[4], *H = Values + 5;
  double First = D[0] * X * X, Second = D[1] * Y * Y;
  bool IsFirstLarger = std::abs(First) > std::abs(Second);
  if (D[0] >= 0 && D[1] * Y == 0) {
    Flag = Identity;
    return;
  }
  if (D[0] < 0 || (!IsFirstLarger && Second < 0)) {
    Flag = Whole;
    Values[0] = Values[1] = Values[2] = H[0] = H[1] = H[2] = H[3] = 0;
    return;
  }

  double Growth = 1 + (IsFirstLarger ? Second / First : First / Second);
  if (IsFirstLarger) {
    Flag = UnitDiagonal;
    H[1] = -Y / X;
    H[2] = D[1] * Y / (D[0] * X);
  } else {
    Flag = UnitCorners;
    H[0] = D[0] * X / (D[1] * Y);
    H[3] = X / Y;
    std::swap(D[0], D[1]);
  }
  Values[2] = (IsFirstLarger ? X : Y) * Growth;

  // The weights are kept in range by scaling the matrix's rows.
  constexpr double Step = 4096, Limit = Step * Step;
  for (int Row = 0; Row < 2; ++Row) {
    double Weight = D[Row] / Growth;
    while (std::isnormal(Weight) &&
           (std::abs(Weight) <= 1 / Limit || std::abs(Weight) >= Limit)) {
      std::array<Number, 4> All = modifiedRotation(&Flag);
      std::copy(All.begin(), All.end(), H);
      Flag = Whole;
      double Factor = std::abs(Weight) < 1 ? 1 / Step : Step;
      Weight /= Factor * Factor;
      H[Row] *= Factor;
      H[Row + 2] *= Factor;
      Values[2] *= Row ? 1 : Factor;
    }
    Values[Row] = Weight;
  }
}

} // namespace cuclid::blas

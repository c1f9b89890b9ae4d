#include "Poisson.h"

namespace cuclid::rand {

using __cuclid_rand::alias_column;

/// Marsaglia's square histogram. Which value fills up which column decides what
/// is drawn, so they are paired as in cuRAND: sweeps up the columns, with the
/// donors taken from the top down.
std::vector<alias_column> poissonTable(double Mean) {
  if (Mean >= 2000)
    return {};
  std::vector<alias_column> Columns;
  std::vector<double> Left;
  for (unsigned Value = 0;; ++Value) {
    double Chance =
        std::exp(Value * std::log(Mean) - Mean - std::lgamma(Value + 1.));
    if (Chance == 0 && Value > Mean)
      break;
    if (Chance > 0) {
      Columns.push_back({1, Value, Value});
      Left.push_back(Chance);
    }
  }

  double Width = 1. / Columns.size();
  std::vector<bool> IsFull(Columns.size());
  size_t Donors = Columns.size();
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (size_t I = 0; I < Columns.size(); ++I) {
      while (Donors && Left[Donors - 1] <= Width)
        --Donors;
      if (!Donors || IsFull[I] || Left[I] > Width)
        continue;
      Columns[I].bound = I * Width + Left[I];
      Columns[I].other = Columns[Donors - 1].own;
      Left[Donors - 1] -= Width - Left[I];
      IsFull[I] = Changed = true;
    }
  }
  return Columns;
}

} // namespace cuclid::rand

// The operators that reductions and scans of a group take.
#ifndef CUCLID_GROUPS_OPERATORS_H
#define CUCLID_GROUPS_OPERATORS_H

#include "../../cooperative_groups.h"

namespace cooperative_groups {

#define __CUCLID_OPERATOR(Name, Result)                                        \
  template <class Value> struct Name {                                         \
    __device__ Value operator()(Value a, Value b) const { return Result; }     \
  };

__CUCLID_OPERATOR(plus, a + b)
__CUCLID_OPERATOR(less, b < a ? b : a)
__CUCLID_OPERATOR(greater, a < b ? b : a)
__CUCLID_OPERATOR(bit_and, (a & b))
__CUCLID_OPERATOR(bit_or, a | b)
__CUCLID_OPERATOR(bit_xor, a ^ b)
#undef __CUCLID_OPERATOR

} // namespace cooperative_groups

#endif

// The integer arithmetic of the IR, on numbers that are known.
#ifndef CUCLID_IR_ARITHMETIC_H
#define CUCLID_IR_ARITHMETIC_H

#include "IR/Code.h"

namespace cuclid::ir {

/// \p Value as the integer or bool type \p Ty, extended to 64 bits again.
int64_t wrapTo(const Type *Ty, uint64_t Value);

/// \p A and \p B are of the type \p Ty, already extended to 64 bits. There is
/// no result where devices would differ.
std::optional<uint64_t> fold(Op Operator, const Type *Ty, uint64_t A,
                             uint64_t B);

} // namespace cuclid::ir

#endif

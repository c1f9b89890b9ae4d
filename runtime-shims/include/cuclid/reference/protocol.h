// The numbers that the reference's compiler, its device library and the
// verifier agree on.
#ifndef CUCLID_REFERENCE_PROTOCOL_H
#define CUCLID_REFERENCE_PROTOCOL_H

namespace __cuclid_reference {

/// What is known of a site: a place where the reference calls the verifier.
enum SiteFlag {
  IsVolatile = 1,
  IsAtomic = 2,   ///< A load and a store, with nothing between them.
  Observes = 4,   ///< An atomic operation whose result is used.
  Counts = 8,     ///< An atomic addition or subtraction.
  Rejoins = 16,   ///< The end of a loop in which lanes meet without a mask.
  InLibrary = 32, ///< Its line is not in the user's code.
  IsOwn = 64,     ///< Of a local variable, and known to be within it.
};

/// What the lanes of a mask do when they meet.
enum Meeting { Ballot, Shuffle, Match, Sync };

enum Space { GlobalSpace, SharedSpace, PrivateSpace };

/// Shared variable number I is in the middle of window number I, so that an
/// overrun leads nowhere. Window 0 is dynamic shared memory.
constexpr unsigned long SharedBase = 0x0ab0000000000000,
                        SharedBytes = 1ul << 40, WindowBytes = 1 << 20;

/// Unused bytes after a local variable, which a pointer that leaves it meets.
constexpr unsigned VariableGap = 16;

} // namespace __cuclid_reference

#endif

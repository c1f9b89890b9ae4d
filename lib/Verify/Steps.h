// The steps from Clang's LLVM IR to code that the verifier can run, in order.
#ifndef CUCLID_VERIFY_STEPS_H
#define CUCLID_VERIFY_STEPS_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/JSON.h"

namespace cuclid::reference {

/// On a kernel or variable: its names and types, as JSON.
constexpr llvm::StringLiteral AboutAttribute = "cuclid.about";
/// On a function or vtable: the name from which its id in memory is made.
constexpr llvm::StringLiteral IdAttribute = "cuclid.id";
/// The same on a method that is not virtual. The low bit of a pointer to one is
/// not free, so the reference keeps the address, and the verifier converts ids.
constexpr llvm::StringLiteral MethodAttribute = "cuclid.method";
/// Named metadata with that name of each virtual method, and what a pointer to
/// it holds.
constexpr llvm::StringLiteral VirtualMethods = "cuclid.virtual_methods";
/// On threadIdx and its kin, which the verifier sets.
constexpr llvm::StringLiteral CoordinateAttribute = "cuclid.coordinate";
/// On what the verifier calls to start a thread.
constexpr llvm::StringLiteral EntryAttribute = "cuclid.entry";
/// Named metadata that lists the files which are not the user's.
constexpr llvm::StringLiteral LibraryFiles = "cuclid.library_files";

/// Calls the verifier's function `cuclid_ref_NAME`.
llvm::Value *callHook(llvm::IRBuilder<> &B, llvm::StringRef Name,
                      llvm::Type *Result, llvm::ArrayRef<llvm::Value *> Args);
/// Ends the launch there, as one that cannot be checked.
void callLacking(llvm::Instruction &Before, const llvm::Twine &What);

/// Leaves nothing to the host that a GPU does otherwise: shifts, conversions,
/// division, arguments by value, and what the host has no code for.
void normalize(llvm::Module &M);

/// Keeps scalars in registers and inlines small functions, so that most
/// accesses to a thread's own variables are seen to need no check. Blocks stay
/// in the order of the source.
void inlineCalls(llvm::Module &M);

/// Gives variables, shared memory, functions and vtables the addresses that
/// they have on the device, and each kernel an entry point. Returns what the
/// verifier must know of them.
llvm::json::Object bindSymbols(llvm::Module &M);

/// Routes accesses, loops and calls through the verifier, and adds the table of
/// those sites to \p Description.
void instrument(llvm::Module &M, llvm::json::Object &Description);

} // namespace cuclid::reference

#endif

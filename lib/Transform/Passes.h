// The passes that every target runs. Each is one file of this folder, and
// Compile/Pipeline.cpp has their order.
#ifndef CUCLID_TRANSFORM_PASSES_H
#define CUCLID_TRANSFORM_PASSES_H

#include "IR/Module.h"

namespace cuclid {

/// OpenCL has no function pointers, so they and vtable pointers are ids, and a
/// call goes through a switch over every function that it could mean.
///   table[i](a, b)   =>   call_int_int(table[i], a, b)
/// An unknown id fails the launch.
void dispatchIndirectCalls(ir::Module &M, Diagnostics &Diags);

/// Drops the functions that no kernel reaches, and reports what is wrong with
/// the rest, with the chain of calls that leads there.
void keepReachable(ir::Module &M, Diagnostics &Diags);

/// A library function that is one short expression reads better as that.
///   *array_int_5_at(&values, i)   =>   values.elems[i]
void inlineLibraryWrappers(ir::Module &M, Diagnostics &Diags);

/// Templates leave branches and loops that cannot run. In a library they go,
/// since each sync point in them would cost a CPU's driver time to compile.
///   for (int word = 1; word < 1; ++word) shuffle(...);   =>   nothing
void dropDeadLibraryBranches(ir::Module &M, Diagnostics &Diags);

/// `restrict` lets a compiler drop a store that only another thread reads, so
/// it goes from written pointers wherever threads can meet.
void dropUnsafeRestrict(ir::Module &M, Diagnostics &Diags);

/// OpenCL takes a shift count modulo the width, where NVIDIA shifts everything
/// out. A count that is plainly in range is left alone.
///   mask << n   =>   cuclid_shl_uint(mask, n)
void clampShifts(ir::Module &M, Diagnostics &Diags);

/// A CPU traps on the integer divisions that CUDA leaves unspecified, where
/// NVIDIA gives a value. A divisor that is plainly safe is left alone.
///   i / n   =>   cuclid_div_int(i, n)
void guardDivisions(ir::Module &M, Diagnostics &Diags);

/// OpenCL has no recursion, so the functions of a cycle become one, which keeps
/// their variables in an array of frames.
///   r = f(n - 1);   =>   frame[1].n = frame->n - 1;
///                        frame->resume = 1, frame++;
///                        goto enter_f;
///                      resume_1:
///                        frame->r = f_result;
/// Running out of frames fails the launch.
void removeRecursion(ir::Module &M, Diagnostics &Diags);

/// Refuses calls that chain too deeply, and functions that would be too large
/// once the helpers that hold sync points are inlined. Needs recursion removed.
void checkLimits(ir::Module &M, Diagnostics &Diags);

/// What a thread keeps from one inline PTX statement to the next, such as the
/// carry flag, becomes a variable of the kernel that is handed down. So does
/// the fact that it has exited, on which each caller returns.
///   low = add_cc(a, b);    =>    ulong carry = 0;
///   high = addc(c, d);           low = add_cc(a, b, &carry);
///                                high = addc(c, d, &carry);
void passThreadState(ir::Module &M, Diagnostics &Diags);

/// Reports the inline PTX that has no meaning in the target at hand.
void reportLackingPtx(ir::Module &M, Diagnostics &Diags);

/// OpenCL devices take as little as 1 KB of parameters, so the largest go
/// through buffers. A thread copies one only if it may change it.
///   kernel(Table t) { use(t.cells[i]);   =>   kernel(const Table *t) { ...
void bufferLargeParameters(ir::Module &M, Diagnostics &Diags);

/// Gives every pointer an address space. A helper or a record that is used with
/// several is cloned, and a pointer that really varies becomes Space::Tagged.
///   copy(tile, in); copy(out, tile);
///     =>   copy_local_global(tile, in); copy_global_local(out, tile);
/// Needs recursion removed.
void resolveAddressSpaces(ir::Module &M, Diagnostics &Diags);

/// A tagged pointer is an integer, so its arithmetic is scaled, and each access
/// goes through a function that tests the tag.
///   p[i] += 1;   =>   add_to_int(p + i * 4, 1);
void expandTaggedPointers(ir::Module &M, Diagnostics &Diags);

/// On NVIDIA an address in shared memory is 32 bits, so an unsigned index that
/// has wrapped below zero reaches backwards.
///   row[threadIdx.x - 1]   =>   row[(int)(threadIdx.x - 1)]
void signSharedIndices(ir::Module &M, Diagnostics &Diags);

/// OpenCL C has no overloading, so helpers have one name for each space.
///   cuclid_add_{}(&tile[i], x)   =>   cuclid_add_local(&tile[i], x)
void specializeBuiltins(ir::Module &M, Diagnostics &Diags);

/// Library functions offer NVIDIA's instruction first, and then the same in
/// plain code. Each target keeps its own: the native one keeps both if only the
/// GPU at hand can tell.
///   if (has_ptx(530)) return ptx_add(a, b);   =>   return round(x + y);
///   return round(x + y);
void avoidPtx(ir::Module &M, Diagnostics &Diags);
void preferPtx(ir::Module &M, Diagnostics &Diags);
bool asksForPtx(const ir::Expr *E);

/// Decides which products are fused into sums, in the kernels that ask for it,
/// so that NVIDIA's driver has no choice to make. See Analysis/Leeway.h.
///   float kept = keep * in[i];       float factor = in[i], kept = keep *
///   factor; out[i] = kept + rest;       =>   out[i] = fma(keep, factor, rest);
void spellFusions(ir::Module &M, Diagnostics &Diags);

/// OpenCL 1.2 has local memory only in a kernel, and no writable variable at
/// file scope. So kernels declare the former and are passed the latter, and
/// both are handed down to the helpers that use them.
///   __device__ int hits;               void count(__global int *hits) {
///   __device__ void count() {     =>     ++*hits;
///     ++hits;
void hoistVariables(ir::Module &M, Diagnostics &Diags);

/// Disguises the parameters that OpenCL refuses: bools, pointers to pointers,
/// and records that hold either. Copies a record that the kernel may change.
///   kernel(View v) {   =>   kernel(bytes_16 v_bytes) {
///                             View v = *(View *)&v_bytes;
/// One that holds an array, and is only read, is read in place.
void legalizeKernelParameters(ir::Module &M, Diagnostics &Diags);

/// In OpenCL a vector's component has no address, and a store to one rewrites
/// the whole vector, which undoes other threads' stores to the rest.
///   points[i].y = 1;   =>   ((__global float *)&points[i])[1] = 1;
void addressVectorComponents(ir::Module &M, Diagnostics &Diags);

/// Writes out the implicit conversions that C would not make where they stand,
/// or that choose among OpenCL's overloads.
///   min(i, 5u)   =>   min((uint)i, 5u)
void spellCasts(ir::Module &M, Diagnostics &Diags);

} // namespace cuclid

#endif

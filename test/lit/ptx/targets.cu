// NVIDIA keeps a statement; the other targets get its meaning.
// RUN: %translate
// RUN: FileCheck %s --check-prefix=PORTABLE --implicit-check-not=__asm__ < %cl
// RUN: FileCheck %s --check-prefix=NATIVE --implicit-check-not=carry_in < %native_cl

// PORTABLE-LABEL: static uint ptx_popc_b32(uint r1) {
// PORTABLE:         popcount(
// PORTABLE-LABEL: __kernel void count(
// PORTABLE-SAME:    out[0] = ptx_popc_b32(x);
// NATIVE:           __asm__("popc.b32 %0, %1;" : "=r"(r0) : "r"(r1) :);
__global__ void count(unsigned *out, unsigned x) {
  asm("popc.b32 %0, %1;" : "=r"(out[0]) : "r"(x));
}

// PORTABLE-LABEL: __kernel void wide(
// PORTABLE-NEXT:    ulong carry = 0;
// PORTABLE-NEXT:    ptx_add_cc_u32({{.*}}, &carry);
// PORTABLE-NEXT:    ptx_addc_u32({{.*}}, &carry);
// NATIVE:           __asm__ volatile("add.cc.u32 %0, %0, 1;" : "+r"(r0) : :);
// NATIVE:           __asm__ volatile("addc.u32 %0, %0, %1;" : "+r"(r0) : "n"({{.*}}5{{.*}}) :);
__global__ void wide(unsigned *limbs) {
  asm volatile("add.cc.u32 %0, %0, 1;" : "+r"(limbs[0]));
  asm volatile("addc.u32 %0, %0, %1;" : "+r"(limbs[1]) : "n"(5));
}

// An instruction without a space takes the hardware's generic address.
// NATIVE: "l"(cuclid_generic_local(r1))
__global__ void generic(unsigned *out) {
  __shared__ unsigned cell;
  cell = 1;
  asm volatile("ld.u32 %0, [%1];" : "=r"(*out) : "l"(&cell) : "memory");
}

// Statements that share a register get their meaning everywhere.
// PORTABLE: ulong _lane_id = 0;
__global__ void lasting(unsigned *out) {
  asm volatile("{ .reg .u32 %lane_id; mov.u32 %lane_id, %laneid;");
  asm volatile("mov.u32 %0, %%lane_id; }" : "=r"(*out));
}

// The hardware's `trap` would ruin the context, so no target keeps it.
// NATIVE-NOT: "trap;"
// PORTABLE:   cuclid_abort(
__global__ void stop() { asm("trap;"); }

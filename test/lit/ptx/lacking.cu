// What has no meaning here is an error that names it, in the targets that lack it.
// RUN: (! { %translate; }) 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: (! { %translate --target cpu; }) 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: %translate --target native && FileCheck %s --check-prefix=NATIVE < %native_cl
// RUN: cuclid-nvcc --target native -c %t/input.cu -o %t/input.o
// RUN: (! { %translate --target native -DBORROWS; }) 2>&1 | FileCheck %s --check-prefix=BORROWS

__device__ void never_called() { asm("pause"); }

__global__ void several(unsigned *out) {
  // CHECK: input.cu:[[#@LINE+3]]:3: error: the PTX instruction 'movmatrix.sync.aligned.m8n8.trans.b16' cannot be translated
  // CHECK: hint: {{.*}} '--target native'
  // NATIVE-DAG: "movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;"
  asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(*out));
  // CHECK: input.cu:[[#@LINE+2]]:3: error: the PTX instruction 'bar.sync'
  // NATIVE-DAG: "bar.sync 1, 64;"
  asm("bar.sync 1, 64;");
  // CHECK: input.cu:[[#@LINE+1]]:3: error: the PTX instruction 'add.u32'
  asm("add.u32 %0, %0;" : "+r"(*out));
  // CHECK: input.cu:[[#@LINE+1]]:3: error: the PTX operand '%gridid' of 'mov.u32'
  asm("mov.u32 %0, %%gridid;" : "=r"(*out));
  // CHECK: input.cu:[[#@LINE+1]]:3: error: the PTX '.local .b32 cell'
  asm("{ .local .b32 cell; }");
#ifdef BORROWS
  asm(".reg .b32 kept;");
  // BORROWS: input.cu:[[#@LINE+1]]:3: error: the PTX instruction 'movmatrix
  asm("movmatrix.sync.aligned.m8n8.trans.b16 kept, %0;" ::"r"(*out));
#endif
}

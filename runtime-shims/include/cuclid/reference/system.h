// The heap, time, address spaces, and ways to stop a kernel.
#ifndef CUCLID_REFERENCE_SYSTEM_H
#define CUCLID_REFERENCE_SYSTEM_H

#include "../../vector_types.h"
#include "hooks.h"

namespace __cuclid_reference {

__CUCLID_MEANS void *cuclid_malloc(unsigned long size) {
  return cuclid_ref_malloc(size);
}
__CUCLID_MEANS void cuclid_free(void *block) { cuclid_ref_free(block); }

__CUCLID_MEANS long cuclid_clock() { return cuclid_ref_clock(); }
__CUCLID_MEANS void cuclid_sleep(unsigned) { cuclid_ref_poll(); }

__CUCLID_MEANS bool cuclid_is_global(const void *p) {
  return cuclid_ref_space(p) == GlobalSpace;
}
__CUCLID_MEANS bool cuclid_is_local(const void *p) {
  return cuclid_ref_space(p) == SharedSpace;
}
__CUCLID_MEANS bool cuclid_is_private(const void *p) {
  return cuclid_ref_space(p) == PrivateSpace;
}

__CUCLID_MEANS void cuclid_abort() { cuclid_ref_fault("the kernel traps", ""); }
__CUCLID_MEANS void cuclid_assert_fail(const char *condition, const char *,
                                       unsigned, const char *) {
  cuclid_ref_fault("an assertion fails: ", condition);
}

/// So the code that stands for an instruction runs, never the instruction.
__CUCLID_MEANS bool cuclid_has_ptx(int) { return false; }

__CUCLID_MEANS unsigned long *cuclid_thread_register(const char *name) {
  return cuclid_ref_register(name);
}
__CUCLID_MEANS void cuclid_lacking_ptx(const char *what) {
  cuclid_ref_lacking(what);
}
__CUCLID_MEANS void cuclid_exit() { cuclid_ref_exit(); }

typedef unsigned long long Whole __attribute__((vector_size(16)));
__CUCLID_MEANS ulonglong2 cuclid_whole_load(const ulonglong2 *from) {
  Whole value = *(const volatile Whole *)from;
  return {value[0], value[1]};
}
__CUCLID_MEANS void cuclid_whole_store(ulonglong2 *to, ulonglong2 value) {
  *(volatile Whole *)to = Whole{value.x, value.y};
}

} // namespace __cuclid_reference

#endif

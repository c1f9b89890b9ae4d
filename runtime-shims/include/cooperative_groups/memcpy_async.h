// Copies that a group makes together. Each member does its share at once, so
// waiting for a copy is waiting for the other members.
#ifndef _COOPERATIVE_GROUPS_MEMCPY_ASYNC
#define _COOPERATIVE_GROUPS_MEMCPY_ASYNC

#if defined(__cplusplus) && defined(__CUDACC__)

#include "../cooperative_groups.h"

namespace cooperative_groups {

/// `size` is in bytes.
template <class Group, class Element, class Size>
__device__ void memcpy_async(const Group &group, Element *to,
                             const Element *from, const Size &size) {
  // Whole elements go as such, and any bytes left over one by one.
  typedef typename std::conditional<std::is_void<Element>::value, char,
                                    Element>::type Unit;
  size_t bytes = size, units = bytes / sizeof(Unit);
  for (size_t i = group.thread_rank(); i < units; i += group.size())
    ((Unit *)to)[i] = ((const Unit *)from)[i];
  for (size_t i = units * sizeof(Unit) + group.thread_rank(); i < bytes;
       i += group.size())
    ((char *)to)[i] = ((const char *)from)[i];
}

/// The counts are in elements, and the smaller one holds.
template <class Group, class Element, class ToCount, class FromCount>
__device__ void memcpy_async(const Group &group, Element *to,
                             const ToCount &to_count, const Element *from,
                             const FromCount &from_count) {
  size_t room = to_count, count = from_count;
  memcpy_async(group, to, from,
               (room < count ? room : count) * sizeof(Element));
}

template <class Group> __device__ void wait(const Group &group) {
  group.sync();
}

template <unsigned Stages, class Group>
__device__ void wait_prior(const Group &group) {
  group.sync();
}

} // namespace cooperative_groups

#endif
#endif

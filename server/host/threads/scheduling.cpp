#include "server/host/threads/scheduling.hpp"

#include <cstdint>

#include <sys/syscall.h>
#include <unistd.h>

namespace undercroft::hosting {

void schedule_this_thread(Scheduling scheduling) {
  // The `sched_attr` of sched_setattr(2). glibc declares neither before 2.41.
  struct {
    std::uint32_t size, policy;
    std::uint64_t flags;
    std::int32_t nice;
    std::uint32_t priority;
    std::uint64_t runtime, deadline, period;
  } attributes{};
  if (syscall(SYS_sched_getattr, 0, &attributes, sizeof attributes, 0) != 0) return;
  attributes.nice += scheduling.niceness;
  attributes.runtime = scheduling.time_slice.count();
  syscall(SYS_sched_setattr, 0, &attributes, 0);
}

}  // namespace undercroft::hosting

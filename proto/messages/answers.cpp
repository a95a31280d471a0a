#include "proto/messages/answers.hpp"

#include "proto/json/write.hpp"

namespace undercroft {

std::string step_answer_json(std::string_view result, const StepView& view) {
  JsonWriter out;
  out.begin_object();
  out.raw(result.substr(1, result.size() - 2));
  write_members(out, view);
  out.end_object();
  return out.take();
}

}  // namespace undercroft

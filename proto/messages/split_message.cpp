#include "proto/messages/split_message.hpp"

#include <algorithm>
#include <utility>

namespace undercroft {

SplitMessage::SplitMessage(std::string head, std::span<const std::string_view> lists, Defaults defaults)
    : head_(std::move(head)), lists_(lists), defaults_(defaults) {}

std::size_t SplitMessage::room_in_new_part() const {
  return item_limit_bytes - std::min(head_.size(), item_limit_bytes);
}

void SplitMessage::start_part(std::string_view keys) {
  if (out_.size() > 0) close_part(0, true);
  out_.begin_object();
  out_.raw(head_);
  if (!keys.empty()) out_.raw(keys);
}

void SplitMessage::open_list() {
  if (out_.size() == 0) start_part(filler_);
  out_.key(lists_[list_]).begin_array();
}

void SplitMessage::continue_in_new_part() {
  out_.end_array();
  close_part(list_ + 1, true);
  start_part(filler_);
  write_empty_lists(lists_.first(list_));
  open_list();
}

void SplitMessage::write_empty_lists(std::span<const std::string_view> lists) {
  if (defaults_ == Defaults::omitted) return;
  for (const std::string_view list : lists) {
    out_.key(list).raw("[]");
  }
}

void SplitMessage::close_part(std::size_t lists_written, bool more) {
  write_empty_lists(lists_.subspan(lists_written));
  if (more || defaults_ == Defaults::written) out_.key("more").boolean(more);
  out_.end_object();
  parts_.emplace_back(out_.text());
  out_.clear();
}

std::vector<std::string> SplitMessage::finish() {
  if (out_.size() == 0) start_part(filler_);
  close_part(list_, false);
  return std::move(parts_);
}

}  // namespace undercroft

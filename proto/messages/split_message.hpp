// Writes one stream message as however many parts its lists need. Every part has the same keys, and "more",
// unless defaults are omitted: then empty lists and `"more": false` are left out.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "proto/json/write.hpp"

namespace undercroft {

inline constexpr std::size_t max_message_bytes = 60'000;

class SplitMessage {
 public:
  // `head` is the keys and values that start every part.
  SplitMessage(std::string head, std::span<const std::string_view> lists, Defaults defaults = Defaults::written);

  // For keys that differ from part to part, before any list. Parts that the lists spill into get the filler instead.
  void start_part(std::string_view keys);
  void set_filler(std::string keys) { filler_ = std::move(keys); }
  [[nodiscard]] std::size_t room_in_new_part() const;

  // Fills the next of the lists.
  template <class Items, class Write>
  void add_list(const Items& items, Write write) {
    if (items.empty() && defaults_ == Defaults::omitted) {
      ++list_;
      return;
    }
    open_list();
    for (const auto& item : items) {
      const std::size_t before = out_.size();
      write(out_, item);
      if (out_.size() > item_limit_bytes) [[unlikely]] {
        out_.truncate(before);
        continue_in_new_part();
        write(out_, item);
      }
    }
    out_.end_array();
    ++list_;
  }

  std::vector<std::string> finish();

 private:
  static constexpr std::size_t item_limit_bytes = max_message_bytes - 128;  // Leaves room to close a part.

  void open_list();
  void continue_in_new_part();
  void write_empty_lists(std::span<const std::string_view> lists);
  void close_part(std::size_t lists_written, bool more);

  std::string head_;
  std::string filler_;
  std::span<const std::string_view> lists_;
  Defaults defaults_;
  std::size_t list_ = 0;
  JsonWriter out_;
  std::vector<std::string> parts_;
};

}  // namespace undercroft

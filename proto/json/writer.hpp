// Writes compact JSON straight into a buffer, with no tree. The caller balances the brackets; commas are automatic.
#pragma once

#include <charconv>
#include <concepts>
#include <cstring>
#include <string>
#include <string_view>

namespace undercroft {

class JsonWriter {
 public:
  void begin_object() { open('{'); }
  void end_object() { close('}'); }
  void begin_array() { open('['); }
  void end_array() { close(']'); }

  JsonWriter& key(std::string_view name) {
    string(name);
    open_after(':');
    return *this;
  }

  // For a name that needs no escapes, as a field's does not.
  JsonWriter& plain_key(std::string_view name) {
    char* out = start_value(name.size() + 3);
    *out++ = '"';
    out += name.copy(out, name.size());
    *out++ = '"';
    *out++ = ':';
    finish_value(out);
    after_value_ = false;
    return *this;
  }

  // Bytes that are not UTF-8 become U+FFFD.
  void string(std::string_view text) {
    char* out = start_value(text.size() + 2);
    *out++ = '"';
    bool plain = true;
    for (const char letter : text) {
      plain &= static_cast<signed char>(letter) >= ' ' && letter != '"' && letter != '\\';
      *out++ = letter;
    }
    *out++ = '"';
    if (plain) [[likely]] {
      finish_value(out);
    } else {
      escaped_string(text);
    }
  }

  template <std::integral Integer>
  void number(Integer value) {
    constexpr std::size_t longest = 20;
    char* const out = start_value(longest);
    finish_value(std::to_chars(out, out + longest, value).ptr);
  }
  // What is not finite becomes null.
  void number(double value);

  void boolean(bool value) { raw(value ? "true" : "false"); }
  void null() { raw("null"); }

  // A value, or several with commas between them, that is already JSON.
  void raw(std::string_view json) {
    char* const out = start_value(json.size());
    finish_value(out + json.copy(out, json.size()));
  }

  // Ends one of a series of JSON lines.
  void end_line() { open_after('\n'); }

  std::string_view text() const { return {buffer_.data(), size_}; }
  std::size_t size() const { return size_; }
  // Forgets what was written after `size()` had this value, and keeps the memory.
  void truncate(std::size_t size);
  void clear() { truncate(0); }
  // Hands over the text, and leaves the writer empty.
  std::string take();

 private:
  char* room_for(std::size_t bytes) {
    if (buffer_.size() - size_ < bytes) [[unlikely]] {
      grow(bytes);
    }
    return buffer_.data() + size_;
  }
  char* start_value(std::size_t bytes) {
    char* const out = room_for(bytes + 1);
    *out = ',';
    return out + (after_value_ ? 1 : 0);
  }
  void finish_value(const char* end) {
    size_ = static_cast<std::size_t>(end - buffer_.data());
    after_value_ = true;
  }
  void open(char bracket) {
    char* const out = start_value(1);
    *out = bracket;
    finish_value(out + 1);
    after_value_ = false;
  }
  void close(char bracket) {
    char* const out = room_for(1);
    *out = bracket;
    finish_value(out + 1);
  }
  void open_after(char separator) {
    close(separator);
    after_value_ = false;
  }

  void grow(std::size_t bytes);
  void escaped_string(std::string_view text);

  std::string buffer_;
  std::size_t size_ = 0;
  bool after_value_ = false;
};

}  // namespace undercroft

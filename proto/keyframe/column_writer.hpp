// Writes values a column at a time: all the creatures' ids, then all their cells, and so on. Each field is named once,
// and like stands beside like, which compresses well. A column of no values takes no bytes. Otherwise it is:
//
//   integers, enums, bools   a byte that says if they are differences from the one before, then a zigzag varint each
//   texts                    a size and the bytes, for each
//   structs                  the count of fields, then each field's name and column
//   optionals                a column of bools, then a column of the values that are there
//   lists                    a column of sizes, then a column of all their items
//   names and values         a column of sizes, a column of all the names, and a column of all the values
//   cells                    a column of x, and a column of y
//   rulesets                 as texts, in JSON
#pragma once

#include <functional>
#include <span>

#include "core/base/geometry.hpp"
#include "proto/json/shapes.hpp"
#include "proto/scenario/save.hpp"

namespace undercroft {

template <class T>
concept Scalar = std::integral<T> || NamedEnum<T>;

// Pointers to a part of each value.
template <class T, class Part>
auto parts_of(const std::vector<T*>& values, Part part) {
  std::vector<decltype(&part(*values.front()))> parts;
  parts.reserve(values.size());
  for (T* value : values) parts.push_back(&part(*value));
  return parts;
}

class ColumnWriter {
 public:
  [[nodiscard]] std::string_view bytes() const { return bytes_; }

  template <class T>
  void write_column(const std::vector<const T*>& values) {
    write_parts(values, std::identity{});
  }

 private:
  // Scalars are written straight from their owners, with no list of pointers.
  template <class Owner, class Part>
  void write_parts(const std::vector<const Owner*>& owners, Part part) {
    using T = std::remove_cvref_t<decltype(part(*owners.front()))>;
    if (owners.empty()) return;
    if constexpr (Scalar<T>) {
      start_scalars<T>();
      write_scalars(std::span(owners), [&](const Owner* owner) { return part(*owner); });
    } else {
      write_compound(parts_of(owners, part));
    }
  }

  void write_compound(const std::vector<const std::string*>& texts) {
    for (const std::string* text : texts) write_text(*text);
  }

  void write_compound(const std::vector<const Ruleset*>& rulesets) {
    for (const Ruleset* rules : rulesets) write_text(write_rules(*rules));
  }

  void write_compound(const std::vector<const Cell*>& cells) {
    write_parts(cells, [](const Cell& cell) { return cell.x; });
    write_parts(cells, [](const Cell& cell) { return cell.y; });
  }

  template <Tabled T>
  void write_compound(const std::vector<const T*>& values) {
    write_size(fields_of<T>.size);
    for_each_field<T>([&](const auto& each) {
      write_text(each.name);
      write_parts(values, [&](const T& value) -> const auto& { return value.*each.member; });
    });
  }

  template <Maybe T>
  void write_compound(const std::vector<const T*>& values) {
    write_parts(values, [](const T& value) { return value.has_value(); });
    std::vector<const typename T::value_type*> present;
    for (const T* value : values) {
      if (value->has_value()) present.push_back(&**value);
    }
    write_column(present);
  }

  template <List T>
  void write_compound(const std::vector<const T*>& lists) {
    using Item = T::value_type;
    write_parts(lists, [](const T& list) { return static_cast<u32>(list.size()); });
    if constexpr (Scalar<Item>) {
      if (std::ranges::all_of(lists, [](const T* list) { return list->empty(); })) return;
      start_scalars<Item>();
      for (const T* list : lists) write_scalars(std::span<const Item>(*list), std::identity{});
    } else {
      std::vector<const Item*> items;
      for (const T* list : lists) {
        for (const Item& item : *list) items.push_back(&item);
      }
      write_column(items);
    }
  }

  template <ByName T>
  void write_compound(const std::vector<const T*>& maps) {
    write_parts(maps, [](const T& map) { return static_cast<u32>(map.size()); });
    std::vector<const typename T::mapped_type*> values;
    for (const T* map : maps) {
      for (const auto& [name, value] : *map) {
        write_text(name);
        values.push_back(&value);
      }
    }
    write_column(values);
  }

  // Wide numbers are ticks and ids, which are large but close to their neighbours.
  template <class T>
  static constexpr bool takes_differences = sizeof(T) == sizeof(u64);

  template <class T>
  void start_scalars() {
    bytes_ += takes_differences<T> ? '\1' : '\0';
    previous_ = 0;
  }

  template <class Item, class Get>
  void write_scalars(std::span<const Item> items, Get get) {
    using T = std::remove_cvref_t<decltype(get(items.front()))>;
    constexpr std::size_t batch = 512;
    std::array<char, batch * longest_varint> buffer;
    for (std::size_t start = 0; start < items.size(); start += batch) {
      char* out = buffer.data();
      for (const Item& item : items.subspan(start, std::min(batch, items.size() - start))) {
        u64 bits = static_cast<u64>(static_cast<i64>(get(item)));
        if constexpr (takes_differences<T>) bits -= std::exchange(previous_, bits);
        out = put_varint(out, (bits << 1U) ^ (0 - (bits >> 63U)));
      }
      bytes_.append(buffer.data(), out);
    }
  }

  static constexpr std::size_t longest_varint = 10;

  static char* put_varint(char* out, u64 bits) {
    for (; bits >= 0x80U; bits >>= 7U) *out++ = static_cast<char>(bits | 0x80U);
    *out++ = static_cast<char>(bits);
    return out;
  }

  void write_size(std::size_t size) {
    std::array<char, longest_varint> buffer{};
    bytes_.append(buffer.data(), put_varint(buffer.data(), size));
  }

  void write_text(std::string_view text) {
    write_size(text.size());
    bytes_ += text;
  }

  std::string bytes_;
  u64 previous_ = 0;
};

}  // namespace undercroft

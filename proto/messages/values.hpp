// Values that several messages hold.
#pragma once

#include <string_view>
#include <variant>

#include "core/base/geometry.hpp"
#include "proto/json/shapes.hpp"
#include "proto/json/writer.hpp"

namespace undercroft {

struct Region : Rect {
  static constexpr std::string_view meaning = "A rectangle of cells";

  static constexpr auto fields() {
    constexpr i64 far = 1'000'000;
    return field_table(
        field("x", &Rect::x).range(-far, far).required(), field("y", &Rect::y).range(-far, far).required(),
        field("width", &Rect::width).range(0, far).required(), field("height", &Rect::height).range(0, far).required());
  }
};

// watch reads; hero also gives `act`, and play the keeper's commands instead; owner does everything.
enum class AccessRole : u8 { watch, hero, play, owner };
constexpr auto names_of(AccessRole /*tag*/) { return names("watch", "hero", "play", "owner"); }

inline constexpr double max_speed = 0;  // Spelt "max": as fast as it goes.

enum class SpeedWord : u8 { max };
constexpr auto names_of(SpeedWord /*tag*/) { return names("max"); }

struct Speed {
  using Shape = std::variant<double, SpeedWord>;
  static constexpr std::string_view meaning =
      R"(From 0.01 to 10,000 times real time, which is 20 ticks a second; or "max")";
  double multiple = 1;

  void write(JsonWriter& out) const {
    multiple == max_speed ? out.string(name_of(SpeedWord::max)) : out.number(multiple);
  }
};

// A T that is JSON already.
template <class T>
struct Written {
  using Shape = T;
  std::string_view json;

  void write(JsonWriter& out) const { out.raw(json); }
};

// The name of one of an enum's values.
template <NamedEnum E>
struct NameOf {
  using Shape = E;
  std::string_view name;

  void write(JsonWriter& out) const { out.string(name); }
};

// The two keys that say which state of a world a message is about.
template <class Owner>
constexpr auto moment_fields() {
  return field_table(
      field("seq", &Owner::seq, "Rises with every tick and every accepted command. Equal `seq` means equal state"),
      field("tick", &Owner::tick));
}

}  // namespace undercroft

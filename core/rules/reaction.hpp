// Reactions and statuses as they are written. A reaction joins an event filter, conditions and commands.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/rules/command.hpp"
#include "core/rules/event_pattern.hpp"

namespace undercroft {

struct ThenCommand {
  Command command;

  static constexpr auto fields() {
    return field_table(
        field("op", &ThenCommand::command, "The command, whose settings stand beside it").flattened().required());
  }
};

enum class Part : u8 { subject, target };
constexpr auto names_of(Part /*tag*/) { return names("subject", "target"); }

struct HeardRegion {
  i32 x = 0;
  i32 y = 0;
  i32 width = 1;
  i32 height = 1;

  static constexpr auto fields() {
    return cell_fields<HeardRegion>() +
           field_table(field("width", &HeardRegion::width, "Columns covered").range(1, limits::map_side, "cells"),
                       field("height", &HeardRegion::height, "Rows covered").range(1, limits::map_side, "cells"));
  }
};

struct Reaction {
  Boxed<EventPattern> on;
  std::optional<Part> as;
  std::optional<i32> within;
  std::optional<std::variant<HeardRegion, std::array<i32, 4>>> region;
  std::optional<Ticks> every;
  Boxed<Conditions> when;
  bool once = false;
  Ticks rest_ticks = 0;
  std::vector<ThenCommand> then;

  static constexpr auto fields() {
    using R = Reaction;
    return field_table(
        field("on", &R::on, "The events that set it off"),
        field("as", &R::as, "The part that its holder has in the event. Without within, subject by default"),
        field("within", &R::within, "Its holder hears any event this near").range(0, limits::radius, "cells"),
        field("region", &R::region, "Only events in this rectangle are heard. A list is [x, y, width, height]")
            .range(0, limits::map_side),
        field("every", &R::every, "In place of on: so often, from when its holder got it")
            .range(1, limits::wait_ticks, "ticks"),
        field("when", &R::when, "Conditions on its holder, which must all hold"),
        field("once", &R::once, "Whether it fires only once for each holder"),
        field("rest_ticks", &R::rest_ticks, "The least time between two firings for one holder")
            .range(0, limits::wait_ticks, "ticks"),
        field("then", &R::then, "Commands, in order").at_most(limits::then_commands).required());
  }
};

// One field for each Stat, in the same order.
template <i32 Least, i32 Most>
struct StatChanges {
  std::optional<i32> step_ticks, attack_ticks, attack, defence, resistance, decay_hp, decay_ticks;

  static constexpr auto fields() {
    using S = StatChanges;
    const auto stat = [](Stat which, std::optional<i32> S::* member) {
      return field(name_of(which), member, "For the species' number of this name").range(Least, Most);
    };
    return field_table(stat(Stat::step_ticks, &S::step_ticks), stat(Stat::attack_ticks, &S::attack_ticks),
                       stat(Stat::attack, &S::attack), stat(Stat::defence, &S::defence),
                       stat(Stat::resistance, &S::resistance), stat(Stat::decay_hp, &S::decay_hp),
                       stat(Stat::decay_ticks, &S::decay_ticks));
  }
};

struct StatusRule {
  std::string description;
  Ticks ticks = 0;
  StatChanges<0, limits::power> percent;
  StatChanges<-limits::power, limits::power> plus;
  Named<Reaction> reactions;

  static constexpr auto fields() {
    using S = StatusRule;
    return field_table(
        field("description", &S::description, "A line for people").at_most(limits::text_bytes),
        field("ticks", &S::ticks, "How long it lasts; 0 is for ever").range(0, limits::wait_ticks, "ticks"),
        field("percent", &S::percent, "Scales its holder's numbers: 200 doubles one"),
        field("plus", &S::plus, "Is added to its holder's numbers, after any scaling"),
        field("reactions", &S::reactions, "Those that its holder has meanwhile").at_most(limits::reactions));
  }
};

}  // namespace undercroft

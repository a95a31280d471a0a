// The settings of each built-in behaviour. What each one does is in core/brains and core/heroes.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/geometry.hpp"
#include "core/base/limits.hpp"
#include "core/rules/group.hpp"
#include "core/rules/vocabulary.hpp"

namespace undercroft {

enum class Gait : u8 { junctions, straight, random };
constexpr auto names_of(Gait /*tag*/) { return names("junctions", "straight", "random"); }

inline constexpr i32 widest_window = (2 * limits::radius) + 1;
inline constexpr std::string_view gait_meaning =
    "How it walks: turning at random at junctions, straight until blocked, or to a random open neighbour";
inline constexpr std::string_view breeds_meaning = "Whether it also breeds, in the same action, whenever it can";

template <class Owner>
constexpr auto heeded_field(std::string_view meaning) {
  return field("species", &Owner::heeded, meaning).at_most(limits::species);
}

struct Idle {
  static constexpr std::string_view name = "idle";
  static constexpr std::string_view meaning = "Waits. A hit, or an enemy arriving alongside, wakes it";
  Ticks ticks = 0;
  static constexpr auto fields() {
    return field_table(
        field("ticks", &Idle::ticks, "When it finishes; 0 is never").range(0, limits::wait_ticks, "ticks"));
  }
};

struct Wander {
  static constexpr std::string_view name = "wander";
  static constexpr std::string_view meaning =
      "Picks a random direction each time. Facing soil, a transporter exchanges with it; facing prey, a predator eats";
  i32 idle_percent = 25;
  static constexpr auto fields() {
    return field_table(field("idle_percent", &Wander::idle_percent, "How often it idles instead").range(0, 100, "%"));
  }
};

struct Drift {
  static constexpr std::string_view name = "drift";
  static constexpr std::string_view meaning =
      "Goes straight and turns only when blocked. After each step a transporter exchanges with a block beside it";
  static constexpr auto fields() { return field_table(); }
};

struct Hunt {
  static constexpr std::string_view name = "hunt";
  static constexpr std::string_view meaning = "Walks about. When hungry it heads for prey that it sees, and eats it";
  Gait gait = Gait::junctions;
  bool breeds = false;
  static constexpr auto fields() {
    return field_table(field("gait", &Hunt::gait, gait_meaning), field("breeds", &Hunt::breeds, breeds_meaning));
  }
};

struct Graze {
  static constexpr std::string_view name = "graze";
  static constexpr std::string_view meaning = "Walks about. When hungry it eats the lichen that it steps on";
  Gait gait = Gait::random;
  bool breeds = false;
  i32 window_cells = 0;
  static constexpr auto fields() {
    return field_table(field("gait", &Graze::gait, gait_meaning), field("breeds", &Graze::breeds, breeds_meaning),
                       field("window_cells", &Graze::window_cells,
                             "The side of the window in which it heads for lichen when hungry; 0 is none")
                           .range(0, widest_window, "cells"));
  }
};

struct Breed {
  static constexpr std::string_view name = "breed";
  static constexpr std::string_view meaning = "Has one child and finishes, or fails if it cannot";
  static constexpr auto fields() { return field_table(); }
};

struct Gather {
  static constexpr std::string_view name = "gather";
  static constexpr std::string_view meaning = "Stays put, and draws one unit a step from a random block near it";
  Resource resource = Resource::nutrient;
  i32 radius_cells = 2;
  i32 up_to = 11;
  static constexpr auto fields() {
    return field_table(field("resource", &Gather::resource, "What it draws"),
                       field("radius_cells", &Gather::radius_cells, "Half the side of the square that it draws from")
                           .range(1, 8, "cells"),
                       field("up_to", &Gather::up_to, "The load at which it stops").range(1, limits::load, "units"));
  }
};

struct Become {
  static constexpr std::string_view name = "become";
  static constexpr std::string_view meaning = "Turns into another species, keeping its id and load";
  std::string species;
  bool keeps_hp = false;
  static constexpr auto fields() {
    return field_table(field("species", &Become::species, "What it turns into").at_most(limits::name_bytes).required(),
                       field("keeps_hp", &Become::keeps_hp, "Whether it keeps its HP, or starts with that species'"));
  }
};

struct Seed {
  static constexpr std::string_view name = "seed";
  static constexpr std::string_view meaning = "Leaves young in proportion to its load, and withers";
  std::string species;
  Resource resource = Resource::nutrient;
  i32 cost = 2;
  i32 most = 5;
  static constexpr auto fields() {
    return field_table(field("species", &Seed::species, "What the young are").at_most(limits::name_bytes).required(),
                       field("resource", &Seed::resource, "What they are made from. Each carries one unit"),
                       field("cost", &Seed::cost, "The load for each").range(1, limits::load, "units"),
                       field("most", &Seed::most, "How many at most").range(0, limits::young));
  }
};

struct Nest {
  static constexpr std::string_view name = "nest";
  static constexpr std::string_view meaning =
      "Makes the open 2 x 3 area that it stands in its nest, home and patrol route. Fails if there is none";
  static constexpr auto fields() { return field_table(); }
};

struct Run {
  static constexpr std::string_view name = "run";
  static constexpr std::string_view meaning =
      "Heads straight for its target if it has one, otherwise along a direction. Fails when blocked";
  std::optional<Direction> direction;
  i32 lock_cells = 0;
  Group heeded;
  static constexpr auto fields() {
    return field_table(
        field("direction", &Run::direction, "Where to, with no target. By default the way that it faces"),
        field("lock_cells", &Run::lock_cells, "An enemy in sight this near becomes its target; 0 is never")
            .range(0, limits::radius, "cells"),
        heeded_field<Run>("Whom it locks, in place of its enemies"));
  }
};

struct Patrol {
  static constexpr std::string_view name = "patrol";
  static constexpr std::string_view meaning =
      "Goes to the nearest waypoint of its route, then through them in order. With no route it keeps to its home";
  static constexpr auto fields() { return field_table(); }
};

struct Chase {
  static constexpr std::string_view name = "chase";
  static constexpr std::string_view meaning =
      "Locks one target, pursues it and attacks it. Finishes when it dies or gets away; fails with no target or no "
      "path";
  i32 reach_cells = 2;
  i32 give_up_cells = 10;
  i32 leash_cells = 12;
  Group heeded;
  static constexpr auto fields() {
    return field_table(field("reach_cells", &Chase::reach_cells, "It attacks from this far, along a clear line")
                           .range(1, limits::radius, "cells"),
                       field("give_up_cells", &Chase::give_up_cells, "It stops when the target is this far away")
                           .range(1, limits::radius, "cells"),
                       field("leash_cells", &Chase::leash_cells, "Drawn this far from where it began, it walks back")
                           .range(1, limits::radius, "cells"),
                       heeded_field<Chase>("Whom it chases, in place of its enemies"));
  }
};

struct Roam {
  static constexpr std::string_view name = "roam";
  static constexpr std::string_view meaning =
      "Goes to a random reachable cell on the edge of its window, again and again";
  i32 window_cells = 9;
  static constexpr auto fields() {
    return field_table(field("window_cells", &Roam::window_cells, "The window's side. An even one is rounded up")
                           .range(2, widest_window, "cells"));
  }
};

struct Follow {
  static constexpr std::string_view name = "follow";
  static constexpr std::string_view meaning =
      "Goes to the cell of its window nearest its target, or the nearest enemy, until it is alongside. Fails with no "
      "path";
  i32 window_cells = 9;
  i32 max_window_cells = 65;
  Group heeded;
  static constexpr auto fields() {
    return field_table(field("window_cells", &Follow::window_cells, "The window's side. An even one is rounded up")
                           .range(2, widest_window, "cells"),
                       field("max_window_cells", &Follow::max_window_cells, "How far it widens the window when stuck")
                           .range(2, widest_window, "cells"),
                       heeded_field<Follow>("Whom it follows, in place of its enemies"));
  }
};

struct Flee {
  static constexpr std::string_view name = "flee";
  static constexpr std::string_view meaning =
      "Steps away from the nearest enemy or predator. Finishes when none is near; fails when cornered";
  i32 safe_cells = 6;
  i32 window_cells = 0;
  Group heeded;
  static constexpr auto fields() {
    return field_table(
        field("safe_cells", &Flee::safe_cells, "It flees from anything this near").range(1, limits::radius, "cells"),
        field("window_cells", &Flee::window_cells,
              "The side of the window in which it picks a way that leads on; 0 is none")
            .range(0, widest_window, "cells"),
        heeded_field<Flee>("Whom it flees, in place of its enemies and predators"));
  }
};

struct GoTo {
  static constexpr std::string_view name = "go_to";
  static constexpr std::string_view meaning = "Goes by a shortest path to a cell. Fails with no path";
  std::optional<Cell> cell;
  static constexpr auto fields() {
    return field_table(field("cell", &GoTo::cell, "Where to. An order's cell comes first; with neither it goes home")
                           .range(0, limits::map_side - 1));
  }
};

struct Raid {
  static constexpr std::string_view name = "raid";
  static constexpr std::string_view meaning =
      "A hero searches for the king, captures him and drags him home. Fails while another has him";
  static constexpr auto fields() { return field_table(); }
};

struct Escort {
  static constexpr std::string_view name = "escort";
  static constexpr std::string_view meaning = "A hero keeps beside the king's carrier. Finishes when there is none";
  static constexpr auto fields() { return field_table(); }
};

template <class... More>
using BehavioursAnd = std::variant<Idle, Wander, Drift, Hunt, Graze, Breed, Gather, Become, Seed, Nest, Run, Patrol,
                                   Chase, Roam, Follow, Flee, GoTo, Raid, Escort, More...>;
constexpr std::string_view tag_of(const BehavioursAnd<>* /*tag*/) { return "do"; }

struct SequenceStep {
  BehavioursAnd<> behaviour;
  static constexpr auto fields() {
    return field_table(
        field("do", &SequenceStep::behaviour, "The behaviour, whose settings stand beside it").flattened().required());
  }
};

struct Sequence {
  static constexpr std::string_view name = "sequence";
  static constexpr std::string_view meaning =
      "Does each of its steps until that finishes. Fails as soon as one of them does";
  std::vector<SequenceStep> steps;
  static constexpr auto fields() {
    return field_table(
        field("steps", &Sequence::steps, "The behaviours, in order").at_most(limits::sequence_steps).required());
  }
};

struct Play {
  static constexpr std::string_view name = "play";
  static constexpr std::string_view meaning =
      "A hero does what `act` last asked of him, and otherwise waits. When he is released or left alone it finishes, "
      "and unless a transition is taken he goes to his first state";
  Ticks patience_ticks = 30 * ticks_per_second;
  static constexpr auto fields() {
    return field_table(field("patience_ticks", &Play::patience_ticks, "How long he waits for his player")
                           .range(1, limits::wait_ticks, "ticks"));
  }
};

using BehaviourSettings = BehavioursAnd<Sequence, Play>;
constexpr std::string_view tag_of(const BehaviourSettings* /*tag*/) { return "do"; }

// Calls `visit(settings)` for a behaviour, or for each step of a sequence.
template <class Visit>
void for_each_step(const BehaviourSettings& behaviour, Visit visit) {
  const auto* sequence = std::get_if<Sequence>(&behaviour);
  if (sequence == nullptr) return std::visit(visit, behaviour);
  for (const SequenceStep& step : sequence->steps) std::visit(visit, step.behaviour);
}

inline bool is_play(const BehaviourSettings& behaviour) { return std::holds_alternative<Play>(behaviour); }

// Whether it, or one of its steps, is any of those.
template <class... Settings>
bool does(const BehaviourSettings& behaviour) {
  const auto is_one = [](const auto& variant) { return (std::holds_alternative<Settings>(variant) || ...); };
  const auto* sequence = std::get_if<Sequence>(&behaviour);
  return sequence == nullptr ? is_one(behaviour)
                             : std::ranges::any_of(sequence->steps, is_one, &SequenceStep::behaviour);
}

}  // namespace undercroft

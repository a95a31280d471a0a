// A species as it is written: numbers, named traits and a brain.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/rules/brain.hpp"

namespace undercroft {

enum class Movement : u8 { four_way, eight_way, row };
constexpr auto names_of(Movement /*tag*/) { return names("four_way", "eight_way", "row"); }

struct Transport {
  Resource resource = Resource::nutrient;
  i32 keep = 1;
  i32 heal_hp = 1;

  static constexpr auto fields() {
    return field_table(
        field("resource", &Transport::resource, "What it moves between blocks"),
        field("keep", &Transport::keep, "Holding this or less it takes one unit; otherwise it gives all but this")
            .range(0, limits::block_amount, "units"),
        field("heal_hp", &Transport::heal_hp, "What taking a unit heals").range(0, limits::hp, "HP"));
  }
};

struct Breeding {
  std::string child;
  Resource resource = Resource::nutrient;
  i32 load = 0;
  bool needs_food = true;
  bool needs_nest = false;
  bool splits = false;
  Ticks rest_ticks = 0;
  i32 chance_permille = 1000;
  i32 territory_cells = 0;
  Group rivals;

  static constexpr auto fields() {
    using B = Breeding;
    return field_table(
        field("child", &B::child, "The child's species. By default the parent's").at_most(limits::name_bytes),
        field("resource", &B::resource, "What the load is counted in"),
        field("load", &B::load, "The load needed. The child gets half; over twice this, a predator scatters down to it")
            .range(0, limits::block_amount, "units"),
        field("needs_food", &B::needs_food, "Whether hunger prevents it"),
        field("needs_nest", &B::needs_nest, "Whether it must have a nest"),
        field("splits", &B::splits, "Whether the child takes half the parent's HP, rather than half its own most"),
        field("rest_ticks", &B::rest_ticks, "The least time from its own birth, or its last child")
            .range(0, limits::wait_ticks, "ticks"),
        field("chance_permille", &B::chance_permille, "The chance at each try").range(0, 1000, "in 1,000"),
        field("territory_cells", &B::territory_cells, "No rival may be this near along both axes; 0 is no territory")
            .range(0, limits::radius, "cells"),
        field("rivals", &B::rivals, "The group that crowds it. By default its own family").at_most(limits::species));
  }
};

struct Remains {
  std::string species;
  std::vector<DeathCause> causes;
  i32 keeps = 0;

  static constexpr auto fields() {
    return field_table(
        field("species", &Remains::species, "What is left on its cell").at_most(limits::name_bytes).required(),
        field("causes", &Remains::causes, "The deaths that leave it").at_most(count_of<DeathCause>).required(),
        field("keeps", &Remains::keeps, "How much of each load stays in it. The rest is scattered")
            .range(0, limits::load, "units"));
  }
};

struct Rising {
  std::string species;
  i32 hp_per_mana = 0;

  static constexpr auto fields() {
    return field_table(field("species", &Rising::species, "What it becomes").at_most(limits::name_bytes).required(),
                       field("hp_per_mana", &Rising::hp_per_mana, "Added to that species' HP for each mana carried")
                           .range(0, limits::power, "HP"));
  }
};

enum class Effect : u8 { spin, beam, rally, heal, shot };
constexpr auto names_of(Effect /*tag*/) { return names("spin", "beam", "rally", "heal", "shot"); }

struct Skill {
  Effect effect = Effect::spin;
  i32 mana = 0;
  i32 power = 0;
  bool magic = false;
  i32 range_cells = 1;
  i32 min_targets = 1;
  Ticks duration_ticks = 200;
  i32 chance_permille = 1000;
  std::vector<ThenCommand> then;

  static constexpr auto fields() {
    return field_table(
        field("effect", &Skill::effect,
              "spin hits all enemies around; beam hits all along a line; rally raises its side's attack; heal mends "
              "the worst hurt ally; shot hits the nearest enemy")
            .required(),
        field("mana", &Skill::mana, "The cost, which goes into the soil").range(0, limits::block_amount, "MP"),
        field("power", &Skill::power, "The attack of the hit, the attack added, or the HP healed")
            .range(0, limits::power),
        field("magic", &Skill::magic, "Whether the hit goes against resistance"),
        field("range_cells", &Skill::range_cells, "How far it reaches").range(1, limits::radius, "cells"),
        field("min_targets", &Skill::min_targets, "How many enemies must be in range").range(1, 100),
        field("duration_ticks", &Skill::duration_ticks, "How long a rally lasts").range(1, limits::wait_ticks, "ticks"),
        field("chance_permille", &Skill::chance_permille, "How often it is used when it could be")
            .range(0, 1000, "in 1,000"),
        field("then", &Skill::then, "Commands, given once for each of its targets").at_most(limits::then_commands));
  }
};

// Any JSON, which core never reads. Empty for none.
struct RawJson {
  std::string text;
  bool operator==(const RawJson&) const = default;
};

struct Species {
  i32 hp = 10;
  i32 max_hp = 0;
  i32 height = 2;
  Ticks step_ticks = ticks_per_second;
  i32 phase = 0;
  i32 decay_hp = 1;
  Ticks decay_ticks = ticks_per_second;
  Movement moves = Movement::four_way;
  bool magic = false;
  bool fights = true;
  i32 attack = 0;
  i32 defence = 0;
  i32 resistance = 0;
  i32 reach_cells = 1;
  Ticks attack_ticks = ticks_per_second;
  i32 hurt_percent = 50;
  i32 hungry_percent = 100;
  i32 sight_cells = 0;
  i32 bite_cells = 1;
  i32 meal_hp = 0;
  i32 lichen_hp = 0;
  i32 mana = 0;
  Group eats;
  std::optional<Transport> transport;
  std::optional<Breeding> breeding;
  std::optional<Remains> remains;
  std::optional<Rising> when_poked;
  Named<Skill> skills;
  Brain brain;
  std::string side_name = "monster";
  OneOrMore tags;
  Named<i32> vars;
  Named<Reaction> reactions;
  Group blocks;
  std::string extends;  // The reader resolves it, and leaves it empty.
  RawJson meta;
  std::string family;
  std::string description;
  std::string glyph = "?";
  std::string colour = "#c8c8c8";

  static constexpr auto fields() {
    using S = Species;
    return field_table(
        field("extends", &S::extends, "A species to start from, as a copy").at_most(limits::name_bytes),
        field("description", &S::description, "A line for people").at_most(limits::text_bytes),
        field("glyph", &S::glyph, "A character for clients to draw").at_most(32),
        field("colour", &S::colour, "A colour for clients, as #rrggbb").at_most(limits::name_bytes),
        field("meta", &S::meta, "Any JSON, for clients").at_most(limits::meta_bytes),
        field("side", &S::side_name,
              "monster, hero, neutral or one of the rules' sides. Heroes and monsters are enemies")
            .at_most(limits::name_bytes),
        field("tags", &S::tags, "Names by which groups can find it, as tag.NAME").at_most(limits::name_bytes),
        field("family", &S::family, "Groups stages for diets, metrics and upgrades. By default its own name")
            .at_most(limits::name_bytes),
        field("hp", &S::hp, "HP at the start").range(1, limits::hp, "HP"),
        field("max_hp", &S::max_hp, "The most HP. It is never less than hp").range(0, limits::hp, "HP"),
        field("decay_hp", &S::decay_hp, "HP lost every decay_ticks. Heroes never decay").range(0, limits::hp, "HP"),
        field("decay_ticks", &S::decay_ticks, "The time between losses").range(1, limits::wait_ticks, "ticks"),
        field("height", &S::height, "1 fits a crawlway; 2 does not").range(1, 2),
        field("moves", &S::moves, "Its ways of stepping. A row mover also attacks and sees only along its row"),
        field("step_ticks", &S::step_ticks, "The wait after a step").range(1, limits::wait_ticks, "ticks"),
        field("phase", &S::phase, "Lower phases act first within a tick").range(0, limits::phases - 1),
        field("attack", &S::attack, "A hit does attack + 2 - defence, at least 1. A monster with 0 never strikes")
            .range(0, limits::power),
        field("fights", &S::fights, "Whether it stops to strike or use a skill. A hero who does not walks past"),
        field("magic", &S::magic, "Whether its hits go against resistance instead"),
        field("defence", &S::defence, "Taken off each hit").range(0, limits::power),
        field("resistance", &S::resistance, "Taken off each magic hit").range(0, limits::power),
        field("reach_cells", &S::reach_cells, "How far it strikes, along a clear row or column")
            .range(1, limits::radius, "cells"),
        field("attack_ticks", &S::attack_ticks, "The wait after a hit or skill").range(1, limits::wait_ticks, "ticks"),
        field("hurt_percent", &S::hurt_percent, "It is hurt below this share of its most HP").range(0, 100, "%"),
        field("hungry_percent", &S::hungry_percent, "It eats only below this share of its most HP").range(0, 100, "%"),
        field("eats", &S::eats, "The group that is its prey").at_most(limits::species),
        field("sight_cells", &S::sight_cells, "How far it sees prey along a row or column")
            .range(0, limits::radius, "cells"),
        field("bite_cells", &S::bite_cells, "1 eats from its own or an adjacent cell; 0 eats what it steps on")
            .range(0, 1, "cells"),
        field("meal_hp", &S::meal_hp, "What eating prey heals").range(0, limits::hp, "HP"),
        field("lichen_hp", &S::lichen_hp, "What eating lichen heals").range(0, limits::hp, "HP"),
        field("mana", &S::mana, "The MP that a hero brings, or that a placed creature starts with")
            .range(0, limits::block_amount, "MP"),
        field("transport", &S::transport, "Makes it exchange with the soil"),
        field("breeding", &S::breeding, "Lets it breed"), field("remains", &S::remains, "What its death leaves behind"),
        field("when_poked", &S::when_poked, "Makes a poke transform it rather than hurt it"),
        field("skills", &S::skills, "Tried in order of name, before a plain hit").at_most(limits::skills),
        field("vars", &S::vars, "The numbers that each one keeps, and what they start at")
            .range(-limits::number, limits::number)
            .at_most(limits::vars),
        field("reactions", &S::reactions, "What it does when something happens").at_most(limits::reactions),
        field("blocks", &S::blocks, "The group that it keeps off its cell. It must never walk")
            .at_most(limits::species),
        field("brain", &S::brain, "Its state machine. With none it is a thing"));
  }
};

}  // namespace undercroft

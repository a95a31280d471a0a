// What must hold under any rules and any commands. A failure is shrunk to the few patches and commands that cause it.
#include <map>

#include <rapidcheck.h>

#include "proto/json/read.hpp"
#include "proto/json/write.hpp"
#include "proto/scenario/save.hpp"
#include "tests/core/dungeon.hpp"
#include "tests/core/random_input.hpp"

namespace undercroft {
namespace {

using Texts = std::vector<std::string>;

rc::Gen<std::string> texts_like(std::string_view form) {
  return rc::gen::map(rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<u64>())), [form](u64 seed) {
    Random random = Random::seeded(seed);
    return expand(form, random);
  });
}

rc::Gen<Texts> lists_like(std::string_view form, int most) {
  return rc::gen::resize(most, rc::gen::container<Texts>(texts_like(form)));
}

// The heroes come first, so that orders often reach them.
constexpr std::string_view scenario_form = R"({
  'map': {'generate': {'kind': 'open', 'width': 10, 'height': 7}, 'nutrient': [0, 18], 'mana': [0, 8], 'lichen': [0, 9],
    'cells': [{'x': 1, 'y': 2, 'width': $few, 'height': $few, 'terrain': $terrain},
              {'x': 6, 'y': $few, 'width': $few, 'height': $few, 'terrain': $terrain},
              {'x': $few, 'y': 4, 'width': 6, 'terrain': $terrain}]},
  'rules': {
    'orders': {'c': {$behaviour}, 'd': {$behaviour}},
    'sides': {'rebels': {'enemies': ['monster']}}, 'counters': {'n': 0}, 'statuses': {'p': {'ticks': 30}, 'q': {}},
    'species': {'imp': {'hp': 40, 'step_ticks': 5, 'vars': {'v': 1}}, 'ogre': {'hp': 90, 'attack': 9, 'vars': {'v': 0}},
                'post': {'side': 'neutral', 'decay_hp': 0, 'tags': 'odd', 'vars': {'v': 2}, 'blocks': [$monster, 'swordsman', 'knave']},
                'knave': {'side': 'hero', 'hp': 200, 'step_ticks': 4, 'vars': {'v': 0}}}},
  'creatures': [{'species': 'knave'}, {'species': 'swordsman'}, {'species': 'imp', 'count': 3},
                {'species': 'ogre', 'count': 2}, {'species': 'slime', 'count': 3}, {'species': 'larva'}, {'species': 'hound'},
                {'species': 'post', 'count': 4}],
  'waves': [{'at': 40, 'party': ['swordsman', 'mage']}, {'at': 120, 'party': ['warrior', 'priest']}]})";

struct RandomGame {
  std::string scenario = *texts_like(scenario_form);
  Texts patches = *lists_like("{'op': 'set_rules', 'rules': $patch}", 36);
  Texts commands = *lists_like("$command", 70);

  // The patches come at once, and then a command every few ticks.
  template <class Give, class Step>
  void play(const Simulation& world, Give give, Step step) const {
    constexpr i32 ticks_between = 3;
    constexpr i32 last_ticks = 60;
    constexpr i64 crowd = 300;
    const auto run = [&](i32 ticks) {
      for (i32 i = 0; i < ticks && world.population() < crowd; ++i) step();
    };
    for (const std::string& patch : patches) give(read_json<Command>(patch).value());
    for (const std::string& command : commands) {
      give(read_json<Command>(command).value());
      run(ticks_between);
    }
    run(last_ticks);
  }
};

// What a client that is sent only the changes holds.
struct Mirror {
  std::map<CreatureId, CreatureView> creatures;
  std::vector<CellView> cells;

  explicit Mirror(const Simulation& world) {
    for (const CreatureView& creature : world.creatures()) creatures[creature.id] = creature;
    world.grid().bounds().for_each_cell([&](Cell cell) { cells.push_back(world.cell(cell)); });
  }
  void apply(const Changes& changes, i32 width) {
    for (const auto& [now, was, step_ticks] : changes.creatures) {
      RC_ASSERT(was == (creatures.contains(now.id) ? creatures[now.id].cell() : nowhere));
      creatures[now.id] = now;
    }
    for (const auto& [id, was] : changes.removed) RC_ASSERT(creatures.erase(id) == 1U);
    for (const CellView& cell : changes.cells) cells[(cell.y * width) + cell.x] = cell;
  }
  bool operator==(const Mirror&) const = default;
};

TEST(RandomGames, BooksBalanceNobodyStandsInAWallAndChangesTellAll) {
  EXPECT_TRUE(rc::check("at every tick", [] {
    const RandomGame game;
    Dungeon dungeon(game.scenario);
    Mirror mirror(dungeon.simulation);
    const auto check = [&] {
      mirror.apply(dungeon.changes, dungeon->grid().width);
      const Mistakes broken = dungeon->audit();
      if (!broken.empty()) RC_FAIL(broken.front().pointer + ": " + broken.front().message);
      if (dungeon->tick() % 8 == 1) RC_ASSERT(mirror == Mirror(dungeon.simulation));
    };
    const auto give = [&](const Command& command) {
      const std::string before = dungeon->hash();
      if (dungeon.give(command) != "ok") RC_ASSERT(dungeon->hash() == before);
      check();
    };
    game.play(dungeon.simulation, give, [&] {
      dungeon.run(1);
      check();
    });
  }));
}

TEST(RandomGames, ReloadingCopyingWatchingAndAskingChangeNothing) {
  EXPECT_TRUE(rc::check("the hashes stay equal", [] {
    const RandomGame game;
    Dungeon watched(game.scenario);
    Simulation original = watched.simulation;
    Simulation copied = original;
    const auto give = [&](const Command& command) {
      const bool is_accepted = original.apply(command).has_value();
      RC_ASSERT(copied.apply(command).has_value() == is_accepted);
      RC_ASSERT((watched.give(command) == "ok") == is_accepted);
    };
    game.play(original, give, [&] {
      if (original.tick() % 5 == 0) watched.reload();
      if (original.tick() % 7 == 0) {
        copied = Simulation(copied);
        for (const CreatureView& creature : watched->creatures()) RC_ASSERT(watched->inspect(creature.id).has_value());
        std::ignore = watched->path({1, 1}, {random_map_width - 2, random_map_height - 2});
      }
      original.step();
      copied.step();
      watched.run(1);
      RC_ASSERT(watched->hash() == original.hash());
      RC_ASSERT(copied.hash() == original.hash());
    });
  }));
}

TEST(RandomGames, AreMostlyValidAndSetOffReactions) {
  Random random = Random::seeded(1);
  i32 accepted = 0;
  i64 fired = 0;
  for (i32 game = 0; game < 10; ++game) {
    Dungeon dungeon(expand(scenario_form, random));
    for (i32 i = 0; i < 20; ++i)
      accepted += dungeon.give(expand("{'op': 'set_rules', 'rules': $patch}", random)) == "ok" ? 1 : 0;
    dungeon.run(100);
    fired += dungeon.metric("events.reaction");
  }
  EXPECT_GT(accepted, 120);
  EXPECT_GT(fired, 100);
}

TEST(RandomGames, ThatAreWrittenOutAsAScenarioPlayTheSame) {
  EXPECT_TRUE(rc::check("from a file as live", [] {
    const RandomGame game;
    Simulation live = Dungeon(game.scenario).simulation;
    Scenario script = live.blueprint()->scenario;
    const auto give = [&](const Command& command) {
      if (live.apply(command)) script.commands.push_back({live.tick(), command});
    };
    game.play(live, give, [&] { live.step(); });
    Dungeon replayed(write_scenario(script));
    while (replayed->tick() < live.tick()) replayed->step();
    RC_ASSERT(replayed->hash() == live.hash());
    const std::string rules = write_rules(live.rules()->source);
    RC_ASSERT(write_rules(read_json<Ruleset>(rules).value()) == rules);
    RC_ASSERT(write_rules(read_json<Ruleset>(to_json(live.rules()->source)).value()) == rules);
  }));
}

}  // namespace
}  // namespace undercroft

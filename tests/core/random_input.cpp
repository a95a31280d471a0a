#include "tests/core/random_input.hpp"

#include <map>
#include <vector>

namespace undercroft {
namespace {

using Grammar = std::map<std::string_view, std::vector<std::string_view>>;

// Texts are in single quotes, which `expand` makes double. `imp` and `ogre` start as blank species, `knave` as a
// blank hero, and `post` as a thing.
// clang-format off
const Grammar grammar{
    {"bool", {"true", "false"}},
    {"few", {"1", "2", "3"}},
    {"number", {"0", "1", "2", "3", "5", "8", "20", "60"}},
    {"ticks", {"1", "2", "7", "20", "150"}},
    {"x", {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"}},
    {"y", {"0", "1", "2", "3", "4", "5", "6"}},
    {"id", {"$few", "4", "5", "6", "7", "8", "9", "1$x", "1$x"}},
    {"cell", {"'x': $x, 'y': $y"}},
    {"way", {"'up'", "'down'", "'left'", "'right'", "'up_left'"}},
    {"terrain", {"'floor'", "'floor'", "'soil'", "'crawlway'", "'bedrock'"}},
    {"resource", {"'nutrient'", "'mana'"}},
    {"blank", {"'imp'", "'ogre'", "'knave'"}},
    {"monster", {"'imp'", "'ogre'", "'imp'", "'ogre'", "'slime'", "'larva'", "'lizardman'", "'wisp'", "'witch'",
                 "'dragon'", "'corpse'", "'guard'", "'hound'"}},
    {"species", {"$monster", "$monster", "$monster", "'knave'", "'swordsman'", "'mage'"}},
    {"group", {"[$species]", "[$species, $species]", "['family.slime']", "$species", "'side.hero'", "'side.monster'",
               "['tag.odd', 'my.enemies']", "'my.allies'"}},
    {"plain_group", {"$species", "'side.hero'", "['side.monster', 'side.rebels']", "'tag.odd'"}},
    {"side", {"'monster'", "'hero'", "'neutral'", "'rebels'"}},

    {"behaviour", {"$simple", "$simple", "$simple", "'do': 'sequence', 'steps': [{$simple}, {$simple}, {$simple}]"}},
    {"simple", {"'do': 'flee', 'window_cells': 5, 'species': $group", "'do': 'graze', 'window_cells': 7",
                   "'do': 'chase', 'species': $group", "'do': 'idle', 'ticks': $number", "'do': 'wander'", "'do': 'drift'", "'do': 'hunt', 'breeds': $bool",
                   "'do': 'graze', 'breeds': $bool", "'do': 'breed'", "'do': 'gather', 'resource': $resource",
                   "'do': 'become', 'species': $monster, 'keeps_hp': $bool", "'do': 'seed', 'species': $monster",
                   "'do': 'nest'", "'do': 'run', 'lock_cells': $number", "'do': 'run', 'direction': $way",
                   "'do': 'patrol'", "'do': 'chase', 'leash_cells': $few", "'do': 'chase'", "'do': 'roam'",
                   "'do': 'follow'", "'do': 'flee'", "'do': 'go_to', 'cell': [$x, $y]", "'do': 'raid'",
                   "'do': 'escort'"}},
    {"condition", {"'finished': $bool", "'finished': true", "'any': [{'failed': true}, {$test}]", "$test", "$test"}},
    {"test", {"'status': $status", "'var': {$var: {'max': $few}}", "'metric': {'counter.n': {'max': $number}}",
                   "'near': {'species': $group, 'within': $few, 'max': $few}", "'not': {$test}", "'target': {$test}",
                   "'in_sight': {'species': $group, 'within': $few, 'when': {$test}}", "'ahead': $terrain",
                   "'ground': {'lichen': $bool}", "'ordered': $bool", "'after_ticks': $number",
                   "'hungry': $bool", "'hurt': $bool", "'can_breed': $bool", "'has_nest': $bool", "'king_taken': $bool",
                   "'chance_permille': 300", "'enemy_in_sight': $number", "'no_enemy_within': $few",
                   "'prey_within': $few", "'home_beyond': $few", "'nutrient_at_least': $few"}},
    {"own_state", {"'a'", "'b'"}},
    {"new_order", {"'c'", "'d'"}},
    {"state", {"{$behaviour, 'fights': $bool, 'transitions': [{'when': {$condition}, 'to': $own_state}]}",
               "{$behaviour, 'transitions': [{'when': {'finished': true}, 'to': $own_state}, "
               "{'when': {'failed': true}, 'to': $own_state}]}"}},
    {"rich_state", {"$state", "{$behaviour, 'enter': $then, 'exit': $then, 'reactions': {'r': $reaction}, "
                    "'transitions': [{'when': {$condition}, 'to': $own_state}, {'when': {$condition}, 'back': true}]}"}},
    {"order_state", {"{$behaviour}", "{'do': 'play', 'patience_ticks': $ticks}", "{$behaviour, 'transitions': [{'when': {$condition}, 'to': $new_order}]}"}},
    {"skill", {"{'effect': $effect, 'power': $number, 'mana': $number, 'range_cells': $few, 'then': $then}"}},
    {"effect", {"'spin'", "'beam'", "'rally'", "'heal'", "'shot'"}},
    {"trait", {"'side': $side", "'height': 1", "'height': 2", "'moves': 'eight_way'", "'moves': 'row'", "'phase': $few",
               "'hp': $ticks", "'step_ticks': $ticks", "'decay_hp': $number", "'attack': $number, 'reach_cells': $few",
               "'eats': $group, 'meal_hp': $number, 'sight_cells': $few", "'bite_cells': 0", "'lichen_hp': $few",
               "'transport': {'resource': $resource}", "'skills': {'trick': $skill}",
               "'breeding': {'child': $monster, 'load': $number, 'splits': $bool, 'rest_ticks': 60, 'territory_cells': $few}",
               "'remains': {'species': $monster, 'causes': ['slain', 'eaten', 'removed', 'withered'], 'keeps': $few}",
               "'when_poked': {'species': $monster}", "'vars': {'w': $number}", "'vars': {'w': null}", "'tags': 'odd'"}},
    {"patch", {"{'species': {$species: {$trait}}}", "{'species': {$blank: {$trait}}}",
               "{'species': {$blank: {'brain': {'start': 'a', 'states': {'a': $rich_state, 'b': $rich_state}}}}}",
               "{'orders': {'c': $order_state, 'd': $order_state}}", "{'species': {'aardvark': $absent}}",
               "{'species': {$blank: {'reactions': {$name: $reaction}}}}", "{'species': {$species: {'reactions': {$name: $reaction}}}}",
               "{'species': {'post': {'reactions': {$name: $reaction}}}}", "{'species': {'post': {'blocks': $group}}}",
               "{'statuses': {$status: {'ticks': $number, 'reactions': {$name: $reaction}}}}",
               "{'statuses': {$status: {'percent': {$stat: $number}, 'plus': {$stat: $few}}}}", "{'statuses': {'aaa': $absent}}",
               "{'reactions': {$name: $world_reaction}}", "{'counters': {'a': $few}, 'scatter_cells': $few}"}},

    {"name", {"'r'", "'s'"}},
    {"status", {"'p'", "'q'"}},
    {"var", {"'v'", "'v'", "'mana'", "'nutrient'"}},
    {"stat", {"'step_ticks'", "'attack'", "'defence'", "'decay_hp'", "'decay_ticks'", "'attack_ticks'"}},
    {"type", {"'move'", "'move'", "'move'", "'death'", "'birth'", "'attack'", "'eat'", "'damage'", "'give'", "'take'",
              "'signal'", "'state'", "'transform'", "'change'", "'refused'", "'leave'", "'graze'", "'capture'"}},
    {"trigger", {"'on': {'type': $type}", "'on': {'type': $type}, 'within': $few", "'on': {'type': $type}, 'as': 'target'",
                 "'on': {'type': 'move', 'species': $group}, 'within': 0", "'every': $ticks"}},
    {"limit", {"'rest_ticks': $number", "'rest_ticks': 7", "'once': true", "'when': {$test}, 'rest_ticks': 1"}},
    {"reaction", {"{$trigger, $limit, 'then': $then}"}},
    {"world_reaction", {"{'on': {'type': $type}, 'rest_ticks': $number, 'then': [{$effect_on, 'who': 'subject'}]}",
                        "{'every': $ticks, 'then': [{$effect_on, 'who': {'species': $plain_group, 'most': $few}}]}",
                        "{'on': {'type': 'dig'}, 'region': [0, 0, 5, 7], 'then': [{$effect_at, 'where': 'beside'}]}"}},
    {"then", {"[$deed]", "[$deed, $deed]", "[$deed, $deed, $deed]"}},
    {"deed", {"{$effect_on, 'who': $who}", "{$effect_on, 'who': $who}", "{$effect_at, 'where': $where}",
              "{'op': 'move', 'who': $who, 'where': $where}", "{'op': 'pass', 'who': $who, 'target': $who}",
              "{'op': 'order', 'who': $who, 'state': $aimed, 'target': $who}", "{$effect_on_world}"}},
    {"who", {"'self'", "'subject'", "'target'", "$id", "{'species': $group, 'within': $few, 'most': 2}",
             "{'species': $group, 'most': 1, 'when': {$test}}"}},
    {"where", {"'self'", "'subject'", "'target'", "'ahead'", "'beside'", "'home'", "'event'", "{'species': $group, 'most': 1}"}},
    {"effect_on", {"'op': 'damage', 'hp': $number", "'op': 'heal', 'hp': [0, 9]", "'op': 'give', 'status': $status",
                   "'op': 'give', 'status': $status, 'ticks': $number", "'op': 'take', 'status': $status",
                   "'op': 'add', 'var': $var, 'amount': [-3, 3]", "'op': 'become', 'species': $species",
                   "'op': 'become', 'species': 'post', 'keeps_hp': true", "'op': 'remove'", "'op': 'pass'",
                   "'op': 'move', $cell", "'op': 'order', 'state': $new_order", "'op': 'order', 'step': $way",
                   "'op': 'signal', 'name': 'boo'", "'op': 'act', $act"}},
    {"effect_at", {"'op': 'spawn', 'species': $species", "'op': 'spawn', 'species': 'post', 'statuses': ['p']", "'op': 'dig'",
                   "'op': 'set_cell', 'terrain': $terrain", "'op': 'poke'", "'op': 'say', 'text': 'Boo'"}},
    {"effect_on_world", {"'op': 'add', 'counter': 'n', 'amount': 1", "'op': 'set', 'counter': 'dig_power', 'amount': $number",
                         "'op': 'start_wave'", "'op': 'place_king', $cell", "'op': 'end', 'outcome': 'dungeon_won'"}},
    {"absent", {"{}", "null"}},

    {"aimed", {"'follow'", "'go_to'", "'run'"}},
    {"order", {"'step': $way", "'direction': $way", "'state': $new_order", "'state': $new_order", "'state': $own_state",
               "'state': $aimed, 'target': $id", "'state': 'chase', 'target': $id", "'state': $aimed, $cell",
               "'state': 'patrol', 'route': [[$x, $y], [$x, $y]]", "'state': 'roam'", "'state': 'flee'"}},
    {"line", {"'up'", "'down'", "'left'", "'right'"}},
    {"hero_id", {"1", "1", "2", "2", "1$x"}},
    {"act", {"'step': $line", "'step': $line", "'step': $line", "'strike': true", "'strike': true, 'direction': $line",
             "'skill': 'trick'", "'skill': 'spin'", "'skill': 'fire', 'direction': $line", "'take_king': true",
             "'wait': true", "'release': true"}},
    {"command", {"{'op': 'act', 'id': $hero_id, $act}", "{'op': 'act', 'id': $hero_id, $act}",
                 "{'op': 'act', 'id': $hero_id, $act}",
                 "{'op': 'dig', $cell}", "{'op': 'poke', $cell}", "{'op': 'place_king', $cell}", "{'op': 'start_wave'}",
                 "{'op': 'upgrade', 'family': 'slime'}", "{'op': 'remove', 'id': $id}",
                 "{'op': 'set_cell', $cell, 'terrain': $terrain}",
                 "{'op': 'set_cell', $cell, 'terrain': 'soil', 'nutrient': $number, 'mana': $number}",
                 "{'op': 'spawn', 'species': $species, $cell, 'count': $few, 'nutrient': [0, 25]}",
                 "{'op': 'spawn', 'species': $species}", "{'op': 'spawn', 'species': $species, 'state': $new_order}",
                 "{'op': 'order', 'id': $id, $order}", "{'op': 'order', 'id': $id, $order}",
                 "{'op': 'order', 'id': $id, $order}", "{'op': 'set_rules', 'rules': $patch}",
                 "{$effect_on, 'id': $id}", "{$effect_on, 'id': $id}", "{$effect_on, 'id': $id}", "{$effect_at, $cell}",
                 "{$effect_on_world}"}},
};
// clang-format on

}  // namespace

std::string expand(std::string_view text, Random& random) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] != '$') {
      result += text[at] == '\'' ? '"' : text[at];
      ++at;
      continue;
    }
    const std::size_t end = std::min(text.size(), text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", at + 1));
    const std::vector<std::string_view>& forms = grammar.at(text.substr(at + 1, end - at - 1));
    result += expand(forms[random.below(static_cast<u32>(forms.size()))], random);
    at = end;
  }
  return result;
}

}  // namespace undercroft

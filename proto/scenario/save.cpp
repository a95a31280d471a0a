#include "proto/scenario/save.hpp"

#include "proto/json/layout.hpp"
#include "proto/json/parse.hpp"
#include "proto/json/write.hpp"
#include "proto/scenario/built_ins.hpp"

namespace undercroft {
namespace {

bool same_json(const Json* left, const Json* right) {
  return left == nullptr || right == nullptr ? left == right : to_json(*left) == to_json(*right);
}

// Both are objects that leave out their defaults, which is what null in a patch goes back to.
void write_patch(JsonWriter& out, const Json& from, const Json& to) {
  // A state that changes its behaviour keeps none of the old one's settings.
  const bool restates = !same_json(from.find(tag_key<BehaviourSettings>), to.find(tag_key<BehaviourSettings>));
  out.begin_object();
  for (const auto& [key, value] : *to.as<Json::Object>()) {
    const Json* old = from.find(key);
    if (!restates && same_json(old, &value)) continue;
    if (old != nullptr && old->as<Json::Object>() != nullptr && value.as<Json::Object>() != nullptr) {
      write_patch(out.key(key), *old, value);
    } else {
      write_member(out, key, value);
    }
  }
  for (const JsonMember& old : *from.as<Json::Object>()) {
    if (to.find(old.key) == nullptr) out.key(old.key).null();
  }
  out.end_object();
}

std::string write_compact(const Scenario& scenario, BaseRules base, const std::string& rules) {
  JsonWriter out;
  out.begin_object();
  for_each_field<Scenario>([&]<class F>(const F& each) {
    const auto& member = scenario.*each.member;
    if constexpr (std::same_as<typename F::Type, Ruleset>) {
      if (rules != "{}") out.key(each.name).raw(rules);
    } else if constexpr (std::same_as<typename F::Type, BaseRules>) {
      if (base != BaseRules::classic) write_member(out, each.name, base);
    } else if (each.name == "version" || !is_as_default(member, default_of<Scenario>().*each.member)) {
      write_member<Defaults::omitted>(out, each.name, member);
    }
  });
  out.end_object();
  return out.take();
}

}  // namespace

std::string write_rules(const Ruleset& rules) { return to_json<Defaults::omitted>(rules); }

std::string write_scenario(const Scenario& scenario) {
  const std::string base = write_rules(base_rules(scenario.ruleset));
  JsonWriter patch;
  write_patch(patch, parse_json(base).value(), parse_json(write_rules(scenario.rules)).value());
  std::string compact = write_compact(scenario, scenario.ruleset, patch.take());
  const std::expected<Json, Mistakes> tree = parse_json(compact);
  return tree ? lay_out(*tree) : compact;
}

std::string write_exported_scenario(Scenario scenario) {
  scenario.ruleset = BaseRules::none;
  const std::string whole = write_scenario(scenario);
  scenario.ruleset = BaseRules::classic;
  const std::string patched = write_scenario(scenario);
  return patched.size() < whole.size() ? patched : whole;
}

std::string write_resolved_scenario(const Scenario& scenario) {
  return write_compact(scenario, BaseRules::none, write_rules(scenario.rules));
}

}  // namespace undercroft

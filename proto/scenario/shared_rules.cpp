#include "proto/scenario/shared_rules.hpp"

#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "proto/scenario/save.hpp"

namespace undercroft {

std::shared_ptr<const Rules> shared_rules(const Ruleset& ruleset) {
  static std::mutex mutex;
  static std::map<std::size_t, std::weak_ptr<const Rules>> by_hash;

  const std::string text = write_rules(ruleset);
  const std::size_t hash = std::hash<std::string>()(text);
  std::unique_lock lock(mutex);
  const auto entry = by_hash.find(hash);
  std::shared_ptr<const Rules> rules = entry != by_hash.end() ? entry->second.lock() : nullptr;
  lock.unlock();
  if (rules && write_rules(rules->source) == text) return rules;

  rules = compile_rules(ruleset).value_or(nullptr);
  lock.lock();
  std::erase_if(by_hash, [](const auto& each) { return each.second.expired(); });
  by_hash[hash] = rules;
  return rules;
}

}  // namespace undercroft

#include "proto/json/json.hpp"

#include <algorithm>

#include "core/base/names.hpp"

namespace undercroft {
namespace {

auto find_member(auto& members, std::string_view key) {
  return std::ranges::find_if(members, [&](const JsonMember& member) { return same_name(member.key, key); });
}

auto* find_value(auto* members, std::string_view key) {
  using Pointer = decltype(&members->front().value);
  if (members == nullptr) return Pointer{};
  const auto found = find_member(*members, key);
  return found == members->end() ? nullptr : &found->value;
}

}  // namespace

const Json* Json::find(std::string_view key) const { return find_value(as<Object>(), key); }

Json* Json::find(std::string_view key) { return find_value(as<Object>(), key); }

Json Json::take(std::string_view key) {
  if (find(key) == nullptr) return {};
  Object& members = *as<Object>();
  const auto found = find_member(members, key);
  Json taken = std::move(found->value);
  members.erase(found);
  return taken;
}

Json& Json::operator[](std::string_view key) {
  if (Json* found = find(key)) return *found;
  if (as<Object>() == nullptr) value = Object{};
  return as<Object>()->emplace_back(JsonMember{.key = std::string(key)}).value;
}

void Json::push(Json item) {
  if (as<Array>() == nullptr) value = Array{};
  as<Array>()->push_back(std::move(item));
}

}  // namespace undercroft

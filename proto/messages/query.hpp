// A query string, read strictly into a struct by its field table.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/geometry.hpp"
#include "proto/json/shapes.hpp"
#include "proto/messages/problem.hpp"

namespace undercroft {

using Names = std::vector<std::string>;

struct QueryParameter {
  // Each kind is read as the alternative at the same place in `Value`; a choice, as the number of one of `choices`.
  enum class Kind : u8 { number, flag, text, names, cell, region, choice };
  using Value = std::variant<i64, bool, std::string, Names, Cell, Rect>;

  FieldInfo info;
  Kind kind = Kind::text;
  std::span<const std::string_view> choices;
};

// Calls `visit(field, member)` for each parameter of a query, those of its flattened members among them.
template <class Query, class Visit>
void for_each_parameter(Query& query, Visit&& visit) {
  for_each_field<Query>([&]<class F>(const F& each) {
    if constexpr (Tabled<typename F::Type>) {
      for_each_parameter(query.*each.member, visit);
    } else {
      visit(static_cast<const FieldInfo&>(each), query.*each.member);
    }
  });
}

template <class Member>
QueryParameter parameter_for(FieldInfo info) {
  if constexpr (Maybe<Member>) {
    return parameter_for<typename Member::value_type>(info);
  } else if constexpr (NamedEnum<Member>) {
    return {info, QueryParameter::Kind::choice, enum_names<Member>};
  } else if constexpr (Whole<Member>) {
    return {info, QueryParameter::Kind::number};
  } else {
    return {info, static_cast<QueryParameter::Kind>(QueryParameter::Value(Member{}).index())};
  }
}

template <class Query>
std::vector<QueryParameter> parameters_of() {
  std::vector<QueryParameter> parameters;
  Query query;
  for_each_parameter(query, [&]<class Member>(const FieldInfo& info, const Member& /*member*/) {
    parameters.push_back(parameter_for<Member>(info));
  });
  return parameters;
}

// What was given for each of a query's parameters, in the order of its table.
using QueryValues = std::vector<std::optional<QueryParameter::Value>>;

// Reports every unknown, repeated, missing or malformed parameter at once. `given` holds names and values.
OrProblem<QueryValues> read_query(std::span<const std::pair<std::string, std::string>> given,
                                  std::span<const QueryParameter> declared);

template <class Member>
void assign_parameter(Member& member, QueryParameter::Value& value) {
  if constexpr (Maybe<Member>) {
    assign_parameter(member.emplace(), value);
  } else if constexpr (Whole<Member> || NamedEnum<Member>) {
    member = static_cast<Member>(std::get<i64>(value));
  } else {
    member = std::get<Member>(std::move(value));
  }
}

// From values that were read against `parameters_of<Query>()`.
template <class Query>
Query query_from(QueryValues& values) {
  Query query;
  std::size_t next = 0;
  for_each_parameter(query, [&](const FieldInfo& /*info*/, auto& member) {
    if (std::optional<QueryParameter::Value>& value = values[next++]) assign_parameter(member, *value);
  });
  return query;
}

std::optional<i64> parse_number(std::string_view text, i64 min, i64 max);

// "a, b," gives a and b.
Names split_at_commas(std::string_view text);

}  // namespace undercroft

// The answers that only REST gives: pages of lists, the scenario library, trials of a scenario, and errors.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/messages/stream.hpp"

namespace undercroft {

// Items that were written one after another, as they were found.
template <class Item>
struct WrittenItems {
  using Shape = std::vector<Item>;
  std::string_view json;

  void write(JsonWriter& out) const {
    out.begin_array();
    if (!json.empty()) out.raw(json);
    out.end_array();
  }
};

template <class Item>
struct ListPage {
  WrittenItems<Item> items;
  std::optional<std::string> next_cursor;

  static constexpr auto fields() {
    return field_table(field("items", &ListPage::items),
                       field("next_cursor", &ListPage::next_cursor,
                             "Send as `cursor`, with the same query, for the next page. Null on the last"));
  }
};

struct EventPage : ListPage<Event> {
  static constexpr std::string_view meaning = "A page may be short, or empty, and still have a next one";
};

struct Marks : ListPage<Event> {
  static constexpr std::string_view meaning = "The latest 500 landmarks of a world's past, oldest first";
};

struct SeriesPage {
  Tick every = 1;
  ListPage<Metrics> page;

  static constexpr auto fields() {
    return field_table(
        field("every", &SeriesPage::every, "Ticks between samples. The present tick is added after the last"),
        field("page", &SeriesPage::page).flattened());
  }
};

// What `?with=` adds to the result of a step.
struct StepView {
  std::optional<Written<StateView>> state;
  std::optional<DeltaMessage> changes;
  std::optional<i64> changes_from_seq;

  static constexpr auto fields() {
    return field_table(field("state", &StepView::state, "With `state`, and where the changes cannot be told"),
                       field("changes", &StepView::changes, "With `changes`: one delta, as on the stream"),
                       field("changes_from_seq", &StepView::changes_from_seq, "The state that they apply to"))
        .omissible();
  }
};

struct StepAnswer {
  StepResult result;
  StepView view;

  static constexpr auto fields() {
    return field_table(field("result", &StepAnswer::result).flattened(), field("view", &StepAnswer::view).flattened());
  }
};

// A StepAnswer, from a StepResult that has been written already.
std::string step_answer_json(std::string_view result, const StepView& view);

struct AccessView {
  AccessRole role = AccessRole::watch;
  std::string play_token;
  std::string hero_token;
  std::string watch_token;

  static constexpr auto fields() {
    using A = AccessView;
    return field_table(field("role", &A::role).required(),
                       field("play_token", &A::play_token, "For the owner and the keeper"),
                       field("hero_token", &A::hero_token, "For the owner and the heroes' player"),
                       field("watch_token", &A::watch_token).required())
        .omissible();
  }
};

struct ScenarioEntryView {
  std::string_view name;
  std::string_view title;
  std::string_view description;
  bool built_in = false;
  Mistakes warnings;

  static constexpr auto fields() {
    using E = ScenarioEntryView;
    return field_table(field("name", &E::name), field("title", &E::title, "The `name` inside the file"),
                       field("description", &E::description), field("built_in", &E::built_in)) +
           field_table(warnings_field<E>()).omissible();
  }
};

struct Validation {
  bool valid = true;
  Mistakes warnings;

  static constexpr auto fields() {
    return field_table(field("valid", &Validation::valid).constant(),
                       field("warnings", &Validation::warnings, "Legal but suspect, such as an unreachable king"));
  }
};

struct Preview {
  HelloMessage hello;
  Written<StateView> state;
  Written<Ruleset> rules;
  Mistakes warnings;

  static constexpr auto fields() {
    return field_table(field("hello", &Preview::hello), field("state", &Preview::state),
                       field("rules", &Preview::rules)) +
           field_table(warnings_field<Preview>()).omissible();
  }
};

struct Health {
  std::string_view status = "ok";

  static constexpr auto fields() { return field_table(field("status", &Health::status).constant()); }
};

struct ProblemDetails {
  static constexpr std::string_view meaning = "An error, as in RFC 9457";
  std::string_view title;
  i32 status = 0;
  Problem problem;

  static constexpr auto fields() {
    using P = ProblemDetails;
    return field_table(field("title", &P::title, "The status, in words"), field("status", &P::status),
                       field("problem", &P::problem).flattened());
  }
};

}  // namespace undercroft

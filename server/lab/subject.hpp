// The scenario under study, from which variants are loaded. Whatever is wrong with one is thrown as BadInput.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "proto/json/json.hpp"
#include "server/batch/bad_input.hpp"
#include "server/batch/trial.hpp"
#include "server/lab/keeper.hpp"

namespace undercroft::lab {

// Each is PATH=VALUE.
using Assignments = std::vector<std::string>;

// The world cannot start on some seed.
class CannotStart : public BadInput {
 public:
  using BadInput::BadInput;
};

struct Variant {
  std::string name;  // For messages.
  std::shared_ptr<const Blueprint> blueprint;
  std::shared_ptr<Keeper> keeper;                         // Null if nobody plays it, or once it has been played.
  std::shared_ptr<const Json> document;                   // For the keeper.
  std::optional<std::pair<Tick, std::string>> played_to;  // Where the keeper's own world ended, and its hash.

  [[nodiscard]] const Scenario& scenario() const { return blueprint->scenario; }
  // With the commands that its keeper gives in that run, if it has one. Both default to the scenario's.
  [[nodiscard]] Variant played(std::optional<i64> seed, std::optional<Tick> ticks) const;
  [[nodiscard]] Trial start(TrialOptions options) const;
};

class Subject {
 public:
  // The fixed assignments apply to every variant.
  Subject(std::string name, std::string_view text, Assignments fixed);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Assignments& fixed() const { return fixed_; }
  [[nodiscard]] Subject with(std::string assignment) const;
  // By the keeper that this command starts, unless it is empty.
  [[nodiscard]] Subject played_by(const std::string& command) &&;
  [[nodiscard]] std::string keeper() const { return keeper_ ? keeper_->command() : ""; }
  [[nodiscard]] Json document(const Assignments& varied = {}) const;
  [[nodiscard]] Variant load(const Assignments& varied = {}) const;

 private:
  [[nodiscard]] std::string name_with(const Assignments& varied) const;

  std::string name_;
  Json document_;
  Assignments fixed_;
  std::shared_ptr<Keeper> keeper_;
};

// A monster's stages are counted together: a beetle is not extinct while a larva lives.
struct Family {
  std::string name;
  std::string colour;
  std::vector<std::string> species;
  bool is_placed = false;        // There from the start, in some setting. Only such a family can be said to survive.
  std::vector<i64> unplaced_in;  // The other settings, in order.

  [[nodiscard]] std::string metric() const { return "family." + name; }
  static constexpr auto fields() {
    return field_table(field("name", &Family::name), field("colour", &Family::colour),
                       field("species", &Family::species), field("is_placed", &Family::is_placed),
                       field("unplaced_in", &Family::unplaced_in));
  }
};

// Those that the scenario can bring forth, with the eaten before those who eat them.
std::vector<Family> families_of(const Blueprint& blueprint);
// Adds the families of the next setting, counted from 0, to those of the settings before it.
void add_families(std::vector<Family>& known, std::span<const Family> families, i64 setting);

// Whether an expectation says something of any seed. A pinned hash does not, nor does one that looks past the end.
bool is_goal(const Expectation& expectation, const Scenario& scenario);

struct Goal {
  i32 index = 0;      // In the scenario's `expect`.
  std::string words;  // What it asks of one run.

  bool operator==(const Goal&) const = default;
  static constexpr auto fields() { return field_table(field("index", &Goal::index), field("words", &Goal::words)); }

  // Null if it was not judged.
  [[nodiscard]] const Finding* among(std::span<const Finding> findings) const;
};

std::vector<Goal> goals_of(const Scenario& scenario);

}  // namespace undercroft::lab

#include "server/batch/exam.hpp"

namespace undercroft {

Exam::Exam(std::shared_ptr<const Blueprint> blueprint, std::optional<i64> seed, std::optional<Tick> ticks)
    : blueprint_(std::move(blueprint)),
      seed_(seed.value_or(blueprint_->scenario.seed)),
      ticks_(ticks.value_or(blueprint_->scenario.ticks)),
      seeds_(count_seeds(blueprint_->scenario)) {}

Tick Exam::most_ticks() const { return ticks_ > never / seeds_ ? never : ticks_ * seeds_; }

bool Exam::is_over() const { return !mistakes_.empty() || std::ssize(done_) == seeds_; }

void Exam::start_trial() {
  TrialOptions options = nth_trial(seed_, static_cast<i32>(done_.size()));
  options.ticks = ticks_;
  options.stops_once_decided = !done_.empty();
  if (std::expected<Trial, Mistakes> trial = Trial::start(blueprint_, std::move(options))) {
    current_ = std::move(*trial);
  } else {
    mistakes_ = std::move(trial.error());
  }
}

bool Exam::advance(Deadline deadline) {
  while (!is_over()) {
    if (!current_) {
      start_trial();
    } else if (!current_->advance(deadline)) {
      done_.push_back({current_->seed(), current_->findings()});
      if (!first_) first_ = std::move(current_);
      current_.reset();
    }
    if (Deadline::clock::now() >= deadline) break;
  }
  return !is_over();
}

std::expected<std::string, Mistakes> Exam::result() const {
  if (!mistakes_.empty()) return std::unexpected(mistakes_);
  JsonWriter out;
  write_result(out, first_.value(), find_failures(blueprint_->scenario.expect, done_));
  return out.take();
}

}  // namespace undercroft

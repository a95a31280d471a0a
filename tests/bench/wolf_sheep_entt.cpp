// Wolf-sheep-grass written by hand on EnTT, with the rules of wolf_sheep_baseline.cpp hard-coded. It is tuned as a game
// programmer would tune it: grass regrows by timestamp, the sheep of a cell are linked, and the storages are cached.
// usage: wolf_sheep_entt small|large RUNS
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string_view>
#include <utility>
#include <vector>

#include <entt/entity/registry.hpp>

namespace {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

constexpr int ticks = 100;
constexpr int step_hp = 256;

struct Sheep {
  static constexpr int meal_hp = 5 * step_hp;
  u32 cell;
  int hp;
  entt::entity above = entt::null;
  entt::entity below = entt::null;
};

struct Wolf {
  static constexpr int meal_hp = 13 * step_hp;
  u32 cell;
  int hp;
};

struct Herd {
  u32 count;
  u32 split_permille;
};

struct Model {
  u32 side;
  u32 regrow_ticks;
  Herd sheep;
  Herd wolves;
};

class Pasture {
 public:
  Pasture(const Model& model, u64 seed)
      : model_(model),
        random_(seed),
        stride_(model.side + 2),
        is_fence_(stride_ * stride_, 1),
        grown_tick_(is_fence_.size()),
        top_sheep_(is_fence_.size(), entt::entity{entt::null}),
        steps_{1, -1U, stride_, -stride_, stride_ + 1, stride_ - 1, 1 - stride_, -stride_ - 1} {
    for (u32 i = 0; i < model.side * model.side; ++i) {
      is_fence_[cell_at(i)] = 0;
      grown_tick_[cell_at(i)] = below(2) == 0 ? 1 + below(model.regrow_ticks) : 0;
    }
    for (u32 i = 0; i < model.sheep.count; ++i) add(newcomer<Sheep>());
    for (u32 i = 0; i < model.wolves.count; ++i) add(newcomer<Wolf>());
  }

  void step() {
    ++tick_;
    for (const entt::entity sheep : shuffled(sheep_)) graze(sheep);
    for (const entt::entity wolf : shuffled(wolves_)) hunt(wolf);
  }

  [[nodiscard]] u64 actions() const { return actions_; }
  [[nodiscard]] std::size_t sheep() const { return sheep_.size(); }
  [[nodiscard]] std::size_t wolves() const { return wolves_.size(); }

 private:
  // The wyrand generator, as in Undercroft.
  u32 below(u32 bound) {
    random_ += 0x2d358dccaa6c78a5;
    const __uint128_t product = static_cast<__uint128_t>(random_) * (random_ ^ 0x8bb84b93962eacc9);
    return static_cast<u32>((u64{static_cast<u32>(product ^ (product >> 64U))} * bound) >> 32U);
  }

  [[nodiscard]] u32 cell_at(u32 place) const {
    return (((place / model_.side) + 1) * stride_) + (place % model_.side) + 1;
  }

  template <class Animal>
  Animal newcomer() {
    return {cell_at(below(model_.side * model_.side)), 1 + static_cast<int>(below(2 * Animal::meal_hp))};
  }

  const std::vector<entt::entity>& shuffled(const entt::sparse_set& herd) {
    due_.assign(herd.data(), herd.data() + herd.size());
    for (auto left = static_cast<u32>(due_.size()); left > 1; --left) std::swap(due_[left - 1], due_[below(left)]);
    actions_ += due_.size();
    return due_;
  }

  template <class Animal>
  void walk(Animal& animal) {
    u32 to = animal.cell + steps_[below(8)];
    while (is_fence_[to] != 0) to = animal.cell + steps_[below(8)];
    animal.cell = to;
    animal.hp -= step_hp;
  }

  template <class Animal>
  void split_by_chance(Animal& parent, const Herd& herd) {
    if (below(1000) >= herd.split_permille || parent.hp < 2) return;
    const Animal child{parent.cell, parent.hp / 2};
    parent.hp -= child.hp;
    add(child);
  }

  void graze(entt::entity entity) {
    Sheep& sheep = sheep_.get(entity);
    lift(sheep);
    walk(sheep);
    if (grown_tick_[sheep.cell] <= tick_) {
      grown_tick_[sheep.cell] = tick_ + model_.regrow_ticks + 1;
      sheep.hp += Sheep::meal_hp;
    }
    if (sheep.hp <= 0) return remove(sheep_, entity);
    put_down(entity, sheep);
    split_by_chance(sheep, model_.sheep);
  }

  void hunt(entt::entity entity) {
    Wolf& wolf = wolves_.get(entity);
    walk(wolf);
    if (const entt::entity prey = top_sheep_[wolf.cell]; prey != entt::null) {
      lift(sheep_.get(prey));
      remove(sheep_, prey);
      wolf.hp += Wolf::meal_hp;
    }
    if (wolf.hp <= 0) return remove(wolves_, entity);
    split_by_chance(wolf, model_.wolves);
  }

  void add(const Wolf& wolf) { wolves_.emplace(entities_.generate(), wolf); }
  void add(const Sheep& sheep) {
    const entt::entity entity = entities_.generate();
    put_down(entity, sheep_.emplace(entity, sheep));
  }

  template <class Storage>
  void remove(Storage& herd, entt::entity entity) {
    herd.erase(entity);
    entities_.erase(entity);
  }

  void put_down(entt::entity entity, Sheep& sheep) {
    sheep.above = entt::null;
    sheep.below = std::exchange(top_sheep_[sheep.cell], entity);
    if (sheep.below != entt::null) sheep_.get(sheep.below).above = entity;
  }

  void lift(const Sheep& sheep) {
    (sheep.above == entt::null ? top_sheep_[sheep.cell] : sheep_.get(sheep.above).below) = sheep.below;
    if (sheep.below != entt::null) sheep_.get(sheep.below).above = sheep.above;
  }

  Model model_;
  u64 random_;
  u32 stride_;
  std::vector<std::uint8_t> is_fence_;
  std::vector<u32> grown_tick_;
  std::vector<entt::entity> top_sheep_;
  std::array<u32, 8> steps_;
  std::vector<entt::entity> due_;
  u32 tick_ = 0;
  u64 actions_ = 0;
  entt::registry registry_;
  entt::storage_for_t<entt::entity>& entities_ = registry_.storage<entt::entity>();
  entt::storage_for_t<Sheep>& sheep_ = registry_.storage<Sheep>();
  entt::storage_for_t<Wolf>& wolves_ = registry_.storage<Wolf>();
};

}  // namespace

int main(int argc, char** argv) {
  const int runs = argc == 3 ? std::atoi(argv[2]) : 0;
  const std::string_view size = runs > 0 ? argv[1] : "";
  if (size != "small" && size != "large") {
    std::fputs("usage: wolf_sheep_entt small|large RUNS\n", stderr);
    return 2;
  }
  const Model model = size == "small" ? Model{25, 20, {60, 200}, {40, 100}} : Model{100, 10, {1000, 400}, {500, 200}};
  std::array<double, 3> means{};
  const std::clock_t start = std::clock();
  for (int run = 1; run <= runs; ++run) {
    Pasture pasture(model, u64{0x9e3779b97f4a7c15} * run);
    for (int tick = 0; tick < ticks; ++tick) pasture.step();
    const std::array<u64, 3> counts{pasture.actions(), pasture.sheep(), pasture.wolves()};
    for (std::size_t i = 0; i < means.size(); ++i) means[i] += static_cast<double>(counts[i]) / runs;
  }
  std::printf(R"({"cpu_ms": %.4f, "actions": %.0f, "sheep": %.1f, "wolves": %.1f})"
              "\n",
              1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / runs, means[0], means[1], means[2]);
}

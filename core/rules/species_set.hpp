// Species by number, and sets of them.
#pragma once

#include <bit>

#include "core/base/units.hpp"

namespace undercroft {

// A species' place in the ruleset, which is ordered by name.
using SpeciesId = u8;

class SpeciesSet {
 public:
  class Iterator {
   public:
    explicit Iterator(__uint128_t bits) : bits_(bits) {}
    SpeciesId operator*() const {
      const auto low = static_cast<u64>(bits_);
      return static_cast<SpeciesId>(low != 0 ? std::countr_zero(low)
                                             : 64 + std::countr_zero(static_cast<u64>(bits_ >> 64U)));
    }
    void operator++() { bits_ &= bits_ - 1; }
    bool operator==(const Iterator&) const = default;

   private:
    __uint128_t bits_;
  };

  SpeciesSet() = default;
  static SpeciesSet of(SpeciesId id) { return SpeciesSet(__uint128_t{1} << id); }
  static SpeciesSet all() { return SpeciesSet(~__uint128_t{0}); }

  [[nodiscard]] bool empty() const { return bits_ == 0; }
  [[nodiscard]] i32 size() const {
    return std::popcount(static_cast<u64>(bits_)) + std::popcount(static_cast<u64>(bits_ >> 64U));
  }
  [[nodiscard]] bool contains(SpeciesId id) const {
    return ((static_cast<u64>(id < 64 ? bits_ : bits_ >> 64U) >> (id % 64U)) & 1U) != 0;
  }
  void add(SpeciesId id) { bits_ |= of(id).bits_; }
  void remove(SpeciesId id) { bits_ &= ~of(id).bits_; }
  SpeciesSet operator&(SpeciesSet other) const { return SpeciesSet(bits_ & other.bits_); }
  SpeciesSet operator|(SpeciesSet other) const { return SpeciesSet(bits_ | other.bits_); }
  SpeciesSet operator-(SpeciesSet other) const { return SpeciesSet(bits_ & ~other.bits_); }
  bool operator==(const SpeciesSet&) const = default;

  [[nodiscard]] Iterator begin() const { return Iterator(bits_); }
  [[nodiscard]] static Iterator end() { return Iterator(0); }

 private:
  explicit SpeciesSet(__uint128_t bits) : bits_(bits) {}
  __uint128_t bits_ = 0;
};

}  // namespace undercroft

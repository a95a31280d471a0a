// Adding to a list in the innermost loop, where `push_back` would bring all its code for growing along.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace undercroft {

template <class T>
bool is_full(const std::vector<T>& list) {
  return list.size() == list.capacity();
}

// The list must not be full.
template <class T>
void push_into_room(std::vector<T>& list, T item) {
  if (is_full(list)) std::unreachable();
  list.push_back(item);
}

}  // namespace undercroft

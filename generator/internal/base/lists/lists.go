package lists

import "slices"

// Grouped splits items by key. Groups and their members keep the order of items.
func Grouped[T any, K comparable](items []T, key func(T) K) [][]T {
	if len(items) == 1 { // The usual case among a run's files, and not worth a map.
		return [][]T{{items[0]}}
	}
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		i, ok := index[k]
		if !ok {
			i, index[k], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// AppendNew appends the items that a short list does not have yet.
func AppendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// OneIf returns 1 for true and 0 for false, to count or to sort by a condition.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// Mapped converts each item. The result is never nil, so JSON shows [] for none.
func Mapped[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Count returns the number of items that pass a test.
func Count[T any](items []T, test func(T) bool) int {
	n := 0
	for _, item := range items {
		n += OneIf(test(item))
	}
	return n
}

// AppendKnown is [AppendNew] for a text that is "" when it is unknown.
func AppendKnown(list []string, item string) []string {
	if item == "" {
		return list
	}
	return AppendNew(list, item)
}

// Where returns pointers to the items that pass a test, which suits large items.
func Where[T any](items []T, test func(*T) bool) (found []*T) {
	for i := range items {
		if test(&items[i]) {
			found = append(slices.Grow(found, len(items)-i), &items[i])
		}
	}
	return found
}

// Partition returns the items that pass a test, and the others.
func Partition[T any](items []T, test func(T) bool) (yes, no []T) {
	passing := Count(items, test)
	yes, no = slices.Grow(yes, passing), slices.Grow(no, len(items)-passing)
	for _, item := range items {
		if test(item) {
			yes = append(yes, item)
		} else {
			no = append(no, item)
		}
	}
	return yes, no
}

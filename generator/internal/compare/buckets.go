package compare

import (
	"hash/maphash"
	"slices"

	"benchsite/generator/internal/setup"
)

// A bucket holds the variants that differ in one factor and in nothing else.
type bucket struct {
	factor   string
	variants []*variant
}

// buckets returns the buckets that hold more than one variant. A variant's hash
// is the sum of its factors' hashes, so leaving one out is a subtraction.
func buckets(variants []*variant) []*bucket {
	seed := maphash.MakeSeed()
	sums := make([]uint64, len(variants))
	whole := make(map[uint64]*variant, len(variants))
	uses := map[string]int{}
	for i, v := range variants {
		for _, f := range v.factors {
			sums[i] += maphash.String(seed, f.key)
			uses[f.key]++
		}
		whole[sums[i]] = v
	}
	type place struct {
		factor string
		rest   uint64
	}
	var all []*bucket
	index := map[place]*bucket{}
	for i, v := range variants {
		for _, f := range v.factors {
			if uses[f.key] == len(variants) {
				continue
			}
			at := place{f.name, sums[i] - maphash.String(seed, f.key)}
			b := index[at]
			if b == nil {
				b = &bucket{factor: f.name}
				if without := whole[at.rest]; without != nil {
					b.variants = append(b.variants, without)
				}
				index[at], all = b, append(all, b)
			}
			b.variants = append(b.variants, v)
		}
	}
	return slices.DeleteFunc(all, func(b *bucket) bool { return len(b.variants) < 2 })
}

// sort orders a bucket by value. Builds that have no order stay in that of their dates.
func (b *bucket) sort() {
	value := func(v *variant) string { return v.factor(b.factor).whole() }
	switch b.factor {
	case setup.SettingVersion:
		value = func(v *variant) string { return v.Engine.Version }
		if slices.ContainsFunc(b.variants, func(v *variant) bool { return setup.ParseVersion(value(v)) == nil }) {
			return
		}
	case setup.SettingQuantization:
		value = func(v *variant) string { return v.Engine.Quantization }
	}
	slices.SortStableFunc(b.variants, func(x, y *variant) int { return setup.Named(b.factor).Compare(value(x), value(y)) })
}

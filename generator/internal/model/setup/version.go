package setup

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Version is the parts of an engine's version as numbers that sort with
// [slices.Compare]. It is nil for a name with no order, such as a commit.
type Version []int

var (
	commitID       = regexp.MustCompile(`^[0-9a-f]{7,64}$`)
	versionNumbers = regexp.MustCompile(`^(?:v|b|r|build |version )?(\d+(?:[.-]\d+)*)(.*)`)
	describedBuild = regexp.MustCompile(`-(\d+)-g[0-9a-f]{4,}`)
	versionStage   = regexp.MustCompile(`^[-._]?(dev|nightly|alpha|a|beta|b|preview|pre|rc|post)[-._]?(\d+|\b)(.*)`)
)

// stages orders the words that put a build before or after its release, which is 0.
var stages = map[string]int{"dev": -4, "nightly": -4, "alpha": -3, "a": -3, "beta": -2, "b": -2, "preview": -1, "pre": -1, "rc": -1, "post": 1}

// ParseVersion reads "0.9.2", "v0.10.0rc1", "0.4.6.post5", "0.11.1.dev7+g1a2b3c",
// llama.cpp's "b9222", and git describe's "v1.2-15-g1a2b3c", which is 15 commits
// after v1.2. What follows the last part that it knows is ignored.
func ParseVersion(text string) Version {
	text = strings.ToLower(strings.TrimSpace(text))
	commits := 0
	if at := describedBuild.FindStringSubmatchIndex(text); at != nil {
		commits, _ = strconv.Atoi(text[at[2]:at[3]]) // It is digits.
		text = text[:at[0]]
	}
	match := versionNumbers.FindStringSubmatch(text)
	if match == nil || commitID.MatchString(text) && strings.ContainsAny(text, "abcdef") {
		return nil
	}
	const places = 6 // padding makes 1.2 equal 1.2.0 and lines the stages up
	v := make(Version, places, places+6)
	for i, part := range Words(match[1]) {
		if i < places {
			v[i], _ = strconv.Atoi(part) // Overflow gives the largest number, which sorts last.
		}
	}
	for stage := versionStage.FindStringSubmatch(match[2]); stage != nil; stage = versionStage.FindStringSubmatch(stage[3]) {
		number, _ := strconv.Atoi(stage[2]) // A stage without a number is its 0th.
		v = append(v, stages[stage[1]], number)
	}
	return append(v, 0, commits)
}

// Compare orders two versions, one without an order first.
func (v Version) Compare(other Version) int { return slices.Compare(v, other) }

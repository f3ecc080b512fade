package pasted

import (
	"slices"
	"strings"
)

// A Caption is what lies above a request's timings, other than the tool's own
// output and the prompts. Each part of it holds until another takes its place.
type Caption struct {
	// Fresh is set if a command started the tool since the last timings.
	Fresh bool

	outline Outline
	// labels may be published. Doubtful lines may be a part of a reply, so they only keep setups apart.
	labels, doubtful []string
	// command is the last that started the tool, and devices are those that it listed.
	command string
	devices []string
	// typed is all else that was entered at a prompt so far, as it may have set something.
	typed []string
}

// Commands returns what was entered, and the devices that it found.
func (c *Caption) Commands() string {
	return unmarked(slices.Concat([]string{c.command}, c.devices, c.typed))
}

// Words returns what a person may have written. With the commands, it is equal for repeats.
func (c *Caption) Words() string {
	return unmarked(slices.Concat(c.outline.Section[:PlainLevel], c.labels, c.doubtful))
}

func unmarked(lines []string) string {
	return PlainHeading(RepeatMark.ReplaceAllString(strings.Join(lines, " "), ""))
}

// Section returns what may name the request.
func (c *Caption) Section() Section {
	o := Outline{Section: c.outline.Section}
	clear(o.Section[PlainLevel:])
	for _, label := range slices.Concat([]string{c.command, strings.Join(c.devices, " + ")}, c.labels) {
		o.label([]byte(withoutValues(label)))
	}
	return o.Section
}

// Read takes in the gap between the last timings and those of a reply of so many
// tokens. After is the text that follows them.
func (c *Caption) Read(gap, after []byte, tokens int) {
	g := splitGap(gap, after)
	labels, doubtful := g.sort(tokens)
	c.Fresh = g.command != ""
	if c.Fresh {
		c.command = g.command
	}
	if g.devices != nil {
		c.devices = g.devices
	}
	for _, line := range g.typed {
		if i, found := slices.BinarySearch(c.typed, line); !found && len(c.typed) < MaxText {
			c.typed = slices.Insert(c.typed, i, line)
		}
	}
	var plain []string
	for _, label := range slices.Concat(labels, g.typed) {
		before := c.outline.Section
		if c.outline.Note([]byte(label)); [PlainLevel]string(before[:]) == [PlainLevel]string(c.outline.Section[:]) {
			plain = append(plain, label)
		}
	}
	// What only numbers a repeat, or says again what is in force, changes nothing.
	if isNews(plain, c.labels) || isNews(doubtful, c.doubtful) {
		c.labels, c.doubtful = plain, doubtful
	}
}

func isNews(lines, known []string) bool {
	return hasWords(unmarked(lines)) && (len(lines) > len(known) || unmarked(lines) != unmarked(known[len(known)-len(lines):]))
}

// withoutValues leaves a variable its value only if that is a number, a switch or a data type.
func withoutValues(label string) string {
	return variableWord.ReplaceAllStringFunc(label, func(word string) string {
		if m := variableWord.FindStringSubmatch(word); !plainValue.MatchString(m[2]) {
			return m[1]
		}
		return word
	})
}

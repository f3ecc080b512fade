package reader

import "cmp"

// A Form is one way in which a tool writes its results.
type Form uint8

// The forms.
const (
	usual Form = 1 << iota // what a tool writes unless another form applies, be it JSON or text
	JSON                   // rows as JSON, of a tool that writes tables too
	CSV
	Markdown
	Printed // the rounded summary that a serving benchmark prints
	Log     // a log that holds only a failure
	RunJSON // this program's own
)

var formSuffixes = map[Form]string{JSON: " JSON", CSV: " CSV", Markdown: " Markdown", Printed: " console", Log: " log"}

// A Format is what a file was read as: one form of one tool, or a mixture.
type Format struct {
	// Name is for people, such as "llama-bench CSV".
	Name  string
	Forms Form
}

// Of returns the format of a tool's results in this form.
func (f Form) Of(tool string) Format { return Format{tool + formSuffixes[f], cmp.Or(f, usual)} }

// Has reports whether any of the results are in one of the forms.
func (f Format) Has(forms Form) bool { return f.Forms&forms != 0 }

package reader

import (
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/model/run"
)

// A File is what one input held.
type File struct {
	Format Format
	// Skipped says what the file is when it holds no speed result, such as
	// "an llm-inference-bench accuracy run".
	Skipped string
	// Cure is set when the skipped file looks like a result. It says how to get
	// one that is read.
	Cure    string
	Records []Record
	// Problems are the faults that left the records readable. One that is no
	// warning cost a result. They carry a position but no file name.
	Problems []*diag.Problem
	// SetAside counts the cells that a rule's "where" or a comment left out.
	SetAside int
}

// A Record is the cells that one invocation of a tool measured on one setup.
type Record struct {
	// Run holds the cells and the facts that the file recorded. Its text is not
	// yet masked.
	Run run.Run
	// Setup is equal for two records exactly when the tool, the model and all
	// that they say about the server are. It is never published.
	Setup string
	// Recorded is what the file says besides figures. It tells repeats from other setups.
	Recorded []Recorded
	// Fragment is set for tools whose files cover part of a matrix, so that
	// records of one setup belong together.
	Fragment bool
	// SpeedOptional is set for tools that do not always measure the speed of output.
	SpeedOptional bool
	// RunNumber is the repeat number that the record itself states, or "".
	RunNumber string
	// Timer says who took the timings.
	Timer Timer
	// Fields holds, for a row of one's own format, the values that its rule asks
	// for, and Line is where the row starts.
	Fields map[string]string
	Line   int
	// Scored is set if its Fields have a score, which is a result even without a cell.
	Scored bool
	// Rule is the index of the rule that read the row.
	Rule int
}

// A Timer is who took the timings of a record.
type Timer int

// The timers.
const (
	Client  Timer = iota // a benchmark that sends requests to a server
	Engine               // a benchmark inside the engine, with no server
	Console              // a program that prints the timings of one request
	Server               // a server's log or reply, which may only echo a client's requests
)

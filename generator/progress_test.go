package generator

import (
	"strings"
	"testing"
	"time"
)

func TestProgressShowsOnlyOnATerminalAndWhenSlow(t *testing.T) {
	t.Parallel()
	longAgo, notYet := time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	for _, test := range []struct {
		terminal bool
		start    time.Time
		shown    bool
	}{{true, longAgo, true}, {true, notYet, false}, {false, longAgo, false}} {
		var screen strings.Builder
		p := Streams{Stderr: &screen}.newProgressBar("Writing", test.start)
		if test.terminal {
			p.out = &screen
		}
		p.step(3)
		p.step(3)
		if shown := p.bar != nil && p.bar.Current() == 2; shown != test.shown {
			t.Errorf("%+v: shown is %v", test, shown)
		}
		p.erase() // It must return although the stage is unfinished.
		if p.step(3); p.bar != nil {
			t.Errorf("%+v: the bar came back", test)
		}
	}
}

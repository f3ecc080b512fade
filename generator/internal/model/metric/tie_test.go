package metric

import (
	"testing"

	"benchsite/generator/internal/model/run"
)

func TestTied(t *testing.T) {
	for _, tt := range []struct {
		a, b Sample
		want bool
	}{
		{Sample{Value: 105}, Sample{Value: 100}, true},
		{Sample{Value: 105.1}, Sample{Value: 100}, false},
		{Sample{100, run.Of(12)}, Sample{Value: 90}, true},
		{Sample{100, run.Of(11)}, Sample{90, run.Of(11)}, false},
	} {
		if Tied(tt.a, tt.b, 5) != tt.want || Tied(tt.b, tt.a, 5) != tt.want {
			t.Errorf("%v and %v: want %v both ways", tt.a.Value, tt.b.Value, tt.want)
		}
	}
}

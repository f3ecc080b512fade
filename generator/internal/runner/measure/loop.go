package measure

import (
	"bytes"

	"benchsite/generator/internal/runner/chat"
)

// A loop is a text of at least loopLength bytes that is loopCycles or more
// copies of one passage.
const (
	loopLength = 4096
	loopCycles = 4

	loopStride     = 512 // between the places where a loop is looked for
	anchorLength   = 64
	maxPeriods     = 16 // tried at one place
	maxPeriod      = 16 << 10
	transcriptSize = 1 << 20
)

// A transcript holds the text of one reply.
type transcript struct{ content, reasoning []byte }

func (t *transcript) add(piece chat.Piece) {
	if len(t.content)+len(t.reasoning) < transcriptSize {
		t.content = append(t.content, piece.Content...)
		t.reasoning = append(t.reasoning, piece.Reasoning...)
	}
}

func (t *transcript) loops() bool { return loops(t.content) || loops(t.reasoning) }

func loops(text []byte) bool {
	for end := len(text); end >= loopLength; end -= loopStride {
		if endsInLoop(text[:end]) {
			return true
		}
	}
	return false
}

// endsInLoop tries as periods the distances back to where the text's last few
// bytes came before.
func endsInLoop(text []byte) bool {
	end := len(text)
	anchor := text[end-anchorLength:]
	from, to := max(0, end-anchorLength-min(maxPeriod, end/loopCycles)), end-1
	for range maxPeriods {
		found := bytes.LastIndex(text[from:to], anchor)
		if found < 0 {
			return false
		}
		to = from + found + anchorLength - 1
		period := end - 1 - to
		tail := text[end-max(loopLength, loopCycles*period):]
		if bytes.Equal(tail[period:], tail[:len(tail)-period]) {
			return len(bytes.TrimSpace(tail)) > 0
		}
	}
	return false
}

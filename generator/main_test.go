package generator_test

import (
	"testing"

	"benchsite/internal/browser"
)

func TestMain(m *testing.M) { browser.Main(m) }

package site

import (
	"testing"

	"benchsite/internal/browser"
)

func TestMain(m *testing.M) { browser.Main(m) }

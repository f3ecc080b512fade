package formats

import (
	"benchsite/generator/internal/input/formats/own"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/formats/serving"
)

// The types and limits that callers of [Read] need.
type (
	File      = reader.File
	Record    = reader.Record
	Source    = reader.Timer
	OwnFormat = own.Rule
	OwnCell   = own.Cell
)

const (
	Client, Engine, Console, Server = reader.Client, reader.Engine, reader.Console, reader.Server
	MaxFileSize                     = pasted.MaxFileSize
)

var (
	CheckOwnCells      = own.CheckCells
	Placeholders       = own.Placeholders
	CountNumbers       = pasted.CountNumbers
	PrintedForm        = serving.PrintedForm
	DoubtQuickPrefills = reader.DoubtQuickPrefills
)

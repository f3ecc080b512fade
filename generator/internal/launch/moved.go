package launch

import (
	"benchsite/generator/internal/mask"
	"benchsite/generator/internal/text"
)

// Hidden is [mask.Hidden].
const Hidden = mask.Hidden

// Masker is [mask.Masker].
type Masker = mask.Masker

// Mask is [mask.Text].
func Mask(s string) string { return mask.Text(s) }

// ModelName is [text.ModelName].
func ModelName(model string) (repo, name string) { return text.ModelName(model) }

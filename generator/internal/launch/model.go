package launch

import (
	"regexp"
	"strings"
)

var ggufType = regexp.MustCompile(`(?i)[-._:]((?:UD-)?(?:I?Q|TQ)\d(?:_[A-Z0-9]{1,3})*|BF16|F16|F32|MXFP4)(?:-\d{5}-of-\d{5})?(?:\.gguf)?$`)

// fileQuantization returns the type that a GGUF file or tag is named after.
func fileQuantization(model string) string {
	if !strings.Contains(strings.ToLower(model), "gguf") {
		return ""
	}
	if match := ggufType.FindStringSubmatch(model); match != nil {
		return strings.ToUpper(match[1])
	}
	return ""
}

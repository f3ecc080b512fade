package launch

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	hubCache    = regexp.MustCompile(`models--([^/]+?)--([^/]+)`)
	hubRepo     = regexp.MustCompile(`^\w[\w-]*/\w[\w.-]*$`)
	weightsFile = regexp.MustCompile(`(?i)(-\d{5}-of-\d{5})?\.(gguf|safetensors|bin)$`)
	ggufType    = regexp.MustCompile(`(?i)[-._:]((?:UD-)?(?:I?Q|TQ)\d(?:_[A-Z0-9]{1,3})*|BF16|F16|F32|MXFP4)(?:-\d{5}-of-\d{5})?(?:\.gguf)?$`)
	// plainFolders say nothing about the model in them, and are no owner of a repository.
	plainFolders = []string{".", "..", "~", "model", "models", "weights", "checkpoint", "checkpoints", "snapshots", "hf", "data", "mnt", "latest", "main"}
)

// ModelName returns the repository, if it is one, and the short name of a model
// given as a repository, a path, a hub address or an alias.
func ModelName(model string) (repo, name string) {
	model = strings.TrimRight(strings.ReplaceAll(model, `\`, "/"), "/")
	for _, prefix := range []string{"https://", "huggingface.co/", "hf.co/", "hf://"} {
		model = strings.TrimPrefix(model, prefix)
	}
	if !strings.ContainsAny(model, "/.$<") {
		return "", model
	}
	if slices.Contains([]string{".gguf", ".safetensors", ".bin"}, strings.ToLower(path.Ext(model))) {
		return "", lastName(weightsFile.ReplaceAllString(model, ""))
	}
	if match := hubCache.FindStringSubmatch(model); match != nil {
		return match[1] + "/" + match[2], match[2]
	}
	id, _, _ := strings.Cut(model, ":")
	if owner, name, _ := strings.Cut(id, "/"); hubRepo.MatchString(id) && !slices.Contains(plainFolders, owner) {
		return id, name
	}
	return "", lastName(model)
}

// lastName returns the last part of a path that says something.
func lastName(file string) string {
	for _, part := range slices.Backward(strings.Split(file, "/")) {
		if strings.ContainsAny(part, "$<") {
			break
		}
		if part != "" && !slices.Contains(plainFolders, strings.ToLower(part)) {
			return part
		}
	}
	return ""
}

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

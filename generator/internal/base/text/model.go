package text

import (
	"regexp"
	"slices"
	"strings"
)

var (
	hubCache = regexp.MustCompile(`models--([^/\\]+?)--([^/\\]+)`)
	// flatRepo is a repository as one folder. The size or version in its name tells it from "llama--fp8".
	flatRepo     = regexp.MustCompile(`(?:^|[/\\])(\d*[A-Za-z]*(?:-[A-Za-z]+)*)--([A-Za-z][\w.]*(?:-[\w.]+)*-[A-Za-z]?\d[\w.]*(?:-[\w.]+)*)[/\\]?$`)
	hubRepo      = regexp.MustCompile(`^\w[\w-]*/\w[\w.-]*$`)
	absolutePath = regexp.MustCompile(`^([/\\~.$]|[A-Za-z]:[/\\]|\w+://)`)
	shardSuffix  = regexp.MustCompile(`(?i)-\d{5}-of-\d{5}$`)
	// plainFolders say nothing about the model in them, and are no owner of a repository.
	plainFolders = []string{".", "..", "~", "model", "models", "weights", "checkpoint", "checkpoints", "snapshots", "hf", "data", "mnt", "latest", "main"}
)

// Model returns a model as a tool recorded it, less the folders, the extension
// and the shard number of a path. An alias or a repository, such as
// "Qwen/Qwen3-8B", stays as it is.
func Model(model string) string {
	parts := strings.FieldsFunc(model, isSeparator)
	if len(parts) == 0 {
		return ""
	}
	last := parts[len(parts)-1]
	if name, ok := weightsName(last, ".gguf"); ok {
		return name
	}
	if repo := cachedRepo(model); repo != "" {
		return repo
	}
	if len(parts) <= 2 && !strings.Contains(model, `\`) && !absolutePath.MatchString(model) {
		return model
	}
	if n := len(parts); n >= 2 && slices.Contains([]string{"home", "Users", "http:", "https:"}, parts[n-2]) {
		return "" // The last part names a person or a host.
	}
	return last
}

// ModelName returns the repository, if it is one, and the short name of a model
// given as a repository, a path, a hub address or an alias.
func ModelName(model string) (repo, name string) {
	model = strings.TrimRight(strings.ReplaceAll(model, `\`, "/"), "/")
	for _, prefix := range []string{"https://", "huggingface.co/", "hf.co/", "hf://"} {
		model = strings.TrimPrefix(model, prefix)
	}
	if file, ok := weightsName(model, ".gguf", ".safetensors", ".bin"); ok {
		return "", lastName(file)
	}
	if repo := cachedRepo(model); repo != "" {
		_, name, _ := strings.Cut(repo, "/")
		return repo, name
	}
	if !strings.ContainsAny(model, "/.$<{") {
		return "", model
	}
	id, _, _ := strings.Cut(model, ":")
	if owner, name, _ := strings.Cut(id, "/"); hubRepo.MatchString(id) && !slices.Contains(plainFolders, owner) {
		return id, name
	}
	return "", lastName(model)
}

func isSeparator(r rune) bool { return r == '/' || r == '\\' }

// weightsName cuts the extension and the shard number off a file's name, and
// reports whether it had either.
func weightsName(file string, extensions ...string) (string, bool) {
	name := file
	if dot := strings.LastIndexByte(file, '.'); dot >= 0 && slices.Contains(extensions, strings.ToLower(file[dot:])) {
		name = file[:dot]
	}
	if start := len(name) - len("-00001-of-00002"); start >= 0 && name[start] == '-' && shardSuffix.MatchString(name[start:]) {
		name = name[:start]
	}
	return name, name != file
}

// cachedRepo returns the repository that a path spells as Hugging Face's cache does, or "".
func cachedRepo(path string) string {
	if !strings.Contains(path, "--") {
		return ""
	}
	for _, pattern := range [...]*regexp.Regexp{hubCache, flatRepo} {
		if match := pattern.FindStringSubmatch(path); match != nil && match[1] != "" && !slices.Contains(plainFolders, match[1]) {
			return match[1] + "/" + match[2]
		}
	}
	return ""
}

// lastName returns the last part of a path that says something. A variable or
// a placeholder hides what comes before it.
func lastName(file string) string {
	for _, part := range slices.Backward(strings.Split(file, "/")) {
		if strings.ContainsAny(part, "$<{") {
			break
		}
		if part != "" && !slices.Contains(plainFolders, strings.ToLower(part)) {
			return part
		}
	}
	return ""
}

package launch

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"benchsite/generator/internal/input/mask"
)

var opensYAML = regexp.MustCompile(`^(\s*(#.*|---)\n)*\s*(- )?[\w.-]+:\s`)

// privateInYAML returns what the names in any YAML text give away. Most of a
// manifest says nothing of how a server starts, yet all of it is published.
func privateInYAML(text string) []mask.Finding {
	if !opensYAML.MatchString(text) {
		return nil
	}
	return privateInNode("", &yaml.Node{Content: yamlDocuments(text)})
}

func privateInNode(name string, node *yaml.Node) []mask.Finding {
	if node.Alias != nil && node.Alias.Kind == yaml.ScalarNode {
		node = node.Alias
	}
	var found []mask.Finding
	switch {
	case node.Kind == yaml.ScalarNode && name != "key": // Kubernetes has keys of maps everywhere.
		return mask.InValue(name, interpolate(node.Value))
	case strings.HasSuffix(name, "hosts"):
		for _, host := range items(node) {
			found = append(found, mask.InValue(name, strings.Replace(host, "=", ":", 1))...)
		}
	}
	for i, child := range node.Content {
		if node.Kind != yaml.MappingNode {
			found = append(found, privateInNode("", child)...)
		} else if i%2 == 1 {
			found = append(found, privateInNode(memberName(name, node, node.Content[i-1].Value), child)...)
		}
	}
	return found
}

// secretData names the values of a Kubernetes Secret.
const secretData = "a Secret"

// memberName returns the name that says what a member of a mapping holds.
func memberName(parent string, mapping *yaml.Node, key string) string {
	switch {
	case key == "value":
		return member(mapping, "name")
	case parent == secretData, slices.Contains([]string{"data", "stringData"}, key) && member(mapping, "kind") == "Secret":
		return secretData
	case parent == "nfs" && key == "server":
		return "host"
	}
	return key
}

func member(mapping *yaml.Node, key string) string {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == key {
			return pair[1].Value
		}
	}
	return ""
}

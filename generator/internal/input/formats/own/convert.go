package own

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/tomlfile"
)

// asJSON turns a TOML or YAML file into JSON, and leaves any other as it is.
// Numbers keep their spelling, so that the version 0.30 does not become 0.3.
func asJSON(name string, data []byte) ([]byte, *diag.Problem) {
	var tree any
	switch strings.ToLower(filepath.Ext(name)) {
	case ".toml":
		var table map[string]any
		var spelled tomlfile.Pairs
		if _, problems := tomlfile.Decode(name, data, &table); len(problems) > 0 {
			return nil, problems[0]
		}
		tomlfile.Decode(name, data, &spelled)
		tree = respell(table, "", spelled)
	case ".yaml", ".yml":
		var value yamlValue
		err := yaml.Unmarshal(data, new(any)) // Only a plain decoding refuses aliases that never end.
		if err == nil {
			err = yaml.Unmarshal(data, &value)
		}
		if err != nil {
			return nil, &diag.Problem{What: err.Error(), Cure: "correct it"}
		}
		tree = value
	default:
		return data, nil
	}
	converted, err := json.Marshal(tree)
	if err != nil {
		return nil, &diag.Problem{What: fmt.Sprint("it cannot be read: ", err), Cure: "put that value in quotes"}
	}
	return converted, nil
}

func respell(table map[string]any, prefix string, spelled tomlfile.Pairs) map[string]any {
	for name, value := range table {
		switch value := value.(type) {
		case map[string]any:
			respell(value, prefix+name+".", spelled)
		case []any, []map[string]any:
		default:
			table[name] = spelled[slices.IndexFunc(spelled, func(p tomlfile.Pair) bool { return p.Name == prefix+name })].Value
		}
	}
	return table
}

// A yamlValue is a value of YAML whose scalars are texts.
type yamlValue struct{ value any }

func (v *yamlValue) UnmarshalYAML(node *yaml.Node) error {
	switch node.Kind {
	case yaml.MappingNode:
		v.value = new(map[string]*yamlValue)
	case yaml.SequenceNode:
		v.value = new([]*yamlValue)
	default:
		v.value = node.Value
		return nil
	}
	return node.Decode(v.value)
}

func (v yamlValue) MarshalJSON() ([]byte, error) { return json.Marshal(v.value) }

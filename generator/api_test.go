package generator_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestAPI makes exporting a decision: once released, no line of the list can change.
func TestAPI(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob("*.go") // The pattern is well formed.
	var got []string
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.FileExports(file)
		ast.Inspect(file, func(node ast.Node) bool {
			got = append(got, declared(node)...)
			_, isFunc := node.(*ast.FuncDecl)
			return !isFunc
		})
	}
	list, err := os.ReadFile("testdata/api.txt")
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Split(strings.TrimSpace(string(list)), "\n")
	for _, line := range got {
		if !slices.Contains(want, line) {
			t.Errorf("exported, and not in testdata/api.txt: %s", line)
		}
	}
	for _, line := range want {
		if !slices.Contains(got, line) {
			t.Errorf("gone from the API: %s", line)
		}
	}
}

// declared returns a line for each exported thing that a node declares.
func declared(node ast.Node) (lines []string) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv == nil || token.IsExported(strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*")) {
			lines = append(lines, node.Name.Name+" "+types.ExprString(node.Type))
		}
	case *ast.ValueSpec:
		for _, name := range node.Names {
			lines = append(lines, name.Name)
		}
	case *ast.TypeSpec:
		fields, ok := node.Type.(*ast.StructType)
		if !ok {
			return []string{node.Name.Name + " " + types.ExprString(node.Type)}
		}
		for _, field := range fields.Fields.List {
			if len(field.Names) == 0 {
				lines = append(lines, node.Name.Name+"."+types.ExprString(field.Type))
			}
			for _, name := range field.Names {
				lines = append(lines, node.Name.Name+"."+name.Name+" "+types.ExprString(field.Type))
			}
		}
	}
	return lines
}

// Prints the functions and calls of the files that stdin names, by Go's own parser.
package main

import (
	"bufio"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"strings"
)

type object = map[string]any

func fields(list *ast.FieldList) []object {
	all := []object{}
	if list == nil {
		return all
	}
	for _, field := range list.List {
		_, isRest := field.Type.(*ast.Ellipsis)
		names := field.Names
		if len(names) == 0 {
			names = []*ast.Ident{{}}
		}
		for _, name := range names {
			all = append(all, object{"name": name.Name, "type": types.ExprString(field.Type), "isOptional": isRest})
		}
	}
	return all
}

func function(name, owner string, signature *ast.FuncType) object {
	results := []string{}
	for _, result := range fields(signature.Results) {
		results = append(results, result["type"].(string))
	}
	return object{"name": name, "owner": owner, "calledAs": name, "parameters": fields(signature.Params),
		"result": "(" + strings.Join(results, ",") + ")", "marks": ""}
}

func read(path string) object {
	positions := token.NewFileSet()
	source, _ := os.ReadFile(path)
	file, err := parser.ParseFile(positions, path, source, 0)
	if err != nil {
		return nil
	}
	functions, calls := []object{}, []object{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			owner := ""
			for _, receiver := range fields(node.Recv) {
				owner = strings.TrimPrefix(receiver["type"].(string), "*")
			}
			functions = append(functions, function(node.Name.Name, owner, node.Type))
		case *ast.TypeSpec:
			if declared, ok := node.Type.(*ast.InterfaceType); ok {
				for _, method := range declared.Methods.List {
					if signature, ok := method.Type.(*ast.FuncType); ok {
						functions = append(functions, function(method.Names[0].Name, node.Name.Name, signature))
					}
				}
			}
		case *ast.CallExpr:
			name, _ := node.Fun.(*ast.Ident)
			if member, ok := node.Fun.(*ast.SelectorExpr); ok {
				name = member.Sel
			}
			if name != nil {
				start, end := positions.Position(name.Pos()), positions.Position(node.End())
				text := strings.Join(strings.Fields(string(source[positions.Position(node.Pos()).Offset:end.Offset])), "")
				calls = append(calls, object{"name": name.Name, "lines": []int{start.Line, end.Line}, "text": text})
			}
		}
		return true
	})
	return object{"functions": functions, "calls": calls}
}

func main() {
	all := []object{}
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		all = append(all, read(paths.Text()))
	}
	json.NewEncoder(os.Stdout).Encode(all)
}

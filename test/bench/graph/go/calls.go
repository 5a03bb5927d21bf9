// Prints the call sites of the module in the given folder, tests included, as a Judgement in JSON.
package main

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

type place struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

type site struct {
	place
	Name    string  `json:"name"`
	Verdict string  `json:"verdict"`
	Targets []place `json:"targets"`
	target  token.Pos
}

var (
	root    = os.Args[1]
	prefix  = importPrefix()
	context = build.Default
	fileSet = token.NewFileSet()
	parsed  = map[string]*ast.File{}
	renamed = map[token.Pos]token.Pos{} // From the name of an alias, as in `send := s.send`, to its original.
	files   []string
	sites   []site
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func importPrefix() string {
	module := regexp.MustCompile(`(?m)^module (\S+)`).FindSubmatch(must(os.ReadFile(filepath.Join(root, "go.mod"))))[1]
	return strings.TrimPrefix(string(module)+"/", "std/")
}

func main() {
	context.GOOS, context.GOARCH = "linux", "amd64"
	filepath.WalkDir(root, func(dir string, entry fs.DirEntry, _ error) error {
		if entry.Name() == "testdata" || entry.Name() == ".git" {
			return filepath.SkipDir
		}
		if pkg, err := context.ImportDir(dir, 0); err == nil {
			// External tests see the package with its internal tests, so each package gets its own imports.
			path, imports := filepath.Join(prefix, must(filepath.Rel(root, dir))), importer{}
			imports[path] = judge(path, parse(dir, append(pkg.GoFiles, pkg.TestGoFiles...)), imports)
			judge(path+"_test", parse(dir, pkg.XTestGoFiles), imports)
		}
		return nil
	})
	for index, site := range sites {
		for pos := site.target; isInRepository(pos); pos = renamed[pos] {
			sites[index].Targets = append(sites[index].Targets, placeOf(pos))
		}
	}
	os.Stdout.Write(must(json.Marshal(map[string]any{"files": files, "sites": sites})))
}

func parse(dir string, names []string) (trees []*ast.File) {
	for _, name := range names {
		path := filepath.Join(dir, name)
		if parsed[path] == nil {
			parsed[path] = must(parser.ParseFile(fileSet, path, nil, 0))
		}
		trees = append(trees, parsed[path])
	}
	return trees
}

// An importer reads packages from source: the corpus first, then the standard library.
type importer map[string]*types.Package

func (imports importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if imports[path] != nil {
		return imports[path], nil
	}
	library := filepath.Join(context.GOROOT, "src")
	dirs := []string{filepath.Join(library, path), filepath.Join(library, "vendor", path)}
	if strings.HasPrefix(path+"/", prefix) {
		dirs = append([]string{filepath.Join(root, strings.TrimPrefix(path+"/", prefix))}, dirs...)
	}
	for _, dir := range dirs {
		if pkg, err := context.ImportDir(dir, 0); err == nil {
			// Without bodies, imports look unused.
			config := types.Config{Importer: imports, IgnoreFuncBodies: true, Error: func(error) {}}
			imports[path], _ = config.Check(path, fileSet, parse(dir, pkg.GoFiles), nil)
			return imports[path], nil
		}
	}
	return nil, fs.ErrNotExist
}

// judge records a package's call sites. A type error ends the run, since verdicts on such code would be guesses.
func judge(path string, trees []*ast.File, imports importer) *types.Package {
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}, Instances: map[*ast.Ident]types.Instance{}}
	pkg := must((&types.Config{Importer: imports}).Check(path, fileSet, trees, info))
	for _, tree := range trees {
		files = append(files, placeOf(tree.Pos()).Path)
		ast.Inspect(tree, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.CallExpr:
				record(node.Fun, info)
			case *ast.ValueSpec:
				for index, value := range node.Values {
					noteAlias(node.Names[index], value, info)
				}
			case *ast.AssignStmt:
				for index, value := range node.Rhs {
					noteAlias(node.Lhs[index], value, info)
				}
			case *ast.CompositeLit:
				if nameOf(node.Type, info) != nil {
					record(node.Type, info)
				}
			}
			return true
		})
	}
	return pkg
}

// An assignment to an existing variable is harmless here: no object is defined at its position.
func noteAlias(alias, value ast.Expr, info *types.Info) {
	if original := info.Uses[nameOf(value, info)]; original != nil {
		renamed[alias.Pos()] = original.Pos()
	}
}

func record(callee ast.Expr, info *types.Info) {
	name := nameOf(callee, info)
	if name == nil {
		sites = append(sites, site{placeOf(callee.Pos()), "", "unnamed", []place{}, token.NoPos})
		return
	}
	object := info.Uses[name]
	sites = append(sites, site{placeOf(name.Pos()), name.Name, verdictOn(object), []place{}, object.Pos()})
}

func nameOf(callee ast.Expr, info *types.Info) *ast.Ident {
	switch callee := callee.(type) {
	case *ast.Ident:
		return callee
	case *ast.SelectorExpr:
		return callee.Sel
	case *ast.ParenExpr:
		return nameOf(callee.X, info)
	case *ast.IndexListExpr:
		return nameOf(callee.X, info)
	case *ast.IndexExpr:
		if name := nameOf(callee.X, info); info.Instances[name].Type != nil {
			return name
		}
	}
	return nil
}

func verdictOn(object types.Object) string {
	if _, isType := object.(*types.TypeName); isType {
		return "no call"
	}
	if !isInRepository(object.Pos()) {
		return "external"
	}
	if isInFunction(object.Pos()) {
		return "local"
	}
	if variable, ok := object.(*types.Var); ok {
		if variable.IsField() {
			return "field"
		}
		return "variable"
	}
	receiver := object.Type().(*types.Signature).Recv()
	if receiver == nil {
		return "function"
	}
	if types.IsInterface(receiver.Type()) {
		return "interface member"
	}
	return "method"
}

func isInRepository(pos token.Pos) bool {
	return strings.HasPrefix(fileSet.Position(pos).Filename, root+"/")
}

func isInFunction(pos token.Pos) (inside bool) {
	ast.Inspect(parsed[fileSet.File(pos).Name()], func(node ast.Node) bool {
		if node == nil || pos < node.Pos() || pos >= node.End() {
			return false
		}
		switch node := node.(type) {
		case *ast.FuncDecl:
			inside = inside || pos != node.Name.Pos()
		case *ast.FuncLit:
			inside = true
		}
		return true
	})
	return inside
}

func placeOf(pos token.Pos) place {
	position := fileSet.PositionFor(pos, false)
	return place{strings.TrimPrefix(position.Filename, root+"/"), position.Line}
}

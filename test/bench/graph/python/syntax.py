"""Prints, for each file named in the arguments, its calls and the names that it binds.

A position is [line, column]: the line counts from 1, the column from 0 in UTF-16 units.
"""
import ast
import json
import re
import sys
import tokenize

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LOCAL_SCOPES = (*FUNCTIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def read(path):
    with tokenize.open(path) as file:
        source = file.read()
    lines = [line.encode() for line in source.split("\n")]
    calls, bindings = [], []

    def position(line, offset):
        return [line, len(lines[line - 1][:offset].decode().encode("utf-16-le")) // 2]

    def name_of(node):
        """The last name of an expression or the name of a definition, and where it stands."""
        if isinstance(node, ast.Name):
            return node.id, position(node.lineno, node.col_offset)
        if isinstance(node, ast.Attribute):
            return node.attr, position(node.end_lineno, node.end_col_offset - len(node.attr.encode()))
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            keyword = re.compile(rb"(def|class)\s+").search(lines[node.lineno - 1], node.col_offset)
            return node.name, position(node.lineno, keyword.end())
        return "", None

    def call(callee, scopes):
        name, at = name_of(callee)
        calls.append({"name": name, "at": at or position(callee.lineno, callee.col_offset)})
        classes = [scope for scope in scopes if isinstance(scope, ast.ClassDef)]
        if classes and ast.unparse(callee) == "self.__class__":
            calls[-1]["ownClassLine"] = classes[-1].lineno

    def visit(node, parent, scopes):
        is_local = any(isinstance(scope, LOCAL_SCOPES) for scope in scopes)
        owner = scopes[-1] if scopes and isinstance(scopes[-1], ast.ClassDef) else None

        def bind(verdict, renames=None):
            bindings.append({"at": name_of(node)[1], "verdict": "local" if is_local else verdict, "renames": renames})

        if isinstance(node, ast.Call):
            call(node.func, scopes)
        elif isinstance(node, ast.ClassDef):
            bind("class")
        elif isinstance(node, FUNCTIONS):
            bind("method" if owner else "function")
            for first in node.args.args[:1]:
                if owner and first.arg == "cls":
                    at = position(first.lineno, first.col_offset)
                    bindings.append({"at": at, "verdict": "local", "renames": name_of(owner)[1]})
        elif isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Store):
            value = parent.value if isinstance(parent, (ast.Assign, ast.AnnAssign)) else None
            bind("field" if owner or isinstance(node, ast.Attribute) else "variable", name_of(value)[1])
        elif isinstance(node, ast.alias):
            name = node.asname or node.name
            at = position(node.end_lineno, node.end_col_offset - len(name.encode()))
            bindings.append({"at": at, "verdict": "external", "renames": None})

        for decorator in getattr(node, "decorator_list", []):
            if not isinstance(decorator, ast.Call):
                call(decorator, scopes)
        inner = [*scopes, node] if isinstance(node, (*LOCAL_SCOPES, ast.ClassDef)) else scopes
        for child in ast.iter_child_nodes(node):
            visit(child, node, inner)

    visit(ast.parse(source), None, [])
    return {"path": path, "calls": calls, "bindings": bindings}


json.dump([read(path) for path in sys.argv[1:]], sys.stdout)

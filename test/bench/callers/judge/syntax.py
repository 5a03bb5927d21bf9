"""Prints the functions and calls of the files that stdin names, by Python's own parser."""
import ast
import json
import sys


def text(node):
    return ast.unparse(node) if node else ""


def parameters(args):
    positional = args.posonlyargs + args.args
    required = len(positional) - len(args.defaults)
    listed = [(each, at >= required, False) for at, each in enumerate(positional)]
    listed += [(each, default is not None, True) for each, default in zip(args.kwonlyargs, args.kw_defaults)]
    listed += [(each, True, True) for each in (args.vararg, args.kwarg) if each]
    return [
        {"name": each.arg, "type": text(each.annotation), "isOptional": optional, "isUnordered": unordered}
        for each, optional, unordered in listed
        if each.arg not in ("self", "cls")
    ]


def spelling(call, lines):
    """Without its layout. It is cut from the source, since unparsing each call takes minutes."""
    own = lines[call.lineno - 1 : call.end_lineno]
    own[-1] = own[-1][: call.end_col_offset]
    return b"".join(b"".join(own)[call.col_offset :].split()).replace(b",)", b")").decode(errors="replace")


def visit(node, owner, facts, lines):
    if isinstance(node, ast.Call):
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        facts["calls"].append({"name": name, "lines": [node.lineno, node.end_lineno], "text": spelling(node, lines)})
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        marks = [text(each) for each in node.decorator_list if "property" in text(each)] + [type(node).__name__]
        facts["functions"].append(
            {
                "name": node.name,
                "owner": owner,
                "calledAs": owner.split(".")[-1] if node.name == "__init__" else node.name,
                "parameters": parameters(node.args),
                "result": text(node.returns),
                "marks": " ".join(marks),
            }
        )
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        owner = f"{owner}.{node.name}".lstrip(".")
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (ast.Name, ast.Constant, ast.Load)):
            visit(child, owner, facts, lines)
    return facts


def read(path):
    try:
        with open(path, "rb") as file:
            source = file.read()
        return visit(ast.parse(source), "", {"functions": [], "calls": []}, source.splitlines())
    except SyntaxError:
        return None


print(json.dumps([read(path) for path in sys.stdin.read().split("\n")]))

"""Prints the declarations in the Python files named on standard input, as Ctags would."""

import ast
import json
import sys


def visit(path: str, node: ast.AST, scope: str) -> None:
    for child in ast.iter_child_nodes(node):
        match child:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                inner = name
            case ast.Assign(targets=[ast.Name(id=name), *_]) | ast.AnnAssign(target=ast.Name(id=name)):
                inner = scope
            case _:
                visit(path, child, scope)
                continue
        print(json.dumps({"path": path, "line": child.lineno, "name": name, "scope": scope}))
        visit(path, child, inner)


for path in sys.stdin.read().splitlines():
    with open(path, "rb") as file:
        try:
            visit(path, ast.parse(file.read()), "")
        except SyntaxError:
            continue

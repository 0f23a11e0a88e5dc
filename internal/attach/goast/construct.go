package goast

import (
	"go/ast"
	"go/token"
	"strconv"

	"github.com/refcheck/ref-check/internal/attach"
)

// isGroup reports whether a node only wraps the specs that declare names.
func isGroup(syntax ast.Node) bool {
	switch syntax.(type) {
	case *ast.GenDecl, *ast.DeclStmt:
		return true
	}
	return false
}

// enclosing returns the nearest construct that is n or lies around it.
func (t *tree) enclosing(n *node) *attach.Construct {
	for ; n != nil; n = n.parent {
		if !isGroup(n.syntax) && t.construct(n) != nil {
			return n.construct
		}
	}
	return nil
}

// construct returns what n declares, or nil.
func (t *tree) construct(n *node) *attach.Construct {
	if n.described {
		return n.construct
	}
	n.described = true
	if isGroup(n.syntax) {
		if members := t.children(n); len(members) > 0 && t.construct(members[0]) != nil {
			n.construct = attach.NewConstruct(t.file, members[0].construct.Kind, members[0].construct.Name, n.span)
		}
	} else if kind, name := describe(n); name != "" {
		span := n.span
		if group, ok := n.parent.syntax.(*ast.GenDecl); ok && !group.Lparen.IsValid() {
			span = n.parent.span
		}
		n.construct = attach.NewConstruct(t.file, kind, attach.Qualify(t.enclosing(n.parent), name), span)
	}
	return n.construct
}

func describe(n *node) (attach.ConstructKind, string) {
	switch syntax := n.syntax.(type) {
	case *ast.FuncDecl:
		if syntax.Recv != nil && len(syntax.Recv.List) > 0 {
			return attach.Method, typeName(syntax.Recv.List[0].Type) + "." + syntax.Name.Name
		}
		return attach.Function, syntax.Name.Name
	case *ast.ImportSpec:
		return attach.Import, literalText(syntax.Path)
	case *ast.TypeSpec:
		return attach.Type, syntax.Name.Name
	case *ast.ValueSpec:
		if group, ok := n.parent.syntax.(*ast.GenDecl); ok && group.Tok == token.CONST {
			return attach.Constant, firstName(syntax.Names)
		}
		return attach.Variable, firstName(syntax.Names)
	case *ast.AssignStmt:
		if _, inBlock := n.parent.syntax.(*ast.BlockStmt); syntax.Tok == token.DEFINE && (inBlock || isCase(n.parent.syntax)) {
			return attach.Variable, firstName(syntax.Lhs)
		}
	case *ast.Field:
		return describeField(syntax, n.parent.parent.syntax)
	case *ast.KeyValueExpr:
		if key, ok := syntax.Key.(*ast.Ident); ok {
			return attach.Property, key.Name
		}
		return attach.Property, literalText(syntax.Key)
	case *ast.ExprStmt:
		return attach.Test, subtestName(syntax.X)
	}
	return "", ""
}

// describeField names the members of structs and interfaces. A parameter is not a construct.
func describeField(field *ast.Field, owner ast.Node) (attach.ConstructKind, string) {
	kind := attach.Field
	switch owner.(type) {
	case *ast.StructType:
	case *ast.InterfaceType:
		if len(field.Names) > 0 {
			kind = attach.Method
		}
	default:
		return "", ""
	}
	if len(field.Names) == 0 {
		return kind, typeName(field.Type)
	}
	return kind, firstName(field.Names)
}

// firstName prefers a name that is not the blank identifier.
func firstName[E ast.Expr](names []E) (first string) {
	for _, name := range names {
		first = typeName(name)
		if first != "_" {
			break
		}
	}
	return first
}

// typeName drops pointers, packages and type parameters.
func typeName(expr ast.Expr) string {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.StarExpr:
		return typeName(expr.X)
	case *ast.IndexExpr:
		return typeName(expr.X)
	case *ast.IndexListExpr:
		return typeName(expr.X)
	}
	return ""
}

func literalText(expr ast.Expr) string {
	if literal, ok := expr.(*ast.BasicLit); ok && literal.Kind == token.STRING {
		text, _ := strconv.Unquote(literal.Value) // a malformed literal has no name
		return text
	}
	return ""
}

// subtestName returns the name in t.Run("name", func…).
func subtestName(expr ast.Expr) string {
	if call, ok := expr.(*ast.CallExpr); ok && len(call.Args) == 2 && typeName(call.Fun) == "Run" {
		if _, ok := call.Args[1].(*ast.FuncLit); ok {
			return literalText(call.Args[0])
		}
	}
	return ""
}

func (t *tree) Outline() ([]attach.Construct, bool) {
	var outline []attach.Construct
	var visit func(n *node)
	visit = func(n *node) {
		if construct := t.construct(n); construct != nil && !isGroup(n.syntax) && construct.Kind != attach.Import {
			outline = append(outline, *construct)
		}
		switch n.syntax.(type) {
		case *ast.File, *ast.GenDecl, *ast.TypeSpec, *ast.StructType, *ast.InterfaceType, *ast.FieldList, *ast.Field:
			for _, child := range t.children(n) {
				visit(child)
			}
		}
	}
	visit(t.root)
	return outline, !t.hasError
}

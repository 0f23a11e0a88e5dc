package attach

import "slices"

// Outline lists the named constructs of the binder's file.
func (b *Binder) Outline() []Construct {
	if !b.hasTree() {
		return nil
	}
	constructs, _ := b.tree.Outline()
	return constructs
}

// IsLocalValue reports whether a comment is on a variable or constant inside a function. Unlike an outline, it needs no parse of the whole file.
func (b *Binder) IsLocalValue(binding Binding) bool {
	if binding.Attachment != ToConstruct || binding.Construct.Kind != Variable && binding.Construct.Kind != Constant || !b.hasTree() {
		return false
	}
	outer := b.tree.Around(binding.Block).Enclosing
	// Only a function in its value can declare one inside a variable.
	return outer != nil && slices.Contains([]ConstructKind{Function, Method, Test, Variable, Constant, Property}, outer.Kind)
}

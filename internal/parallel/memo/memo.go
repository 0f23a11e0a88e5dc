// Package memo computes values once, on demand.
package memo

import "sync"

// Map holds one value for each key. The zero value is empty, and it is safe for concurrent use.
type Map[K comparable, V any] struct{ entries sync.Map }

// Get returns the value for key, calling compute if no one has yet. Other callers wait for it.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	stored, ok := m.entries.Load(key)
	if !ok {
		stored, _ = m.entries.LoadOrStore(key, &entry[V]{})
	}
	held := stored.(*entry[V])
	held.once.Do(func() { held.value = compute() })
	return held.value
}

type entry[V any] struct {
	once  sync.Once
	value V
}

// Fallible is a Map whose values may fail to be computed. A failure is kept as a value is.
type Fallible[K comparable, V any] struct{ outcomes Map[K, result[V]] }

type result[V any] struct {
	value V
	err   error
}

// Get is Map.Get for a computation that can fail.
func (f *Fallible[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	held := f.outcomes.Get(key, func() result[V] {
		value, err := compute()
		return result[V]{value, err}
	})
	return held.value, held.err
}

package baseline

// pairUp offers join each of now with the first of old that has its key and is not yet taken. Key reports false for one that is to be left out.
func pairUp[T any, K comparable](old, now []T, key func(T) (K, bool), join func(was, is T) bool) {
	waiting := map[K][]T{}
	for _, was := range old {
		if id, usable := key(was); usable {
			waiting[id] = append(waiting[id], was)
		}
	}
	for _, is := range now {
		id, usable := key(is)
		if equals := waiting[id]; usable && len(equals) > 0 && join(equals[0], is) {
			waiting[id] = equals[1:]
		}
	}
}

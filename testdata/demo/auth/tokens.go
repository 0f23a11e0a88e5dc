// Package auth issues session tokens.
package auth

import (
	"crypto/rand"
	"time"
)

// @ref LLP 0042#expiry [implements]: a token expires after fifteen minutes

const lifetime = 15 * time.Minute

// Store holds the tokens in force.
//
// @ref LLP 0021: sessions are kept in a signed cookie
type Store struct {
	expiry map[string]time.Time
}

// Rotate replaces a token.
//
// @ref LLP 0042#rotation [implements]: issue the new token and revoke the old one in one step
func (s *Store) Rotate(old string) string {
	token := rand.Text()
	s.expiry[token] = time.Now().Add(lifetime)
	delete(s.expiry, old)
	return token
}

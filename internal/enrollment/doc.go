// Package enrollment holds the words that every other package shares: courses, users, terms,
// changes, stamps and refusals. It depends on the standard library alone.
package enrollment

// Package upgrade_test stores with a released binary, and opens with today's. It knows only what an operator can
// see, so that it holds however the code is arranged and whatever the ledger's format.
package upgrade_test

// releases are those in CONTRIBUTING.md.
var releases = []struct {
	commit string
}{
	{"0570cee"},
}

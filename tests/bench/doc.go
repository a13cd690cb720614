// Package bench measures Registrar beside its baselines. `make bench` runs it, and docs/performance.md
// has the method and the figures.
package bench

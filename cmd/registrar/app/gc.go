package app

import "sync"

// TuneGC makes the collector wait for some 64 MB of garbage. A server's live heap is a few megabytes, and
// a rush allocates that much dozens of times a second. A higher GOGC would do the same, but would also
// multiply the heap of a large import. The ballast is never written, so it takes no memory itself.
var TuneGC = sync.OnceValue(func() []byte { return make([]byte, 64<<20) })

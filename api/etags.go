package api

import (
	"context"
	"strconv"
	"strings"

	"registrar/internal/catalog"
)

// tagged is a reply with one row of the catalog.
type tagged[T any] struct {
	ETag string `header:"ETag" doc:"Changes with each edit, and not with seat counts. Send it back as If-Match."`
	Body T
}

func replyTagged[T any](body T, revision int64, err error) (*tagged[T], error) {
	return &tagged[T]{etagOf(revision), body}, err
}

// Warned is part of what a write answers with.
type Warned struct {
	Warnings []string `json:"warnings,omitempty" doc:"Only in the answer to a write that was taken, but looks like a mistake."`
}

func etagOf(revision int64) string { return `"` + strconv.FormatInt(revision, 10) + `"` }

// Precondition makes an edit of the catalog conditional.
type Precondition struct {
	IfMatch string `header:"If-Match" maxLength:"1000" doc:"The ETag that was read. The write is refused if there has been an edit since."`
}

func (p Precondition) options(ctx context.Context, mode catalog.Mode) catalog.Options {
	o := catalog.Options{Actor: actor(ctx), Mode: mode}
	if p.IfMatch != "" {
		o.IfRevision = p.matches
	}
	return o
}

func (p Precondition) matches(revision int64) bool {
	for tag := range strings.SplitSeq(p.IfMatch, ",") {
		// A proxy that compresses an answer marks its tag as weak, and it still names the same revision.
		tag = strings.TrimPrefix(strings.TrimSpace(tag), "W/")
		if tag == etagOf(revision) || (tag == "*" && revision != 0) {
			return true
		}
	}
	return false
}

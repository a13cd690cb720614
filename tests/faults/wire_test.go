package faults

import (
	"bytes"
	"regexp"
	"slices"

	"registrar/tests/stack"
)

// This file has all that the suite knows of the messages between a process and Redis.

var (
	// A commit carries the record of each change that it would make. Its reply has a rank for each that it made.
	draftPattern = regexp.MustCompile(`"userId":"([^"]+)","courseId":"[^"]+","status":"([A-Z]+)",[^{]*"cause":"([A-Z]+)"`)
	rankPattern  = regexp.MustCompile(`\n:\d{10,}\r`)

	// Of the reads for a decision, only those of admission and fill ask for counters.
	decisionRead = regexp.MustCompile(`(?s)\nregistrar:versions\r.*\nregistrar:counters\r`)
	forgetting   = regexp.MustCompile(`\nhdel\r\n\$\d+\r\nregistrar:pending\r`)
	loadingPairs = regexp.MustCompile(`\npairs\r`)
)

// What Redis replies to a commit of one plan that it turns down.
const (
	staleReply  = "\n:-1\r"
	closedReply = "-CLOSED"
)

// The causes of a change.
const (
	byStudent   = "STUDENT"
	byPromotion = "PROMOTION"
	byExpiry    = "EXPIRY"
)

// draft is a change in a commit.
type draft struct{ student, status, cause string }

func draftsIn(request []byte) (drafts []draft) {
	for _, m := range draftPattern.FindAllSubmatch(request, -1) {
		drafts = append(drafts, draft{string(m[1]), string(m[2]), string(m[3])})
	}
	return drafts
}

func ranksIn(reply []byte) int { return len(rankPattern.FindAll(reply, -1)) }

// decided returns a student whom a reply surely gives a status that they asked for, or "". Ranks name nobody,
// so it is sure only if every draft got one.
func decided(c stack.Catch, status string) (student string) {
	drafts := draftsIn(c.Request)
	i := slices.IndexFunc(drafts, func(d draft) bool { return d.status == status && d.cause == byStudent })
	if i < 0 || ranksIn(c.Message) != len(drafts) {
		return ""
	}
	return drafts[i].student
}

// freesSeat reports whether a commit lowers the count of a course's seats, which only a settle does.
func freesSeat(request []byte, course string) bool {
	const minusOne = "\xff" // in MessagePack
	return bytes.Contains(request, []byte("seats:"+course+minusOne))
}

// decidedMany matches the reply to a draw's batch. Its request is too long for the proxy to show the drafts.
func decidedMany(c stack.Catch) bool { return ranksIn(c.Message) >= 20 }

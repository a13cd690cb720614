package ledger

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Every key of the ledger. A name that ends in a colon is a prefix, followed by an id.
const (
	prefix = "registrar:"

	keyState     = prefix + "state"     // hash: replid, and epoch and rank when open, or nonce when closed
	keyCourses   = prefix + "courses"   // hash: course → entry
	keyUsers     = prefix + "users"     // hash: user → entry
	keyTerms     = prefix + "terms"     // hash: term → entry
	keyStandings = prefix + "standings" // hash: term and user → entry

	keyHolders  = prefix + "holders:"  // set, by course: the users who hold a seat
	keyWaitlist = prefix + "waitlist:" // sorted set, by course: users by the rank of their join
	keyStudent  = prefix + "student:"  // hash, by user: course → state
	keyPending  = prefix + "pending"   // hash: pair → the change that Postgres may not have yet
	keyKey      = prefix + "key:"      // string, by digest: the outcome under an idempotency key

	keyWaitlisted = prefix + "waitlisted" // set: courses that may have a waitlist
	keyUnfilled   = prefix + "unfilled"   // set: courses whose fill is due or unfinished
	keyCursors    = prefix + "cursors"    // hash: course → how far fill has scanned
	keyPasses     = prefix + "passes"     // hash: students passed over, until the journal has them

	keyBuckets       = prefix + "bucket:"    // Buckets outlive a rebuild.
	keyEnrollBuckets = keyBuckets + "enroll" // hash: user → bucket; one command reads a whole batch's
	keyOtherBucket   = keyBuckets + "other:"
	keyAddressBucket = keyBuckets + "address:"
)

// luaKeys declares the same names for the scripts.
func luaKeys() string {
	names := map[string]string{
		"state": keyState, "courses": keyCourses, "users": keyUsers, "terms": keyTerms, "standings": keyStandings,
		"holders": keyHolders, "waitlist": keyWaitlist, "student": keyStudent, "pending": keyPending, "key": keyKey,
		"waitlisted": keyWaitlisted, "unfilled": keyUnfilled, "cursors": keyCursors, "passes": keyPasses,
		"enrollBuckets": keyEnrollBuckets, "otherBucket": keyOtherBucket, "addressBucket": keyAddressBucket,
	}
	var b strings.Builder
	// Sorted, so that every process gives a script the same hash.
	for _, name := range slices.Sorted(maps.Keys(names)) {
		fmt.Fprintf(&b, "%s = '%s', ", name, names[name])
	}
	return "local KEY = { " + b.String() + "}\n"
}

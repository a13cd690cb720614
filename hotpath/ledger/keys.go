package ledger

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// Every key of the ledger. A name that ends in a colon is a prefix, followed by an id.
const (
	prefix = "registrar:"

	// hash: format and replid; then nonce when closed, or epoch, rank, catalog, version and keysSince when open
	keyState = prefix + "ledger"
	// Format 1 kept its state here, as a hash. A string makes its processes fail, where nothing would make
	// them rebuild without end.
	keyFormat1 = prefix + "state"

	keyCourses     = prefix + "courses"     // hash: course → entry
	keyUsers       = prefix + "users"       // hash: user → entry
	keyTerms       = prefix + "terms"       // hash: term → entry
	keyStandings   = prefix + "standings"   // hash: term and user → entry
	keyPools       = prefix + "pools"       // hash: pool → entry
	keyCompletions = prefix + "completions" // hash: user → entry
	keyHolds       = prefix + "holds"       // hash: user → entry
	keyPermits     = prefix + "permits"     // hash: user → entry
	keyArchives    = prefix + "archives"    // hash: term that is not live → entry
	keyFilings     = prefix + "filings"     // hash: each course and term in whose schedules the course may be
	keyEdits       = prefix + "edits"       // sorted set: what the processes copy, by the catalog version of their last edit

	keyVersions  = prefix + "versions"  // hash: user → a number that every write about them raises
	keySchedules = prefix + "schedules" // hash: term and user → their pairs
	keyCounters  = prefix + "counters"  // hash: counter → count
	keyReleases  = prefix + "releases"  // hash: counter → how often it has fallen
	keyPending   = prefix + "pending"   // hash: rank → a change that Postgres may not have yet

	keyKeys     = prefix + "keys"      // hash: digest of an idempotency key → the answer, if it was accepted
	keyOldKeys  = prefix + "keys:old"  // the same, from the day before
	keyRefusals = prefix + "refusals"  // hash: user → their newest keys that were refused
	keyWaitlist = prefix + "waitlist:" // sorted set, by course: users by the rank of their join
	keyUnseen   = prefix + "unseen:"   // sorted set, by course: those of them whom fill has yet to look at
	keyBlocked  = prefix + "blocked:"  // sorted set, by course: those of them who found the pool, or another course of their set, full

	keyWaitlisted = prefix + "waitlisted" // set: courses that have a waitlist
	keyDue        = prefix + "due"        // set: courses that may be owed
	keySeen       = prefix + "seen"       // hash: user → the courses in which fill passed them over
	keyPassOvers  = prefix + "passovers"  // hash: word of those passed over, until the journal has it

	keySignOuts = prefix + "signouts" // stream: sessions that were signed out of. It outlives a rebuild.

	keyBuckets       = prefix + "bucket:"    // Buckets outlive a rebuild.
	keyEnrollBuckets = keyBuckets + "enroll" // hash: user → bucket; one command reads a whole batch's
	keyOtherBucket   = keyBuckets + "other:"
	keyAddressBucket = keyBuckets + "address:"
)

// luaNames declares for the scripts what they share with Go.
func luaNames() string {
	keys := map[string]string{
		"state": keyState, "format1": keyFormat1, "courses": keyCourses, "users": keyUsers, "terms": keyTerms,
		"filings": keyFilings, "edits": keyEdits, "versions": keyVersions, "schedules": keySchedules,
		"counters": keyCounters, "releases": keyReleases, "pending": keyPending, "keys": keyKeys, "oldKeys": keyOldKeys,
		"refusals": keyRefusals, "waitlist": keyWaitlist, "unseen": keyUnseen, "waitlisted": keyWaitlisted, "due": keyDue,
		"seen": keySeen, "blocked": keyBlocked, "pools": keyPools, "passOvers": keyPassOvers, "archives": keyArchives,
		"enrollBuckets": keyEnrollBuckets, "otherBucket": keyOtherBucket, "addressBucket": keyAddressBucket,
	}
	var b strings.Builder
	// Sorted, so that every process gives a script the same hash.
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		fmt.Fprintf(&b, "%s = '%s', ", name, keys[name])
	}
	return fmt.Sprintf("local KEY = { %s}\nlocal FORMAT, SEATS, POOL_SEATS, WAITING, SWAPPING, UNSEEN = %d, '%s', '%s', '%s', '%s', '%s'\n"+
		"local RESERVED, RELEASED = '%s', '%s'\nlocal KEY_SECONDS, REFUSAL_BYTES, MAX_REFUSALS = %d, %d, %d\n",
		b.String(), enrollment.Format, rules.Seats, rules.PoolSeats, rules.Waiting, rules.Swapping, rules.Unseen, rules.Reserved, rules.Released,
		int(KeyLifetime.Seconds()), refusalBytes, maxRefusals)
}

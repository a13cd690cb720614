package ledger

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

// sample is what the entries of FuzzEntriesReadBack are made of.
type sample struct {
	// id has no separator, and text may have any.
	id, text string
	n        int
	on       bool
}

func (s sample) credits() float64 { return float64(s.n%100_000) / 100 }

// optional is nil half of the time.
func optional[T any](s sample, value T) *T {
	if s.on {
		return &value
	}
	return nil
}

func (s sample) moment() *time.Time { return optional(s, time.UnixMilli(int64(s.n)*997).UTC()) }

// cleaned is the sample as the ledger should give it back.
func (s sample) cleaned() sample {
	s.text = strings.Map(func(r rune) rune {
		if r >= 0x1c && r <= 0x1f {
			return ' '
		}
		return r
	}, s.text)
	return s
}

func (s sample) course() enrollment.Course {
	return enrollment.Course{
		ID: s.id, Name: s.text, Capacity: s.n, Active: s.on, TermID: s.text + "t", Credits: s.credits(), CreditsMax: float64(s.n % 7),
		WaitlistCapacity: optional(s, s.n/2), OfferHours: optional(s, float64(s.n)/7), Code: s.text + "c", Component: s.text + "k",
		Section: s.text + "s", Group: s.text + "g", PoolID: s.text + "p", Repeatable: !s.on, Needs: []string{s.id},
		Meetings: []enrollment.Meeting{{Days: []string{"MON"}, Start: s.id, End: "10:00"}},
		Eligibility: enrollment.Eligibility{
			Prerequisites: enrollment.Prerequisite{Any: []enrollment.Prerequisite{{Code: s.id, Concurrent: s.on}}}, RestrictedTo: []string{s.id}, Consent: s.on,
			Reserves: []enrollment.Reserve{{Tag: s.text, Seats: s.n, Until: s.moment()}, {Tag: s.id, Seats: 1}},
		},
	}
}

func (s sample) term() enrollment.Term {
	return enrollment.Term{
		ID: s.id, OpensAt: s.moment(), DropDeadline: s.moment(), MaxCredits: optional(s, s.credits()), State: enrollment.Archiving,
		StartsOn: "2027-01-25", EndsOn: "2027-05-07", TimeZone: s.text, DrawID: s.text + "d", OfferHours: optional(s, float64(s.n)/7),
	}
}

func (s sample) user() enrollment.User {
	return enrollment.User{ID: s.id, Name: s.text, Role: enrollment.Staff, Active: true, Tags: []string{s.text + "t", s.id}, Grants: []enrollment.Grant{enrollment.Adviser, enrollment.Viewer}}
}

func (s sample) standing() enrollment.Standing {
	return enrollment.Standing{TermID: "T", UserID: s.id, OpensAt: s.moment(), MaxCredits: optional(s, s.credits()), Hold: s.text}
}

func (s sample) holds() []enrollment.Hold {
	return []enrollment.Hold{{TermID: s.text, BlocksDrops: s.on, Reason: s.text}, {Reason: s.id}}
}

func (s sample) permits() []enrollment.Permit {
	return []enrollment.Permit{
		{ID: s.id, CourseID: s.text, ExpiresAt: s.moment(), GrantedBy: s.text, Waives: enrollment.Permittable}, {Code: s.text, Waives: enrollment.Permittable[:1]},
	}
}

func (s sample) pairs() []rules.Pair {
	return []rules.Pair{
		{
			CourseID: s.id, Status: enrollment.Offered, Replaces: s.id + "r", With: []string{s.id + "w", s.id}, Credits: s.credits(), OfferExpiresAt: s.moment(),
			Holds: rules.HoldsOf(s.id, s.id+"p", ""), Seat: enrollment.Seat{Reserve: s.text, OverCapacityBy: s.text},
		},
		{CourseID: s.id + "2", Status: enrollment.Waitlisted, Holds: []rules.Counter{}},
	}
}

// FuzzEntriesReadBack checks that each decoder gives back what was stored, and that no text spills into another field.
func FuzzEntriesReadBack(f *testing.F) {
	f.Add("CS 50", "Ice & fire", uint32(350), true)
	f.Add("+=#!@", "a"+us+"b"+rs+"c"+gs+"d"+fs, uint32(0), false)
	f.Add("é", "", uint32(1<<31), true)
	f.Fuzz(func(t *testing.T, id, text string, n uint32, on bool) {
		if enrollment.CheckID("id", id) != nil || !utf8.ValidString(text) {
			t.Skip()
		}
		in, revision := sample{id, text, int(n), on}, int64(n)
		want := in.cleaned()

		entry := CourseEntry(in.course(), revision)
		require.Equal(t, rules.NewCourse(want.course()), decodeCourse(id, entry.encode()))
		require.True(t, decodeCourse(id, entry.Paused().encode()).Paused)
		require.Equal(t, want.course().TermID, entry.subject(Courses))
		stored := decodeEntry(id, entry.encode())
		require.True(t, stored.Same(entry) && stored.Revision == revision)

		pool := enrollment.Pool{ID: id, Capacity: in.n}
		require.Equal(t, pool, decodePool(id, PoolEntry(pool, revision).encode()))
		require.Equal(t, want.term(), decodeTerm(id, TermEntry(in.term(), revision).encode()))
		require.Equal(t, want.standing(), decodeStanding("T", id, StandingEntry(in.standing(), revision).encode()))
		archived := []string{id, id + "2"}
		require.Equal(t, archived, decodeArchive("T", ArchiveEntry(enrollment.Archive{TermID: "T", CourseIDs: archived}, revision).encode()))

		actor, tags := decodeUser(id, UserEntry(in.user(), revision).encode())
		require.Equal(t, want.user().Actor(), actor)
		require.Equal(t, want.user().Tags, tags)
		require.Equal(t, want.holds(), decodeList(HoldsEntry(enrollment.List[enrollment.Hold]{Items: in.holds()}, revision).encode(), decodeHold))
		require.Equal(t, want.permits(), decodeList(PermitsEntry(enrollment.List[enrollment.Permit]{Items: in.permits()}, revision).encode(), decodePermit))

		completions := enrollment.List[enrollment.Completion]{Items: []enrollment.Completion{{Code: "cs 1"}, {Code: "CS-2", Grade: text, TermID: text}, {Code: "CS 3", TermID: text}}}
		require.Equal(t, []rules.Completion{{CodeKey: "CS1"}, {CodeKey: "CS2", Grade: want.text, TermID: want.text}, {CodeKey: "CS3", TermID: want.text}},
			decodeCompletions(CompletionsEntry(completions, revision).encode()))

		written := student{marks: []mark{{"T", revision + 9, revision, enrollment.OnHold}, {"T", thisChange, thisChange, ""}}}
		written.Pairs = in.pairs()
		var read student
		read.readSchedule("T", string(written.appendSchedule([]byte("77"), "T")))
		require.NoError(t, read.damage)
		require.Equal(t, want.pairs(), read.Pairs)
		require.Equal(t, []mark{written.marks[0], {"T", 77, 77, ""}}, read.marks)
	})
}

// FuzzDamagedEntries gives each decoder what no encoder wrote. None may panic, which would end the process, and what they
// take for sound must be so.
func FuzzDamagedEntries(f *testing.F) {
	s := sample{"CS 50", "Ice", 350, true}
	change := &enrollment.Change{Version: enrollment.Format, UserID: "S", Time: time.Unix(1, 0), Moves: []enrollment.Move{{CourseID: "A", Status: enrollment.Confirmed}}}
	for _, seed := range []string{
		"", us, rs, CourseEntry(s.course(), 1).encode(), TermEntry(s.term(), 1).encode(), UserEntry(s.user(), 1).encode(),
		PermitsEntry(enrollment.List[enrollment.Permit]{Items: s.permits()}, 1).encode(), string(appendPair([]byte("7"), s.pairs()[0], mark{rank: thisChange})),
		"1800000000" + acceptedAnswer("AAAAAAAA", "0w") + "9", "1800000000" + refusedAnswer("AAAAAAAA", enrollment.CourseFull, "BB"),
		string(event.Draft(change).Bytes), `{"\`, `{"version":2,"x":[1,,],` + string(event.Draft(change).Bytes[1:]),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, stored string) {
		decodeCourse("A", stored)
		decodePool("P", stored)
		decodeArchive("T", stored)
		decodeTerm("T", stored)
		decodeStanding("T", "S", stored)
		decodeList(stored, decodeHold)
		decodeList(stored, decodePermit)
		decodeCompletions(stored)
		if actor, _ := decodeUser("S", stored); actor.Role != "" {
			require.Equal(t, "1", strings.Split(stored, us)[1], "only an active user has a role")
		}

		var first, second student
		if first.readSchedule("T", stored); first.damage == nil {
			second.readSchedule("T", string(first.appendSchedule([]byte("0"), "T")))
			require.NoError(t, second.damage)
			require.Len(t, second.Pairs, len(first.Pairs))
			for i, pair := range first.Pairs {
				require.Equal(t, []any{pair.CourseID, pair.Status}, []any{second.Pairs[i].CourseID, second.Pairs[i].Status}, "a commit must keep the other pairs")
			}
		} else {
			require.ErrorIs(t, first.damage, ErrDamaged)
		}

		checkout := &Request{Request: rules.Request{Checkout: &rules.Checkout{Wishes: make([]enrollment.Wish, 2)}}}
		decision := repeated(checkout, "AAAAAAAA", stored, "")
		require.Error(t, decision.Err, "a key that has an answer never acts")
		require.Contains(t, []int{0, 2}, len(decision.Outcomes))

		if record, err := decodePending(decimal(enrollment.Stamp{Epoch: 1, Seq: 1}.Rank()), stored); err == nil {
			require.True(t, json.Valid(record.Bytes), "the sweep would produce %s", record.Bytes)
		} else {
			require.ErrorIs(t, err, ErrDamaged)
		}
	})
}

package checker

import (
	"net/http"
	"testing"
)

// bar records an edit that was answered with a status.
func (s *story) bar(b Bar, status int) {
	b.Attempt, s.now = Attempt{Sent: s.now, Ended: s.now + 1, Status: status}, s.now+2
	s.Bars = append(s.Bars, b)
}

func (s *story) place(subject string) { s.bar(Bar{Subject: subject, Sure: true}, http.StatusOK) }

func (s *story) lift(subject string) {
	s.bar(Bar{Subject: subject, Lifts: true, Sure: true}, http.StatusOK)
}

// lose has the ledger act on a request that gets a 503, and never reaches Postgres.
func (s *story) lose(r Request) {
	s.ask(r, Attempt{Status: http.StatusServiceUnavailable})
	s.stamp.Seq++
}

// tick is someone else's business, which dates the changes around it.
func (s *story) tick() { s.do("eve", "B", Cancelled) }

func (s *story) rebuild() { s.stamp = Stamp{Epoch: s.stamp.Epoch + 1} }

func TestSchedules(t *testing.T) {
	dropB := Request{Student: "ann", Course: "B", Drop: true}
	inB := func(then func(*story)) func(*story) {
		return func(s *story) {
			s.do("ann", "B", Confirmed)
			then(s)
			s.do("ann", "Long", Confirmed)
		}
	}
	tellAll(t, map[string]telling{
		"exactly at the limit": {tell: func(s *story) { s.do("ann", "A", Confirmed); s.do("ann", "B", Confirmed) }},
		"over the limit":       {inB(func(*story) {}), []Rule{OverLimit}},
		"over the limit for a moment": {func(s *story) {
			inB(func(*story) {})(s)
			s.do("ann", "B", Cancelled)
		}, []Rule{OverLimit}},
		"a clash":                {func(s *story) { s.do("ann", "A", Confirmed); s.do("ann", "WithA", Confirmed) }, []Rule{Clash}},
		"a clash, the other way": {func(s *story) { s.do("ann", "WithA", Confirmed); s.do("ann", "A", Confirmed) }, []Rule{Clash}},
		"a promotion into a clash": {func(s *story) {
			s.do("bob", "WithA", Confirmed)
			s.queue()
			s.promote("bob")
		}, []Rule{Clash}},
		"a swap of clashing courses": {tell: func(s *story) {
			s.do("ann", "A", Confirmed)
			s.accept(Request{Student: "ann", Course: "WithA", Replaces: "A"}, Confirmed)
		}},
		"room from a drop":                     {tell: inB(func(s *story) { s.accept(dropB, Cancelled) })},
		"room from a drop that was lost":       {tell: inB(func(s *story) { s.lose(dropB) })},
		"no room from a 503 that did nothing":  {inB(func(s *story) { s.lose(dropB); s.stamp.Seq-- }), []Rule{OverLimit}},
		"no room from another student's loss":  {inB(func(s *story) { s.lose(Request{Student: "bob", Course: "B"}) }), []Rule{OverLimit}},
		"no room from a loss before a rebuild": {inB(func(s *story) { s.lose(dropB); s.tick(); s.rebuild() }), []Rule{OverLimit}},
		"room while a course is removed":       {tell: inB(func(s *story) { s.place("B") })},
		"no room once it is back":              {inB(func(s *story) { s.place("B"); s.lift("B") }), []Rule{OverLimit}},
		"room from a purge": {tell: inB(func(s *story) {
			s.Poisoned, s.Journal[0].Parked, s.lastCommit().Rows = []string{"ann"}, true, nil
			s.DeadLetters = []DeadLetter{{Student: "ann", Stamp: s.stamp, State: "PURGED"}}
		})},
	})
}

func TestBars(t *testing.T) {
	annInA := Request{Student: "ann", Course: "A"}
	addAfter := func(edits func(*story)) func(*story) {
		return func(s *story) { edits(s); s.accept(annInA, Confirmed) }
	}
	tellAll(t, map[string]telling{
		"an add on hold":             {addAfter(func(s *story) { s.place("ann") }), []Rule{Barred}},
		"an add to a removed course": {addAfter(func(s *story) { s.place("A") }), []Rule{Barred}},
		"an add in a closed term":    {addAfter(func(s *story) { s.place("Term") }), []Rule{Barred}},
		"a rebuild forgets a hold":   {addAfter(func(s *story) { s.place("ann"); s.rebuild() }), []Rule{Barred}},
		"a second hold":              {addAfter(func(s *story) { s.place("ann"); s.lift("ann"); s.place("ann") }), []Rule{Barred}},
		"a join on hold": {func(s *story) {
			s.accept(annInA, Confirmed)
			s.place("bob")
			s.do("bob", "A", Waitlisted)
		}, []Rule{Barred}},
		"a promotion on hold": {func(s *story) { s.queue(); s.place("bob"); s.tick(); s.promote("bob") }, []Rule{Barred}},
		"an add that was read before a hold, and committed after it": {func(s *story) {
			late := s.ask(annInA, Attempt{Status: http.StatusServiceUnavailable})
			s.place("ann")
			s.tick()
			s.act(late, Confirmed)
		}, []Rule{Barred}},
		"an add that may have come first": {tell: func(s *story) {
			early := s.ask(annInA, Attempt{Status: http.StatusServiceUnavailable})
			s.place("ann")
			s.act(early, Confirmed)
		}},
		"a drop on hold":                         {tell: func(s *story) { s.accept(annInA, Confirmed); s.place("ann"); s.do("ann", "A", Cancelled) }},
		"another student's hold":                 {tell: addAfter(func(s *story) { s.place("bob") })},
		"a hold that is lifted":                  {tell: addAfter(func(s *story) { s.place("ann"); s.lift("ann") })},
		"a hold that the ledger may have missed": {tell: addAfter(func(s *story) { s.bar(Bar{Subject: "ann"}, http.StatusOK) })},
		"a hold that a 503 may have lifted": {tell: addAfter(func(s *story) {
			s.place("ann")
			s.bar(Bar{Subject: "ann", Lifts: true}, http.StatusServiceUnavailable)
		})},
		"a hold that an unanswered edit may have lifted late": {tell: addAfter(func(s *story) {
			s.bar(Bar{Subject: "ann", Lifts: true}, 0)
			s.place("ann")
		})},
	})
}

func TestPassingOver(t *testing.T) {
	catGoesFirst := func(before func(*story)) func(*story) {
		return func(s *story) { before(s); s.queue(); s.promote("cat") }
	}
	bobWaitsToSwap := func(s *story) {
		s.do("ann", "A", Confirmed)
		s.do("bob", "WithA", Confirmed)
		s.accept(Request{Student: "bob", Course: "A", Replaces: "WithA"}, Waitlisted)
		s.do("ann", "A", Cancelled)
	}
	tellAll(t, map[string]telling{
		"for a hold":              {tell: catGoesFirst(func(s *story) { s.bar(Bar{Subject: "bob"}, http.StatusServiceUnavailable) })},
		"for credits":             {tell: catGoesFirst(func(s *story) { s.do("bob", "Long", Confirmed) })},
		"for a clash":             {tell: catGoesFirst(func(s *story) { s.do("bob", "WithA", Confirmed) })},
		"for an add that is lost": {tell: catGoesFirst(func(s *story) { s.lose(Request{Student: "bob", Course: "Long"}) })},
		"for a course that fits":  {catGoesFirst(func(s *story) { s.do("bob", "B", Confirmed) }), []Rule{Overtaken}},
		"for a lifted hold":       {catGoesFirst(func(s *story) { s.place("bob"); s.lift("bob") }), []Rule{Overtaken}},
		"for a later hold":        {func(s *story) { s.queue(); s.promote("cat"); s.tick(); s.place("bob") }, []Rule{Overtaken}},
		"for a dropped course": {catGoesFirst(func(s *story) {
			s.do("bob", "Long", Confirmed)
			s.do("bob", "Long", Cancelled)
		}), []Rule{Overtaken}},
		"for the course that they would give up": {func(s *story) { bobWaitsToSwap(s); s.do("cat", "A", Confirmed) }, []Rule{Overtaken}},

		"a free seat that nobody may take": {tell: func(s *story) {
			s.do("bob", "WithA", Confirmed)
			s.queue()
			s.OnHold = []string{"cat"}
		}},
		"a free seat that the second may take": {func(s *story) { s.do("bob", "Long", Confirmed); s.queue() }, []Rule{Stranded}},
		"a free seat that a swap may take":     {bobWaitsToSwap, []Rule{Stranded}},
	})
}

func TestConditionalDrops(t *testing.T) {
	leaveAfter := func(then func(*story)) func(*story) {
		return func(s *story) {
			s.queue()
			then(s)
			s.accept(Request{Student: "bob", Course: "A", IfStatus: Waitlisted}, Cancelled)
			s.promote("cat")
		}
	}
	tellAll(t, map[string]telling{
		"it ends a wait":                  {tell: leaveAfter(func(*story) {})},
		"it ends a seat that came before": {leaveAfter(func(s *story) { s.promote("bob") }), []Rule{WrongDrop}},
		"it ends a seat from an add that was lost": {tell: func(s *story) {
			s.lose(Request{Student: "ann", Course: "A"})
			s.accept(Request{Student: "ann", Course: "A", IfStatus: Confirmed}, Cancelled)
		}},
	})
}

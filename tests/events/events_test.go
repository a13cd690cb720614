package events

import (
	"testing"

	"registrar/tests/stack"
)

type step struct {
	name string
	run  func(*campus, *testing.T)
}

// run stops at the first step that fails, since it may have left the stack broken.
func (c *campus) run(t *testing.T, steps ...step) {
	t.Helper()
	for _, s := range steps {
		if !t.Run(s.name, func(t *testing.T) { s.run(c, t) }) {
			return
		}
	}
}

func TestEvents(t *testing.T) {
	t.Parallel()
	c := newCampus(t, stack.Options{Env: []string{"REGISTRAR_AUDIT_TOPICS=library.loans,never.created"}})
	c.serve("")
	c.run(t,
		step{"every change is published and audited", (*campus).everyChange},
		step{"panic clicks give one entry", (*campus).panicClicks},
		step{"a change that is rolled back gives none", (*campus).rolledBack},
		step{"both shapes are audited, with or without an id", (*campus).foreignShapes},
		step{"the trail is searched and exported", (*campus).searchAndExport},
		step{"students are told what others did", (*campus).studentsAreTold},
		step{"the same event twice has effect once", (*campus).sameEventTwice},
		step{"a superseded change is audited, and nobody is told", (*campus).superseded},
		step{"admins are told once a burst, and students of a purge", (*campus).deadLettersAreTold},
		step{"a further topic is audited once it exists", (*campus).furtherTopic},
		step{"the inbox is its owner's to read", (*campus).markingAsRead},
		step{"a stream crosses processes and resumes", (*campus).streams},
		step{"the feed has what the topics have, in order", (*campus).feedInOrder},
		step{"the feed skips nothing behind a slow transaction", (*campus).feedUnderLoad},
		step{"a calendar's address is audited, and kept secret", (*campus).calendarsAreAudited},
		step{"a student who waits for a seat that they dropped leaves Canvas", (*campus).droppedAndWaiting},
		step{"a reset group rebuilds the append-only trail", (*campus).groupReset},
		step{"a changed time is told, with its clashes", (*campus).changedTimes},
		step{"a linked set is told and audited as one", (*campus).linkedSets},
		step{"lists, files and figures are limited to a term", (*campus).limitedToATerm},
		step{"a student is told of holds and permits", (*campus).holdsAndPermits},
		step{"another's stream ends with the right to read it", (*campus).streamOfAnother},
	)
}

func TestFailures(t *testing.T) {
	t.Parallel()
	c := newCampus(t, stack.Options{PrivatePostgres: true, Env: []string{"REGISTRAR_EVENT_RETRY_DELAYS=200ms,400ms,1s"}})
	c.Launch("audit")
	c.serve("gateway,enrollment,course,worker")
	c.run(t, step{"a stopped group holds up no other", (*campus).stoppedGroup})
	c.Launch("notifications")
	c.run(t,
		step{"a group that starts late reads history", (*campus).lateGroup},
		step{"a large import is audited row by row", (*campus).largeImport},
		step{"a failing event is retried, parked and replayed", (*campus).retryThenReplay},
		step{"an event that heals is never parked", (*campus).retryHeals},
		step{"undecodable bytes are parked at once", (*campus).undecodable},
		step{"an outage of Postgres parks nothing", (*campus).postgresOutage},
		step{"a repeated send keeps its id", (*campus).repeatedSend},
		step{"a kill before publishing loses nothing, and the journal is trimmed", (*campus).killAndTrim},
	)
}

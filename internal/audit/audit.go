// Package audit says what the audit trail reads, and how it is written out.
package audit

import (
	"slices"
	"strconv"
	"time"

	"registrar/internal/event"
)

// Group is the trail's consumer group, without the prefix.
const Group = "registrar-audit"

// Topics lists the domain topics and those of other systems, each once.
func Topics(others []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(event.Topics, others))))
}

// Header names the columns of Cells.
var Header = []string{
	"eventId", "occurredAt", "action", "entityType", "entityId", "actorId", "actorRole", "actorName",
	"reason", "beforeState", "afterState", "superseded", "producer", "termId",
}

// Cells returns an entry as a row of a file.
func Cells(e event.Received) []string {
	return []string{
		e.ID, e.OccurredAt.Format(time.RFC3339Nano), e.Action, e.EntityType, e.EntityID, e.ActorID, e.ActorRole, e.ActorName,
		e.Reason, e.Before, e.After, strconv.FormatBool(e.Superseded), e.Producer, e.TermID,
	}
}

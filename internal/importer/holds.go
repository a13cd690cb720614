package importer

import (
	"cmp"
	"fmt"
	"slices"

	"registrar/internal/enrollment"
)

// Holds reads one source's holds. A student may have several rows.
func Holds(file []byte, o Options) (Result[enrollment.HoldEdit], error) {
	h := holds{termID: o.TermID}
	return read(file, o, holdSchema, &h.editList, h.add)
}

var holdSchema = schema{
	fields: []field{
		studentID,
		{
			name: "reason", keys: "reason holdreason reasondescription holddescription description descr message comment comments note notes holdtype holdcode",
			words: "reason, hold description, hold name", fillers: "hold description",
		},
		{name: "hold", keys: "hold holds onhold hashold holdflag holdindicator holdstatus active isactive status", words: "hold", fillers: "registration"},
		rowTerm,
		{name: "blocksDrops", keys: "blocksdrops blockdrops blocksdrop blockdrop preventdrops preventsdrops nodrops"},
	},
	fillers: "student of",
	review: func(t *table, _ map[string]string) error {
		if !t.has("reason") && !t.has("hold") {
			return enrollment.Invalid("reason", "has no column; name one %s, or one of yes and no%s; %s", t.byMap("reason", "Column"), t.as("hold=Column"), t.found())
		}
		return nil
	},
}

type holds struct {
	editList[enrollment.HoldEdit]
	termID string
}

func (h *holds) add(r *record) string {
	hold := enrollment.Hold{UserID: r.id(), TermID: cmp.Or(r.idIn("termId"), h.termID)}
	if blocks := filledValue(r, "blocksDrops", parseFlag); blocks != nil {
		hold.BlocksDrops = *blocks
	}
	reason, held := r.holdReason()
	if r.fail(enrollment.CheckUserID("userId", hold.UserID)); r.err != nil {
		return ""
	}
	if !held {
		return "says that there is no hold; only " + r.wording.Pick("replace", "“Replace” above") + " lifts one"
	}
	hold.Reason = reason
	// The import gives the hold its source.
	standIn := hold
	standIn.Source = "any"
	if r.fail(standIn.Check()); r.err != nil {
		return ""
	}
	if earlier, _ := h.put(r, fmt.Sprintf("%q %q %q %t", hold.UserID, hold.TermID, reason, hold.BlocksDrops), enrollment.HoldEdit{Row: r.row.number, Hold: hold}); earlier != nil {
		return fmt.Sprintf("the same as row %d", earlier.Row)
	}
	return ""
}

// holdReason reads the reason and the hold column, either of which may have a reason, or yes or no.
func (r *record) holdReason() (reason string, held bool) {
	for _, cell := range []string{r.text("reason"), r.text("hold")} {
		said, _ := parseHold(cell) // It takes any text.
		switch word := plain(cell); {
		case cell == "":
		case cell == r.text("reason") && (word == "f" || word == "t"): // A code, as for Financial.
			reason = cell
		case said == "", slices.Contains([]string{"released", "lifted", "cleared", "resolved", "removed", "expired"}, word):
			return "", false
		default:
			reason = cmp.Or(reason, said)
		}
	}
	// In a column of reasons alone, a blank is a fault. Beside a hold column, it is a student with no hold.
	return reason, reason != "" || !r.has("hold")
}

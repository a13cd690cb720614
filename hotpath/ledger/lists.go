package ledger

import (
	"strings"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// listEntry has rs before each item. An empty list has an entry too, whose revision keeps out an older one.
func listEntry[T any](list enrollment.List[T], revision int64, encode func(T) string) Entry {
	var b strings.Builder
	b.WriteString(us)
	for _, item := range list.Items {
		b.WriteString(rs + encode(item))
	}
	return Entry{ID: list.UserID, Revision: revision, content: b.String()}
}

func decodeList[T any](stored string, decode func(*fields) T) (items []T) {
	if _, list, found := strings.Cut(stored, rs); found {
		for item := range strings.SplitSeq(list, rs) {
			items = append(items, decode(new(fields(item))))
		}
	}
	return items
}

// HoldsEntry mirrors a student's holds.
func HoldsEntry(list enrollment.List[enrollment.Hold], revision int64) Entry {
	return listEntry(list, revision, func(h enrollment.Hold) string { return join(clean(h.TermID), flag(h.BlocksDrops), clean(h.Reason)) })
}

func decodeHold(f *fields) enrollment.Hold {
	return enrollment.Hold{TermID: f.next(), BlocksDrops: f.next() == "1", Reason: f.next()}
}

// PermitsEntry mirrors a student's permits.
func PermitsEntry(list enrollment.List[enrollment.Permit], revision int64) Entry {
	return listEntry(list, revision, func(p enrollment.Permit) string {
		content := []string{clean(p.ID), clean(p.CourseID), clean(p.Code), millis(p.ExpiresAt), clean(p.GrantedBy)}
		for _, rule := range p.Waives {
			content = append(content, clean(string(rule)))
		}
		return join(content...)
	})
}

func decodePermit(f *fields) enrollment.Permit {
	p := enrollment.Permit{ID: f.next(), CourseID: f.next(), Code: f.next(), ExpiresAt: f.moment(), GrantedBy: f.next()}
	for *f != "" {
		p.Waives = append(p.Waives, enrollment.Waiver(f.next()))
	}
	return p
}

// CompletionsEntry mirrors a student's completions. It names each term once, which halves a record's size.
func CompletionsEntry(list enrollment.List[enrollment.Completion], revision int64) Entry {
	b := append(make([]byte, 0, 16*len(list.Items)+1), us...)
	for i, item := range list.Items {
		c := rules.CompletionOf(item)
		if i == 0 || c.TermID != list.Items[i-1].TermID {
			b = append(append(b, rs...), clean(c.TermID)...)
		}
		b = append(append(append(append(b, us...), clean(c.CodeKey)...), us...), clean(c.Grade)...)
	}
	return Entry{ID: list.UserID, Revision: revision, content: string(b)}
}

func decodeCompletions(stored string) []rules.Completion {
	_, terms, _ := strings.Cut(stored, rs)
	completions := make([]rules.Completion, 0, strings.Count(terms, us)/2)
	for term := range strings.SplitSeq(terms, rs) {
		f := fields(term)
		for termID := f.next(); f != ""; {
			completions = append(completions, rules.Completion{CodeKey: f.next(), Grade: f.next(), TermID: termID})
		}
	}
	return completions
}

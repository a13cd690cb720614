package importer

import (
	"regexp"
	"slices"
	"strings"
)

// vocabulary gives the meaning of each word of a column's name: the first of its group.
var vocabulary = func() map[string]string {
	const groups = `course courses crse, class, section sect sec, code cd, id identifier, number num nbr no, crn, call,
		reference ref, name names title, full display, department dept subject subj, description desc descr,
		capacity cap limit quota, max maximum, min minimum, seats seat places spots size, total tot, count,
		enrollment enrolment enroll enrol enrl enr, enrolled registered headcount, actual current, term,
		credits credit cr units unit ects points, hours hour hrs, waitlist wait wl, list, days day weekdays weekday,
		week weekly, time times tm, date dates dt, start starts starting beg begin begins beginning from, end ends ending finish until to,
		meeting meetings meet meets mtg schedule scheduled sched pattern, student students, user person, email mail,
		address addr, first given fore, last family sur, catalog catalogue, role, registration reg appointment appt, opens open opening, hold holds,
		reason, of the and in is at academic offered allowed, campus school university institutional primary legal`
	meanings := map[string]string{}
	for group := range strings.SplitSeq(groups, ",") {
		words := strings.Fields(group)
		for _, word := range words {
			meanings[word] = words[0]
		}
	}
	return meanings
}()

// meanings splits a column's name into known words, however they are joined: "MAXENROLL" and
// "max_enrollment" give the same. A name with an unknown word gives none, because that word may
// change everything, as in "Room Capacity".
func meanings(name string) []string {
	const longestWord = 13
	if len(name) > maxLabelBytes {
		return nil
	}
	k := key(name)
	// upTo[i] holds the words of k[:i], and is nil if that does not split.
	upTo := make([][]string, len(k)+1)
	upTo[0] = []string{}
	for start := range len(k) {
		for end := start + 1; upTo[start] != nil && end <= min(len(k), start+longestWord); end++ {
			if word, known := vocabulary[k[start:end]]; known && upTo[end] == nil {
				upTo[end] = append(slices.Clone(upTo[start]), word)
			}
		}
	}
	return upTo[len(k)]
}

var (
	nameParts = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)
	// otherThing knows the words that make a column about something else than its other words say.
	otherThing = regexp.MustCompile(`^(?:room|building|exam|final|midterm|office|avail|remain|left|free|taken|filled|used|empty|vacant|` +
		`reserv|cross|xl|combin|over|drop|add|withdraw|prev|prior|old|bill|contact|lab|updat|creat|modif|fee|` +
		`middle|maiden|parent|guardian|advis|instructor|teacher|emergency|alt|second|other|personal|home)`)
)

// knownMeanings is meanings that passes over unknown words, as in "Days Taught".
func knownMeanings(name string) []string {
	if len(name) > maxLabelBytes || strings.Contains(name, "%") {
		return nil
	}
	var words []string
	for _, part := range nameParts.FindAllString(name, -1) {
		known := meanings(part)
		if known == nil && otherThing.MatchString(key(part)) {
			return nil
		}
		words = append(words, known...)
	}
	return words
}

// says reports whether the words have all of one phrase, in any order, and besides that only fillers.
// Phrases are separated by commas.
func says(words []string, phrases, fillers string) bool {
	if len(words) == 0 || phrases == "" {
		return false
	}
	for phrase := range strings.SplitSeq(phrases, ",") {
		needed := strings.Fields(phrase)
		if containsAll(words, needed) && containsAll(append(needed, strings.Fields(fillers)...), words) {
			return true
		}
	}
	return false
}

func containsAll(set, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(set, word) })
}

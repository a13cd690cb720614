package importer

import (
	"reflect"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

// Standings reads students' opening times, credit caps and holds. Times without an offset are
// local to zone.
func Standings(file []byte, o Options, zone *time.Location) (Result[enrollment.StandingEdit], error) {
	if zone == nil {
		zone = time.UTC
	}
	s := standings{zone: zone}
	return read(file, o, standingSchema, &s.editList, s.add)
}

var standingSchema = schema{
	fields: []field{
		userID,
		{
			name: "opensAt",
			keys: "opensat opens opening openingdate registrationdate appointmentdate startdate date " +
				"openingtime registrationtime registrationopens appointment appointmenttime timeticket starttime",
			words: "opens, registration start, registration date, enrollment start", fillers: "registration enrollment date time", fits: hasDigit,
		},
		{
			name: "opensTime", keys: "openstime openingtime registrationtime appointmenttime starttime time",
			words: "opens time, start time", fillers: "registration enrollment", fits: parses(func(cell string) (clock, error) { return parseClock(plain(cell)) }),
		},
		{
			name: "maxCredits", keys: "maxcredits maximumcredits creditlimit creditcap maxunits maxhours",
			words: "max credits, credits capacity, max hours", fillers: "hours", fits: parses(parseCreditCap),
		},
		{name: "hold", keys: "holdreason hold holds", words: "hold", fillers: "reason description registration"},
	},
	fillers: "student of",
	review: func(t *table, _ map[string]string) error {
		if !t.has("opensAt") && t.has("opensTime") {
			t.warn("%s has no column of dates to go with it, so it is not read. If there is one, map opensAt to it.", t.nameOf("opensTime"))
			t.unbind("opensTime")
		}
		return nil
	},
}

type standings struct {
	editList[enrollment.StandingEdit]
	zone *time.Location
}

func (s *standings) add(r *record) string {
	e := enrollment.StandingEdit{
		Row:        r.row.number,
		UserID:     r.id(),
		OpensAt:    r.opensAt(s.zone),
		MaxCredits: value(r, "maxCredits", parseCreditCap),
		Hold:       value(r, "hold", parseHold),
	}
	if _, err := e.Apply("", nil); err != nil || r.err != nil {
		r.fail(err)
		return ""
	}
	if earlier, restDiffers := s.put(r, e.UserID, e); earlier != nil {
		e.Row = earlier.Row
		return r.repeats(e.UserID, earlier.Row, reflect.DeepEqual(*earlier, e), restDiffers)
	}
	return ""
}

func (r *record) opensAt(zone *time.Location) **time.Time {
	if !r.has("opensAt") {
		return nil
	}
	text := r.text("opensAt")
	if clock := r.text("opensTime"); clock != "" {
		text = strings.TrimSuffix(text, " 00:00:00") + " " + clock // A workbook's dates come with midnight.
	}
	if text == "" {
		return new(*time.Time)
	}
	at, err := parseMoment(text, zone)
	if err != nil {
		r.fail(enrollment.Invalid("opensAt", "%s %v", quote(text), err))
	}
	return new(&at)
}

// parseHold also reads a column of yes and no, where "No" must not become the reason for a hold.
func parseHold(text string) (string, error) {
	held, err := parseFlag(text)
	switch word := plain(text); {
	case err == nil && held:
		return "Contact the registrar's office.", nil
	case err == nil, word == "none", word == "no hold", word == "n/a", word == "-":
		return "", nil
	}
	return parseLine(text)
}

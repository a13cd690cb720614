package importer_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/importer"
)

func readStandings(t *testing.T, file string) ([]enrollment.StandingEdit, error) {
	t.Helper()
	zone, err := enrollment.Zone("America/New_York")
	require.NoError(t, err)
	result, err := importer.Standings([]byte(file), importer.Options{}, zone)
	return result.Edits, err
}

func TestOpeningTimes(t *testing.T) {
	for text, want := range map[string]string{
		"2027-03-15 08:00":             "2027-03-15T12:00:00Z",
		"2027-03-13T08:00:00":          "2027-03-13T13:00:00Z",
		"2027-03-15T00:00":             "2027-03-15T04:00:00Z",
		"2027-03-15":                   "2027-03-15T04:00:00Z",
		"3/15/2027 8:00 PM":            "2027-03-16T00:00:00Z",
		"15.03.2027 08:00":             "2027-03-15T12:00:00Z",
		"03/03/2027 8am":               "2027-03-03T13:00:00Z",
		"Mon, March 15, 2027 at 8:00":  "2027-03-15T12:00:00Z",
		"2027-03-15T08:00:00.25Z":      "2027-03-15T08:00:00.25Z",
		"2027-03-15 08:00:00 +0530":    "2027-03-15T02:30:00Z",
		"2027-11-07T01:30:00-05:00":    "2027-11-07T06:30:00Z",
		"2027-03-14 03:00":             "2027-03-14T07:00:00Z",
		"2027-11-07 02:00":             "2027-11-07T07:00:00Z",
		"2027-03-15 08:00:00.0000 UTC": "2027-03-15T08:00:00Z",
	} {
		edits, err := readStandings(t, "userId;opensAt\nS;"+text)
		require.NoError(t, err, text)
		assert.Equal(t, want, (*edits[0].OpensAt).Format(time.RFC3339Nano), text)
	}
	for text, want := range map[string]string{
		"01/02/2027 08:00":     "day or the month first",
		"2027-03-14 02:30":     "does not exist in America/New_York",
		"2027-11-07 01:30":     "2027-11-07T01:30:00-04:00 or 2027-11-07T01:30:00-05:00",
		"2027-02-30 08:00":     "real date",
		"3/15/27 08:00":        "real date",
		"46461.33":             "real date",
		"2027-03-15 25:00":     "must have times",
		"2027-03-15 08:00 CST": "must be a time such as",
	} {
		_, err := readStandings(t, "userId;opensAt\nS;"+text)
		require.ErrorContains(t, err, want, text)
	}
}

func TestBlankStandingCellsClear(t *testing.T) {
	edits, err := readStandings(t, "Student ID,Opens At,Credit Limit,Hold\nA,,,No\nB,,19.5,Unpaid balance\n")
	require.NoError(t, err)
	assert.Equal(t, []enrollment.StandingEdit{
		{Row: 2, UserID: "A", OpensAt: new(*time.Time), MaxCredits: new(*float64), Hold: new("")},
		{Row: 3, UserID: "B", OpensAt: new(*time.Time), MaxCredits: new(new(19.5)), Hold: new("Unpaid balance")},
	}, edits)

	_, err = readStandings(t, "userId,Advisor\nA,B")
	require.ErrorContains(t, err, `"userId", "Advisor"`)
}

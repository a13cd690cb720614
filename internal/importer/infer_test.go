package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"registrar/internal/enrollment"
)

func TestInferredLinks(t *testing.T) {
	for name, c := range map[string]struct{ columns, rows, want, warning string }{
		"a lecture and labs":   {"", "001,Lecture / 101,Lab / 102,Lab", "1|LAB / 2|LEC / 3|LEC", ""},
		"three components":     {"", "001,Seminar / 101,Lab / 102,Recitation", "1|LAB; REC / 2|SEM / 3|SEM", ""},
		"labs alone":           {"", "001,Lab / 002,Lab", "1 / 2", ""},
		"a lecture or seminar": {"", "001,Lecture / 002,Seminar / 101,Discussion", "1|DIS / 2 / 3|LEC", "GEO 1-002 (SEM) is not linked"},
		"hundreds":             {"", "100,LEC / 101,DIS / 200,SEM / 201,DIS", "1|DIS|100 / 2|LEC|100 / 3|DIS|200 / 4|SEM|200", ""},
		"hundreds by chance":   {"", "100,LEC / 200,LEC / 101,LAB / 102,LAB", "1|LAB / 2|LAB / 3|LEC / 4|LEC", ""},
		"letters":              {"", "AL1,LEC / AD1,DIS / BL1,LEC / BDA,DIS", "1|DIS|A / 2|LEC|A / 3|DIS|B / 4|LEC|B", ""},
		"a cancelled lab":      {",Status", "001,LEC,Open / 101,LAB,Cancelled", "1 / 2", "is not linked"},
		"a lab with no seats":  {",Seats", "001,LEC,9 / 101,LAB,0", "1 / 2", "is not linked"},
		"a clash":              {",Days", "001,LEC,M 9-11am / 101,LAB,M 10-11am", "1 / 2", "is not linked"},
		"companions that clash": {
			",Days", "001,LEC,M 9-11am / 101,DIS,F 9-11am / 102,LAB,F 9-11am", "1|DIS / 2|LEC / 3", "GEO 1-102 (LAB) is not linked",
		},
		"one topic has a lab": {",Topic", "001,LEC,Ice / 002,LEC,Lava / 101,LAB,Lava", "1|001|true / 2|LAB|002|true / 3|LEC|002", ""},
		"a lab is a topic":    {",Topic", "001,LEC,Ice / 002,LEC,Lava / 003,LAB,Sand", "1|true / 2|true / 3", ""},
		"one topic":           {",Topic", "001,SEM,Ice / 002,SEM,ice / 003,SEM,", "1 / 2 / 3", ""},
		"topics in titles":    {",Title", "001,SEM,Topics: Ice / 002,SEM,Topics: Lava", "1|true / 2|true", ""},
		"independent study":   {"", "001,Independent Study", "1|true", ""},
		"associated classes":  {",Associated Class", "1,LEC,1 / 2,LEC,2 / 3,LAB,1 / 4,STO,2 / 5,LAB,9999", "1|LAB|1 / 2|LAB; STO|2 / 3|LEC|1 / 4|LEC|2 / 5|LEC", ""},
		"link identifiers":    {",Link Identifier", "1,LEC,A1 / 2,LEC,A2 / 3,LAB,B1 / 4,LAB,B2", "1|LAB|1 / 2|LAB|2 / 3|LEC|1 / 4|LEC|2", ""},
		"a studio":            {",Units", "001,LEC,3 / 101,Studio,0", "1 / 2", "STO sections with no credits"},
	} {
		t.Run(name, func(t *testing.T) {
			lines := []string{"CRN,Code,Section,Type" + c.columns}
			for i, row := range strings.Split(c.rows, " / ") {
				lines = append(lines, fmt.Sprintf("%d,GEO 1,%s", i+1, row))
			}
			s := newTerm(t)
			warnings := strings.Join(s.load(strings.Join(lines, " / ")).Warnings, "\n")
			assert.Equal(t, c.want, s.show("needs group repeatable"))
			assert.Contains(t, warnings, c.warning)
			assert.Equal(t, c.warning == "", warnings == "", warnings)
		})
	}
}

func TestInferredPools(t *testing.T) {
	const header = "CRN,Code,Section,Type,Seats,"
	for file, want := range map[string]string{
		`Combined With / 1,GEO 1,001,LEC,20,"GEO 1-001, ART 2-001" / 2,ART 2,1,LEC,20,GEO 1-001`:                "[{T:ART-2-1 20}]",
		"Combined With / 1,GEO 1,1,LEC,20,2 / 2,ART 2,1,LEC,5,3 / 3,BIO 3,1,LEC,5,":                             "[{T:ART-2-1 30}]",
		"Cross-listed As / 1,GEO 1,1,LEC,20,ART 2 / 2,ART 2,1,LEC,20,GEO 1":                                     "[{T:ART-2-1 20}]",
		"Cross List,Cross List Capacity / 1,GEO 1,1,LEC,20,X7,25 / 2,ART 2,1,LEC,20,X7,25 / 3,BIO 3,1,LEC,9,,0": "[{T:ART-2-1 25}]",
		"Cross Listed / 1,GEO 1,1,LEC,20,Y / 2,ART 2,1,LEC,20,Y":                                                "[]",
		"XLST_GROUP / 1,GEO 1,1,LEC,20,A / 2,GEO 1,2,DIS,9,A / 3,ART 2,1,LEC,20,A / 4,ART 2,2,DIS,9,A":          "[{T:ART-2-1 20} {T:ART-2-2 9}]",
	} {
		assert.Equal(t, want, fmt.Sprint(newTerm(t).load(header+file).Pools), file)
	}
	result := newTerm(t).load(header + "Combined With / 1,GEO 1,1,LEC,20,ART 2-001")
	assert.Equal(t, []string{`Row 2: GEO 1-1 is combined with "ART 2-001", which matches no one section.`}, result.Warnings)

	s := newTerm(t)
	long := strings.Repeat("9", 45)
	assert.Equal(t, []enrollment.Pool{{ID: "T:1", Capacity: 5}}, s.load(header+"Pool / 1,GEO 1,"+long+",LEC,5,A / 2,GEO 2,1,LEC,5,A").Pools)
}

func TestAnImportKeepsCorrections(t *testing.T) {
	const file = "CRN,Code,Section,Type,Seats,Combined With,Instructor,Days / 1,GEO 1,1,LEC,20,,Ann Lee,M 9-10am / 2,GEO 1,2,LAB,20,,, / " +
		"3,ART 2,1,IND,5,4,, / 4,BIO 3,1,SEM,5,5,, / 5,LAW 4,1,SEM,5,,,"
	const shown = "needs repeatable poolId"
	s := newTerm(t)
	s.load(file)
	inferred := s.show(shown)
	s.course("1").Needs, s.course("2").Needs, s.course("3").Repeatable, s.course("5").PoolID, s.Pools[0].Capacity = nil, nil, false, "", 8
	s.course("1").Instructors[0].UserID, s.course("1").Meetings[0].Room = "ann", "Hall 3"

	result := s.load(file + " / 6,GEO 1,3,LAB,20,,,")
	assert.Equal(t, "1|ann|Hall 3 / 2 / 3|T:ART-2-1 / 4|T:ART-2-1 / 5 / 6", s.show(shown+" instructorIds rooms"))
	assert.Equal(t, 5, result.Inferred.Kept.Count)
	assert.Equal(t, 8, s.Pools[0].Capacity)

	s.Reinfer = true
	result = s.load(file)
	assert.Equal(t, inferred+" / 6", s.show(shown))
	assert.Equal(t, 5, s.Pools[0].Capacity)
	assert.Equal(t, []string{"T:6 (GEO 1-3)"}, result.Inferred.Missing.Examples)
	assert.True(t, s.course("6").Active)
}

func TestInferencesFollowTheFile(t *testing.T) {
	const header = "CRN,Code,Section,Type,Seats,Status,Pool / "
	s := newTerm(t)
	s.load(header + "1,GEO 1,1,LEC,20,,A / 2,ART 2,1,LEC,20,,A")
	s.load(header + "3,GEO 1,2,LAB,9,,")
	assert.Equal(t, "1|LAB / 2 / 3|LEC", s.show("needs"))

	s.load(header + "1,GEO 1,1,LEC,30,,A / 2,ART 2,1,LEC,30,,A / 4,AAA 1,1,LEC,30,,A / 3,GEO 1,2,LAB,9,Cancelled,")
	assert.Equal(t, "1|true|T:ART-2-1 / 2|true|T:ART-2-1 / 3|false / 4|true|T:ART-2-1", s.show("needs isActive poolId"))
	assert.Equal(t, []enrollment.Pool{{ID: "T:ART-2-1", Capacity: 30}}, s.Pools)
}

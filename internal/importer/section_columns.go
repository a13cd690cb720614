package importer

import (
	"slices"
	"strings"

	"registrar/internal/enrollment"
)

const (
	subjectKeys = "subject subjectcode subj subjcode subjectarea coursesubject mnemonic prefix courseprefix " +
		"dept deptcode department departmentcode coursedepartment"
	wholeCodeKeys = "code coursecode course subjectcourse courselisting courseid class classcode module modulecode unitcode " +
		"coursesection sectionname section coursenumber coursetitle"
	catalogNumberKeys = "catalognumber catalognbr catalogno catalog catnbr catno coursenumber coursenum courseno coursenbr " +
		"crsenumb crsenum crse courselevel number num nbr no course coursecode code"
	classNumberKeys = "crn classnumber classnbr classnum classno callnumber callnum callno sln uniquenumber indexnumber " +
		"registrationnumber sectionid classid"
	// crossListIDKeys name a column that holds one id for each cross-listing.
	crossListIDKeys = "poolid pool crosslistid crosslistgroup crosslistgroupid crosslistcode crosslistingid crosslistidentifier " +
		"xlistid xlistgroup xlistcode xlstgroup xlgroup xlid combinedsectionid combinedsectionsid combinedid sctncombinedid"
)

// placeCode binds these.
var (
	codeField    = field{name: "code", keys: "code coursecode course courselisting coursesection catalognumber catalognbr coursenumber", placed: true}
	subjectField = field{name: "subject", keys: "subject subj mnemonic", placed: true}
)

// dayFields are for a file with a column for each day of the week.
var dayFields = []string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}

var sectionFields = func() []field {
	fields := []field{
		codeField, subjectField,
		{name: "number", keys: "number courseid " + classNumberKeys, words: classNumbers, placed: true},
		{
			name: "section", words: "section, section number, section code", placed: true,
			keys: "section sectionnumber sectionno sectioncode classsection sec sect seqnumb sequencenumber seq coursesection sectionname",
		},
		{name: "component", keys: "component componentcode coursecomponent ssrcomponent scheduletype scheduletypedescription schedtype " +
			"schdcode schd instructionalformat sectiontype classtype activitytype activity type typecode coursetype format"},
		{name: "topic", keys: "topic topictitle coursetopic classtopic sectiontopic subtitle coursesubtitle"},
	}
	for _, f := range courseFields {
		switch f.name {
		case "courseId", "idPrefix", "section":
			continue
		case "courseName":
			f.keys += " sectiontitle longtitle"
		case "totalCapacity":
			f.keys += " sectioncapacity classcapacity maxenrl enrolledcapacity"
		case "enrollment":
			f.keys += " enrltot"
		case "termId":
			f.keys = "termid termcode yearterm strm term semester academicperiod"
		case "credits":
			f.keys += " cred minunits unitsminimum credithourlow"
		case "meetings":
			f.keys += " meetingpatterns pattern pat"
		case "from", "until":
			f.fits = isDate
		}
		fields = append(fields, f)
	}
	fields = append(fields,
		field{name: "creditsMax", keys: "creditsmax credithourhigh", words: "max credits", fillers: "hours", fits: parses(parseCredits)},
		field{name: "dates", keys: "dates date meetingdates meetingdate classdate sessiondate daterange startenddate startenddates"},
		field{name: "building", keys: "building bldg buildingcode bldgcode buildingname"},
		field{name: "room", keys: "room rooms roomnumber roomno roomcode classroom facilityid facilid facility " +
			"location locations courselocation meetinglocation where venue"},
		field{name: "instructors", keys: "instructors instructor instructorname instructornames primaryinstructor faculty facultyname " +
			"courseinstructor teacher teachers professor lecturer instructorlastname"},
		field{name: "instructorGivenName", keys: "instructorgivenname instructorfirstname"},
		field{name: "instructorIds", keys: "instructorids"},
		field{name: "status", keys: "status sectionstatus classstatus classstat enrollmentstatus"},
		field{name: "poolId", keys: crossListIDKeys},
		field{name: "combinedWith", keys: "combinedwith combinedsections combinedsection combined crosslistedwith crosslistwith " +
			"crosslistedas crosslistedsections crosslistings crosslisting crosslisted crosslist xlist xlst xlisted meetswith"},
		field{name: "poolCapacity", keys: "poolcapacity crosslistcapacity crosslistcap crosslistmax crosslistlimit crosslistmaxenrollment " +
			"crosslistmaximum xlistcapacity xlistcap xlistmax xlstmax xlstmaxenrl xlcap xlcapacity xlmax combinedcapacity combinedcap " +
			"combinedlimit combinedenrollmentcapacity combinedenrollmentlimit combinedenrlcap combinedsectioncapacity"},
		field{name: "link", keys: "link linkid linkident linkidentifier linkgroup linkcode associatedclass assocclass association"},
	)
	fields = append(fields, eligibilityFields...)
	for _, day := range dayFields {
		short := day[:3]
		keys := []string{day, short, day + "ind", short + "ind", short + "day", strings.TrimSuffix(day, "day")}
		fields = append(fields, field{name: day, keys: strings.Join(keys, " ")})
	}
	return fields
}()

// placer returns a function that binds a field to the first of some keys whose column's values fit.
func (t *table) placer(mapped map[string]string) func(name, keys string, fits func(string) bool) {
	return func(name, keys string, fits func(string) bool) {
		if _, chosen := mapped[name]; chosen || t.has(name) {
			return
		}
		for k := range strings.FieldsSeq(keys) {
			if i := t.find(k); i >= 0 && !t.bound(i) && (fits == nil || len(t.sample) == 0 || t.mostly(i, fits)) {
				t.columns[name] = i
				return
			}
		}
	}
}

// placeCode binds code, and subject too if the code's column has only the number.
func placeCode(_ schema, t *table, mapped map[string]string) {
	place := t.placer(mapped)
	// Alone, these could be a subject's or a section's number too.
	place("code", "code coursecode course subjectcourse courselisting shortname", isWholeCode)
	if i, found := t.columns["code"]; !found || !t.mostly(i, isWholeCode) {
		place("subject", subjectKeys, isCode)
		if place("subject", subjectKeys, nil); t.has("subject") {
			place("code", catalogNumberKeys, hasDigit)
		}
	}
	if !t.has("code") {
		if mapped["subject"] == "" {
			t.unbind("subject")
		}
		place("code", wholeCodeKeys, isWholeCode)
		place("code", "code coursecode course coursenumber", hasDigit)
		place("code", "code coursecode", nil)
	}
}

// placeIdentity binds the columns that say which section a row is. Their names mean different things from campus
// to campus, as Number and Course do, so their values decide.
func placeIdentity(s schema, t *table, mapped map[string]string) {
	placeCode(s, t, mapped)
	place := t.placer(mapped)
	place("number", classNumberKeys, nil)
	for _, i := range s.candidates(t, field{words: classNumbers}, meanings) {
		place("number", key(t.header.cells[i]), nil)
	}
	if i := t.find("number"); i >= 0 && t.has("code") && slices.ContainsFunc(t.sample, func(r row) bool {
		return !strings.Contains(r.cell(t.columns["code"]), r.cell(i))
	}) {
		place("number", "number", nil)
	}
	place("section", s.fields[3].keys, nil)
	if !t.has("section") {
		place("number", "id", isNumber)
	}
}

// reviewSectionColumns unbinds what a usual name bound, but whose values are something else.
func reviewSectionColumns(t *table, mapped map[string]string) {
	holds := func(name string, test func(string) bool) bool {
		return t.has(name) && mapped[name] == "" && t.mostly(t.columns[name], func(cell string) bool { return cell != "" && test(cell) })
	}
	for clock, date := range map[string]string{"start": "from", "end": "until"} {
		if holds(clock, isDate) {
			if _, chosen := mapped[date]; !chosen && !t.has(date) {
				t.columns[date] = t.columns[clock]
			}
			t.unbind(clock)
		}
	}
	for _, name := range []string{"from", "until", "dates"} {
		if holds(name, func(cell string) bool { return !hasDate.MatchString(plain(cell)) && !isUnscheduled(cell) }) {
			t.warn("%s has no dates with a four-digit year, so it is not read.", t.nameOf(name))
			t.unbind(name)
		}
	}
	for _, name := range []string{"combinedWith", "poolId", "link"} {
		if holds(name, isYesOrNo) {
			t.warn("%s says only yes or no, and not which sections go together, so it is not read.", t.nameOf(name))
			t.unbind(name)
		}
	}
	if holds("link", func(cell string) bool { return strings.Contains(cell, "/") }) {
		t.unbind("link") // It is a web address.
	}
	// Beside the course's own title, a section's is its topic.
	if _, chosen := mapped["topic"]; !chosen && !t.has("topic") {
		t.bindFirst("topic", "sectiontitle")
	}
	if holds("component", isDeliveryMode) {
		t.unbind("component")
	}
	if !t.has("instructors") {
		t.unbind("instructorGivenName", "instructorIds")
	}
	if !t.has("poolId") && !t.has("combinedWith") {
		t.unbind("poolCapacity")
	}
	timed := t.has("times") || t.has("start") && t.has("end")
	if timed && !t.has("meetings") && (t.has("dates") || slices.ContainsFunc(dayFields, t.has)) &&
		!holds("times", func(cell string) bool { return !hasDigit(cell[:1]) && !isUnscheduled(cell) }) {
		return // The days come from the dates, or from their own columns.
	}
	t.unbind(dayFields...)
	if reviewMeetingColumns(t, mapped); !t.has("meetings") {
		t.unbind("dates", "building", "room")
	}
}

// survey reads the whole file for what no one row can say: its terms, and whether days or months come first in dates.
func (t *table) survey() (terms []string) {
	const mostTerms = 1000
	seen := map[string]bool{}
	var dayFirst, monthFirst bool
	for r, err := range t.rows {
		if err != nil {
			break // The walk will report it.
		}
		if r.number <= t.header.number {
			continue
		}
		if i, ok := t.columns["termId"]; ok {
			if term := r.cell(i); term != "" && !seen[key(term)] && len(terms) < mostTerms && t.notData(r, true) == "" {
				seen[key(term)], terms = true, append(terms, term)
			}
		}
		for _, name := range []string{"from", "until", "dates"} {
			if i, ok := t.columns[name]; ok {
				for _, m := range slashedDates.FindAllStringSubmatch(r.cell(i), 2) {
					dayFirst, monthFirst = dayFirst || number(m[1]) > 12, monthFirst || number(m[2]) > 12
				}
			}
		}
	}
	switch {
	case dayFirst && !monthFirst:
		t.dateOrder = "$3-$2-$1"
	case monthFirst && !dayFirst:
		t.dateOrder = "$3-$1-$2"
	}
	return terms
}

// chooseTerm returns the file's own name for the term whose rows are read, or "" if all are.
func chooseTerm(t *table, terms []string, o SectionOptions) (string, error) {
	names := []string{o.Term.ID, o.Term.Name}
	if o.FileTerm != "" {
		names = []string{o.FileTerm}
	}
	for _, name := range names {
		if i := slices.IndexFunc(terms, func(term string) bool { return name != "" && termKey(term) == termKey(name) }); i >= 0 {
			return terms[i], nil
		}
	}
	switch {
	case o.FileTerm != "" && len(terms) == 0:
		return "", enrollment.Invalid("fileTerm", "needs a column of terms; name one %s; %s", t.byMap("termId", "Column"), t.found())
	case o.FileTerm != "" || len(terms) > 1:
		shown := make([]string, min(len(terms), 10))
		for i := range shown {
			shown[i] = quote(terms[i])
		}
		return "", enrollment.Invalid("fileTerm", "%smust say which term of %s goes into %s; the file has %s. To read every row, %s",
			t.wording.Pick("(--file-term) ", ""), t.nameOf("termId"), o.Term.ID, strings.Join(shown, ", "), t.leaveOut("termId", "Term"))
	case len(terms) == 1:
		t.warn("The file's term, %s, is read as %s.", quote(terms[0]), o.Term.ID)
	}
	return "", nil
}

// termKey is the same for "Spring 2027" and "2027-SPRING".
func termKey(term string) string {
	return strings.Join(slices.Sorted(slices.Values(lettersOrDigits.FindAllString(plain(term), -1))), " ")
}

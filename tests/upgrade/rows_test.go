package upgrade_test

import "net/http"

// settledRows are those of storeRows, which nothing touches until checkRows.
const settledRows = `
	SELECT concat_ws(' ', enrollment_id, course_id, user_id, status, epoch, seq, replaces, created_at) FROM enrollments
	WHERE course_id IN ('ART', 'BIO', 'CHEM', 'POPULAR') ORDER BY course_id, user_id`

// storeRows gives POPULAR a waitlist whose order is neither that of the ids nor that of the rows.
func storeRows(c *campus) {
	c.addStudents("seated", "dropped", "swapped", "wait-a", "wait-b", "wait-c")
	c.addCourses(1, "ART", "BIO", "CHEM", "POPULAR")
	c.accept(add("dropped", "ART"), drop("dropped", "ART"), add("swapped", "BIO"), swapOrWait("swapped", "BIO", "CHEM"))
	c.awaitIdle()
	c.accept(
		add("seated", "POPULAR"), add("wait-a", "ART"),
		addOrWait("wait-b", "POPULAR"), addOrWait("wait-c", "POPULAR"), swapOrWait("wait-a", "ART", "POPULAR"),
		drop("wait-b", "POPULAR"),
	)
	c.awaitIdle()
	c.accept(addOrWait("wait-b", "POPULAR"))
	awaitStoredPlaces(c)
}

func awaitStoredPlaces(c *campus) {
	c.awaitPlaces("seated", places{"POPULAR": "CONFIRMED"})
	c.awaitPlaces("dropped", places{"ART": "CANCELLED"})
	c.awaitPlaces("swapped", places{"BIO": "CANCELLED", "CHEM": "CONFIRMED"})
	c.awaitPlaces("wait-c", places{"POPULAR": "WAITLISTED 1"})
	c.awaitPlaces("wait-a", places{"POPULAR": "WAITLISTED 2", "ART": "CONFIRMED"})
	c.awaitPlaces("wait-b", places{"POPULAR": "WAITLISTED 3"})
}

func checkRows(c *campus) {
	awaitStoredPlaces(c)
	c.refuse("ALREADY_ENROLLED", add("seated", "POPULAR"))
	c.refuse("COURSE_FULL", add("newcomer", "ART"), add("newcomer", "CHEM"), add("newcomer", "POPULAR"))
	c.accept(add("dropped", "BIO"), addOrWait("swapped", "POPULAR"))

	c.accept(drop("seated", "POPULAR"))
	c.awaitPlaces("wait-c", places{"POPULAR": "CONFIRMED"})
	c.accept(drop("wait-c", "POPULAR"))
	c.awaitPlaces("wait-a", places{"POPULAR": "CONFIRMED", "ART": "CANCELLED"})
	c.awaitPlaces("wait-b", places{"POPULAR": "WAITLISTED 1"})
	c.awaitPlaces("swapped", places{"BIO": "CANCELLED", "CHEM": "CONFIRMED", "POPULAR": "WAITLISTED 2"})
}

func storeRules(c *campus) {
	c.addStudents("busy", "held")
	c.admin(http.MethodPut, "/admin/terms/FALL", `{"maxCredits": 6}`).Want(http.StatusOK)
	c.admin(http.MethodPut, "/admin/terms/FALL/students/held", `{"hold": "Unpaid fees"}`).Want(http.StatusOK)
	monday := []map[string]any{{"days": []string{"MON"}, "start": "09:00", "end": "10:00"}}
	for _, course := range []map[string]any{
		{"courseId": "TAKEN", "credits": 4, "meetings": monday},
		{"courseId": "CLASHING", "credits": 1, "meetings": monday},
		{"courseId": "HEAVY", "credits": 3},
		{"courseId": "LIGHT", "credits": 2},
	} {
		course["courseName"], course["totalCapacity"], course["termId"] = "A course with rules", 10, "FALL"
		c.admin(http.MethodPost, "/courses", course).Want(http.StatusCreated)
	}
	c.accept(add("busy", "TAKEN"))
}

func checkRules(c *campus) {
	c.refuse("ON_HOLD", add("held", "LIGHT"))
	c.refuse("TIME_CONFLICT", add("busy", "CLASHING"))
	c.refuse("CREDIT_LIMIT", add("busy", "HEAVY"))
	c.accept(add("busy", "LIGHT"))
}

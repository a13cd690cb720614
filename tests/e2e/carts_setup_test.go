package e2e_test

import "net/http"

// wish is an item of a cart.
func wish(course string, alternates ...string) fields {
	item, others := fields{"courseId": course}, []fields{}
	for _, id := range alternates {
		others = append(others, fields{"courseId": id})
	}
	if len(others) > 0 {
		item["alternates"] = others
	}
	return item
}

func (c campus) cartPath(student string) string {
	return "/users/" + student + "/carts/" + c.id("TERM")
}

// enter saves one cart for each of some students, for the draw.
func (c campus) enter(students []string, items ...fields) {
	c.t.Helper()
	for _, student := range students {
		c.sendFields(student, http.MethodPut, c.cartPath(student), fields{"items": items, "enterDraw": true}).is(200)
	}
}

func (c campus) startDraw(term string, settings fields) answer {
	c.t.Helper()
	return c.sendFields(firstAdmin, http.MethodPost, "/admin/terms/"+term+"/draws", settings)
}

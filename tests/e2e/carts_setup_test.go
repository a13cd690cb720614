package e2e_test

import (
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"strings"

	"github.com/stretchr/testify/require"
)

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

func (f fields) and(name string, value any) fields {
	more := maps.Clone(f)
	more[name] = value
	return more
}

func (f fields) orWait() fields { return f.and("waitlist", true) }

func (f fields) with(courses ...string) fields { return f.and("with", courses) }

func cartOf(items ...fields) fields { return fields{"items": append([]fields{}, items...)} }

func (c campus) cartPath(student string) string {
	return "/users/" + student + "/carts/" + c.id("TERM")
}

func (c campus) saveCart(student string, cart fields) answer {
	c.t.Helper()
	return c.sendFields(student, http.MethodPut, c.cartPath(student), cart)
}

// enter saves one cart for each of some students, for the draw.
func (c campus) enter(students []string, items ...fields) {
	c.t.Helper()
	for _, student := range students {
		c.saveCart(student, cartOf(items...).and("enterDraw", true)).is(200)
	}
}

func (c campus) checkOutWithKey(student, key string, cart fields) answer {
	c.t.Helper()
	text, err := json.Marshal(cart)
	require.NoError(c.t, err)
	return c.raw(student, http.MethodPost, "/checkouts", string(text), "Idempotency-Key", key)
}

func (c campus) checkOut(student string, items ...fields) answer {
	c.t.Helper()
	return c.checkOutWithKey(student, rand.Text(), cartOf(items...)).decision()
}

func (c campus) checkCart(student string, cart fields) answer {
	c.t.Helper()
	return c.sendFields(student, http.MethodPost, "/checkouts/check", cart)
}

type itemOutcome struct{ CourseID, Outcome, Code, Error string }

// nameOf undoes id.
func (c campus) nameOf(id string) string { return strings.TrimPrefix(id, c.tag+"-") }

// brief gives each item as its course's name with its outcome, or with its code if it was refused.
func (c campus) brief(items ...itemOutcome) string {
	c.t.Helper()
	var words []string
	for _, item := range items {
		require.Equal(c.t, item.Outcome == "REFUSED", item.Code != "", "%+v", item)
		if item.Code != "" {
			item.Outcome = item.Code
		}
		words = append(words, c.nameOf(item.CourseID)+" "+item.Outcome)
	}
	return strings.Join(words, ", ")
}

// gives wants these outcomes of a checkout, as brief puts them.
func (a answer) gives(want string) {
	a.c.t.Helper()
	require.Equal(a.c.t, want, a.c.brief(decoded[struct{ Items []itemOutcome }](a).Items...))
}

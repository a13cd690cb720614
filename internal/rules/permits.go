package rules

import (
	"slices"

	"registrar/internal/enrollment"
)

// permit finds a permit that waives a rule for the part, and notes it as used.
func (j *judge) permit(rule enrollment.Waiver) *enrollment.Permit {
	for i := range j.student.Permits {
		p := &j.student.Permits[i]
		if !slices.Contains(p.Waives, rule) {
			continue
		}
		covers := func(c *Course) bool { return p.Covers(&c.Course) }
		// The credits of a lecture and its lab are one sum.
		if (covers(j.course) || (rule == enrollment.WaiveCreditLimit && j.adds(covers))) && !j.reached(p.ExpiresAt) {
			if !slices.Contains(j.permits, p.ID) {
				j.permits = append(j.permits, p.ID)
			}
			return p
		}
	}
	return nil
}

func (j *judge) waives(rule enrollment.Waiver) bool { return slices.Contains(j.request.Waivers, rule) }

// overCapacityBy names who allows the part a seat beyond the capacity, if anyone does. A permit enrolls nobody, so
// it does not count in a promotion.
func (j *judge) overCapacityBy() string {
	if j.waives(enrollment.WaiveCapacity) {
		return j.request.WaivedBy
	}
	if j.promoting {
		return ""
	}
	if p := j.permit(enrollment.WaiveCapacity); p != nil {
		return p.GrantedBy
	}
	return ""
}

package ledger

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

func TestOnlyADropThatExpectsAStatusHasANewFingerprint(t *testing.T) {
	fingerprintOf := func(status enrollment.Status) string {
		r := Request{Request: rules.Request{Items: []rules.Item{{CourseID: "A", Drop: true, IfStatus: status}}}, UserID: "u", Key: "k"}
		_, fingerprint := r.digests()
		return fingerprint
	}
	assert.Equal(t, "6KqnLxQ4", fingerprintOf(""), "journals hold this one")
	assert.NotEqual(t, fingerprintOf(""), fingerprintOf(enrollment.Waitlisted))
	assert.NotEqual(t, fingerprintOf(enrollment.Confirmed), fingerprintOf(enrollment.Waitlisted))
}

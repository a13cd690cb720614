package search

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

func TestOnlyACrowdIsShownSeatsFromMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		enrolled := 0
		r := newRecent(func(_ context.Context, ids []string) (courses []postgres.Course, _ error) {
			for _, id := range ids {
				courses = append(courses, postgres.Course{Course: enrollment.Course{ID: id}, Enrolled: enrolled})
			}
			return courses, nil
		})
		shown := func(id string) int {
			courses, err := r.byID(t.Context(), []string{id})
			require.NoError(t, err)
			return courses[id].Enrolled
		}
		for range exactBurst {
			enrolled++
			require.Equal(t, enrolled, shown("ART"))
		}

		enrolled++
		assert.Equal(t, exactBurst, shown("ART"), "from memory")
		assert.Equal(t, enrolled, shown("BIO"), "never read before")

		time.Sleep(recentFor)
		for range exactBurst {
			shown("BIO")
		}
		assert.Equal(t, enrolled, shown("ART"), "too old")
	})
}

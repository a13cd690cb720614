package api

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASeedIsGivenBackSoThatNoReaderRoundsIt(t *testing.T) {
	for sent, want := range map[string]string{`42`: `42`, `"42"`: `"42"`, `9007199254740991`: `9007199254740991`, `-9007199254740993`: `"-9007199254740993"`} {
		var s seed
		require.NoError(t, json.Unmarshal([]byte(sent), &s))
		back, err := json.Marshal(s)
		require.NoError(t, err)
		assert.Equal(t, want, string(back))
	}
}

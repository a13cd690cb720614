package api

import (
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"strconv"

	"github.com/danielgtaylor/huma/v2"
)

// seed is a draw's, which a campus may announce as a number or as words. An answer gives it back as it came, but
// for a number past mostExact, which goes back as text.
type seed struct {
	text    string
	numeric bool
}

// mostExact is the largest number that every JSON reader keeps.
const mostExact = 1<<53 - 1

func randomSeed() *seed {
	var bits [8]byte
	_, _ = rand.Read(bits[:]) // It never fails.
	return &seed{strconv.FormatUint(binary.BigEndian.Uint64(bits[:])&mostExact, 10), true}
}

func (s *seed) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &s.text)
	}
	var number int64
	err := json.Unmarshal(data, &number)
	s.text, s.numeric = strconv.FormatInt(number, 10), -mostExact <= number && number <= mostExact
	return err
}

func (s seed) MarshalJSON() ([]byte, error) {
	if s.numeric {
		return []byte(s.text), nil
	}
	return json.Marshal(s.text)
}

// Schema implements huma.SchemaProvider.
func (seed) Schema(huma.Registry) *huma.Schema {
	text := &huma.Schema{Type: huma.TypeString, MinLength: new(1), MaxLength: new(100)}
	text.PrecomputeMessages()
	return &huma.Schema{
		Description: "A whole number or a text, from which the order follows. A random number if a request leaves it out.",
		OneOf:       []*huma.Schema{{Type: huma.TypeInteger, Format: "int64"}, text},
	}
}

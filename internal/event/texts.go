package event

import (
	"bytes"
	"encoding/json"
	"strings"
)

// node is an object, a list or a string of a JSON document. A list's items have its key.
type node struct {
	key      string
	children []*node
	// A string has its text, and the place of its bytes in the document.
	text     string
	from, to int
}

// parseNodes returns nil for what is not JSON.
func parseNodes(document []byte) *node {
	if !json.Valid(document) { // This also bounds the depth.
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	var parse func(key string) *node
	parse = func(key string) *node {
		n, began := &node{key: key}, int(decoder.InputOffset())
		token, _ := decoder.Token()
		switch token := token.(type) {
		case string:
			n.text, n.from, n.to = token, began+bytes.IndexByte(document[began:], '"'), int(decoder.InputOffset())
		case json.Delim:
			for decoder.More() {
				if token == '{' {
					name, _ := decoder.Token()
					key, _ = name.(string)
				}
				n.children = append(n.children, parse(key))
			}
			_, _ = decoder.Token()
		}
		return n
	}
	return parse("")
}

// field returns the string that an object has under a key.
func (n *node) field(key string) string {
	for _, child := range n.children {
		if strings.EqualFold(child.key, key) { // As decoders do.
			return child.text
		}
	}
	return ""
}

// splice returns the document with other texts for some of its strings, which are in order. Every other byte stays.
func splice(document []byte, changed []*node) []byte {
	if len(changed) == 0 {
		return document
	}
	spliced, at := make([]byte, 0, len(document)), 0
	for _, n := range changed {
		spliced, at = append(append(spliced, document[at:n.from]...), Encode(n.text)...), n.to
	}
	return append(spliced, document[at:]...)
}

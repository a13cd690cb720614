package event

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"registrar/internal/enrollment"
)

// Redactor takes erased users out of records and events. By their ids alone it finds the fields that name them, and the
// reasons given about them. While an erasure runs, it also looks for their names in what was written about others.
// It is for one goroutine.
type Redactor struct {
	ids   map[string]bool
	names []string
	// inCatalog finds fewer names than inRemarks, since a namesake or a common word there must stay.
	inRemarks, inCatalog nameFinder
	met                  map[string]bool
}

// NewRedactor returns a Redactor that knows no names.
func NewRedactor(userIDs ...string) *Redactor {
	r := &Redactor{ids: map[string]bool{}, met: map[string]bool{}}
	for _, id := range userIDs {
		r.ids[id] = true
	}
	return r
}

// Seeking has the Redactor look for names and emails too: in the texts of courses only if their owner may teach.
func (r *Redactor) Seeking(names []string, teaches bool) *Redactor {
	const shortest = 3
	placeholders := strings.ToLower(enrollment.ErasedName + enrollment.ErasedText)
	r.names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		name = strings.TrimSpace(name)
		return len(name) < shortest || strings.Contains(placeholders, strings.ToLower(name)) || strings.HasSuffix(name, "@erased.invalid")
	})
	if r.inRemarks = findNames(r.names); teaches {
		oneWord := func(name string) bool { return !strings.ContainsFunc(name, func(r rune) bool { return !inWord(r) }) }
		r.inCatalog = findNames(slices.DeleteFunc(slices.Clone(r.names), oneWord))
	}
	return r
}

// Met lists the names and emails that it has taken out of fields, former ones among them.
func (r *Redactor) Met() []string { return slices.Sorted(maps.Keys(r.met)) }

// Clues are in lower case, of ASCII letters and digits. Whatever the Redactor would change has one of them.
func (r *Redactor) Clues() []string {
	var clues []string
	for _, text := range slices.AppendSeq(slices.Clone(r.names), maps.Keys(r.ids)) {
		clues = append(clues, clue(text))
	}
	return clues
}

// Text redacts free text.
func (r *Redactor) Text(text string) string {
	if r.ids[text] { // An id stays, even one that is an email.
		return text
	}
	return r.inRemarks.erase(text)
}

// JSON redacts a document that this program wrote.
func (r *Redactor) JSON(document []byte) []byte { return r.document(document, scope{}) }

// Record redacts whatever Kafka delivered.
func (r *Redactor) Record(value []byte) []byte {
	own := bytes.Contains(value, []byte(`"producer":"`+Producer+`"`)) || bytes.Contains(value, []byte(`"stamp":{`))
	return r.document(value, scope{foreign: !own})
}

// Event redacts an event that has been decoded.
func (r *Redactor) Event(e Received) Received {
	s := r.ofEntity(scope{foreign: e.Producer != Producer}, e.EntityType, e.EntityID)
	if r.ids[e.ActorID] {
		e.ActorName = r.replace(e.ActorName, enrollment.ErasedName)
	}
	if s.foreign {
		e.ActorName, e.EntityID, e.ActorID = r.Text(e.ActorName), r.Text(e.EntityID), r.Text(e.ActorID)
	}
	e.Reason = r.remark(e.Reason, s)
	if s.foreign || e.EntityType != Enrolled.EntityType { // The bulk of a trail, whose states have only ids.
		e.Before, e.After = string(r.document([]byte(e.Before), s)), string(r.document([]byte(e.After), s))
	}
	return e
}

// scope is what is known of a part of a document.
type scope struct {
	// about means that it is about an erased user, and person is their id if it describes that user.
	about  bool
	person string
	// foreign means that another system wrote it, so that any string may be free text.
	foreign bool
}

func (r *Redactor) ofEntity(s scope, entityType, id string) scope {
	switch entityType {
	case UserErased.EntityType:
		if r.ids[id] {
			s.about, s.person = true, id
		}
	case Enrolled.EntityType: // Both of its ids may have colons.
		for found := true; found; {
			_, id, found = strings.Cut(id, ":")
			s.about = s.about || r.ids[id]
		}
	default:
		s.about = s.about || (r.ids[id] && (s.foreign || topicOf(entityType, id) == UsersTopic))
	}
	return s
}

func (r *Redactor) document(document []byte, s scope) []byte {
	root := parseNodes(document)
	if root == nil {
		return []byte(r.Text(string(document)))
	}
	return splice(document, r.walk(&node{children: []*node{root}}, s, nil))
}

// walk appends the strings that it has changed.
func (r *Redactor) walk(n *node, s scope, changed []*node) []*node {
	s = r.ofEntity(s, n.field("entityType"), n.field("entityId"))
	if id := n.field("userId"); r.ids[id] {
		s.about, s.person = true, id
	} else if id != "" {
		s.about, s.person = false, ""
	}
	for _, child := range n.children {
		if child.text == "" {
			changed = r.walk(child, s, changed)
		} else if text := r.field(n, child.key, child.text, s); text != child.text {
			child.text, changed = text, append(changed, child)
		}
	}
	return changed
}

// field returns what becomes of one string of an object.
func (r *Redactor) field(of *node, key, text string, s scope) string {
	switch key {
	case "actorName":
		if r.ids[of.field("actorId")] {
			return r.replace(text, enrollment.ErasedName)
		}
	case "name", "username":
		if of.key == "actor" && r.ids[of.field("id")] || of.key != "actor" && s.person != "" {
			return r.replace(text, enrollment.ErasedName)
		}
		if of.key == "instructors" && of.field("userId") == "" {
			if text = r.inCatalog.erase(text); text == enrollment.ErasedText {
				return enrollment.ErasedName
			}
		}
	case "email":
		if s.person != "" {
			return r.replace(text, enrollment.ErasedEmail(s.person))
		}
	case "reason", "hold", "error":
		return r.remark(text, s)
	case "courseName", "description", "topic":
		text = r.inCatalog.erase(text)
	case "beforeState", "afterState": // The flat shape wraps them in strings.
		return string(r.document([]byte(text), s))
	case "eventId", "eventType", "action":
		return text
	}
	if s.foreign {
		return r.Text(text)
	}
	return text
}

func (r *Redactor) replace(text, placeholder string) string {
	if text == "" || text == placeholder {
		return text
	}
	r.met[text] = true
	return placeholder
}

// remark erases all of what was written about the user, since it may name them in any way.
func (r *Redactor) remark(text string, s scope) string {
	if s.about && text != "" {
		return enrollment.ErasedText
	}
	return r.Text(text)
}

// Concerns reports whether a change was made by or for an erased user.
func (r *Redactor) Concerns(c *enrollment.Change) bool { return r.ids[c.UserID] || r.ids[c.Actor.ID] }

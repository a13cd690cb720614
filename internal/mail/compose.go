// Package mail sends the outbox over SMTP, and keeps what each user wants of it.
package mail

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	htmltemplate "html/template"
	netmail "net/mail"
	"slices"
	"strings"
	texttemplate "text/template"
	"unicode"

	gomail "github.com/wneessen/go-mail"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

var (
	//go:embed message.txt
	textSource string
	//go:embed message.html
	htmlSource string

	textBody = texttemplate.Must(texttemplate.New("").Parse(textSource))
	htmlBody = htmltemplate.Must(htmltemplate.New("").Parse(htmlSource))
)

// Letterhead is what all messages share.
type Letterhead struct {
	From netmail.Address
	// PublicURL has no trailing slash. Without one, a message has no links.
	PublicURL string
}

// ParseFrom reads a sender, with or without a name.
func ParseFrom(text string) (netmail.Address, error) {
	from, err := netmail.ParseAddress(text)
	if err != nil || !isASCII(from.Address) {
		return netmail.Address{}, errors.New("must be one ASCII address, as in registrar@example.edu or Registrar <registrar@example.edu>")
	}
	return *from, nil
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

// page is what the templates show.
type page struct {
	Name, Subject  string
	Lines          []string
	Link, Settings string
}

func (h Letterhead) page(m postgres.Mail) page {
	p := page{Name: enrollment.OneLine(m.Name), Subject: enrollment.OneLine(m.Subject), Lines: strings.FieldsFunc(m.Message, func(r rune) bool { return r == '\n' || r == '\r' })}
	if h.PublicURL != "" {
		p.Link, p.Settings = h.PublicURL+m.Link, h.PublicURL+"/settings"
	}
	return p
}

// Text is the plain part of a message.
func (h Letterhead) Text(m postgres.Mail) (string, error) {
	var text strings.Builder
	err := textBody.Execute(&text, h.page(m))
	return text.String(), err
}

// messageID is the same for every try, and after a restore, so that a mailbox can drop a second copy.
func (h Letterhead) messageID(m postgres.Mail) string {
	sum := sha256.Sum256([]byte(m.EventID + "\x00" + m.UserID))
	return fmt.Sprintf("%x%s", sum[:16], h.From.Address[strings.LastIndex(h.From.Address, "@"):])
}

var errBadAddress = errors.New("the user's email is not an address that mail can be sent to")

func (h Letterhead) compose(m postgres.Mail) (*gomail.Msg, error) {
	// The catalog takes nearly anything with an @, and this must come to exactly one recipient.
	to, err := netmail.ParseAddress(m.Email)
	if err != nil || to.Address != m.Email {
		return nil, errBadAddress
	}
	p := h.page(m)
	// net/mail leaves these two as they are, and a reader would take them for an encoded word and an escape.
	if !strings.Contains(p.Name, "=?") && !strings.Contains(p.Name, `\`) {
		to.Name = p.Name
	}
	msg := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	msg.FromMailAddress(&h.From)
	msg.ToMailAddress(to)
	msg.Subject(subjectHeader(p.Subject))
	msg.SetMessageIDWithValue(h.messageID(m))
	msg.SetDateWithValue(m.OccurredAt)
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	msg.SetGenHeader(gomail.HeaderXAutoResponseSuppress, "OOF, AutoReply")
	if p.Settings != "" {
		msg.SetListUnsubscribe(p.Settings)
	}
	return msg, errors.Join(msg.SetBodyTextTemplate(textBody, p), msg.AddAlternativeHTMLTemplate(htmlBody, p))
}

const maxSubjectRunes = 150

// subjectHeader encodes a subject that looks encoded already. Package mime would leave it for the reader to decode.
func subjectHeader(subject string) string {
	runes := []rune(subject)
	if len(runes) > maxSubjectRunes {
		runes = append(runes[:maxSubjectRunes-1], '…')
	}
	if !strings.Contains(subject, "=?") {
		return string(runes)
	}
	const runesPerWord = 11 // An encoded word has room for 45 bytes.
	var words []string
	for word := range slices.Chunk(runes, runesPerWord) {
		words = append(words, "=?UTF-8?b?"+base64.StdEncoding.EncodeToString([]byte(string(word)))+"?=")
	}
	return strings.Join(words, " ")
}

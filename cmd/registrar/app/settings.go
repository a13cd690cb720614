// Package app holds the settings, and wires the roles together.
package app

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
)

// Stores says how to reach the four stores. Its tags are for kong, as are those of Settings.
type Stores struct {
	PostgresURL       string   `name:"postgres-url" help:"Postgres, as postgres://user:password@host/database."`
	RedisURL          string   `name:"redis-url" help:"Redis, as redis://host:port; or its sentinels, with ?master_name=NAME&addr=HOST:PORT."`
	KafkaBrokers      []string `help:"Kafka brokers, as host:port, separated by commas."`
	KafkaTopicPrefix  string   `help:"Goes before every topic and group, in a cluster that others share."`
	KafkaReplicas     uint8    `help:"The replicas of each new topic. By default, one for each broker that answers, up to three."`
	TemporalAddress   string   `help:"Temporal, as host:port."`
	TemporalNamespace string   `default:"default" help:"The Temporal namespace."`
	TemporalUIURL     string   `name:"temporal-ui-url" help:"Where people open the Temporal UI, for links to it."`
	// Grades is here since whatever reaches the ledger may decide.
	Grades string `help:"The grade scale: the passing grades from best to worst, a slash, and those that never count. By default, A+ to F and pass."`
	StoreCredentials
}

// Role is a part of the product that can run as a process of its own.
type Role string

// The roles.
const (
	Gateway       Role = "gateway"
	Enrollment    Role = "enrollment"
	Course        Role = "course"
	Worker        Role = "worker"
	Audit         Role = "audit"
	Notifications Role = "notifications"
)

// Settings are those of a serving process.
type Settings struct {
	Stores
	EventSettings
	RetentionSettings
	SignInSettings
	ServiceSettings
	MailSettings
	Listen      string   `default:"127.0.0.1:8080" help:"The address to serve on."`
	Roles       []Role   `default:"gateway,enrollment,course,worker,audit,notifications" help:"The roles to run."`
	CORSOrigins []string `name:"cors-origins" help:"Origins whose pages may call the API."`

	MetricsListen string `help:"An address to serve Prometheus metrics on, at /metrics. They need no sign-in."`
	Profiles      bool   `help:"Serve CPU and heap profiles at the address of the metrics too, under /debug/pprof."`

	EnrollRate  float64 `default:"5" help:"Adds and drops a second, for each user."`
	EnrollBurst int     `default:"10" help:"Adds and drops that a user may send at once."`
	OtherRate   float64 `default:"50" help:"Other calls a second, for each user or anonymous address."`
	OtherBurst  int     `default:"200" help:"Other calls that may come at once."`
}

func (s *Settings) has(roles ...Role) bool {
	return slices.ContainsFunc(roles, func(role Role) bool { return slices.Contains(s.Roles, role) })
}

func (s *Settings) enrollBucket() ledger.Bucket {
	return ledger.Bucket{PerSecond: s.EnrollRate, Burst: s.EnrollBurst}
}

// Check finds bad settings, other than the stores', without dialling anything.
func (s *Settings) Check() error {
	known := []Role{Gateway, Enrollment, Course, Worker, Audit, Notifications}
	for _, role := range s.Roles {
		if !slices.Contains(known, role) {
			return fmt.Errorf("REGISTRAR_ROLES: %q is not one of %v", role, known)
		}
	}
	if !(s.EnrollRate > 0 && s.OtherRate > 0 && s.EnrollBurst > 0 && s.OtherBurst > 0) {
		return errors.New("REGISTRAR_ENROLL_RATE, REGISTRAR_ENROLL_BURST, REGISTRAR_OTHER_RATE and REGISTRAR_OTHER_BURST must be above 0")
	}
	if err := s.checkEvents(); err != nil {
		return err
	}
	host, _, err := net.SplitHostPort(s.Listen)
	if err != nil {
		return fmt.Errorf("REGISTRAR_LISTEN must be host:port: %w", err)
	}
	if err := s.checkMail(); err != nil {
		return err
	}
	if s.has(Gateway) {
		if err := s.checkSignIn(host); err != nil {
			return err
		}
	}
	return s.checkServices()
}

// minSecretLength keeps out secrets that could be guessed.
const minSecretLength = 16

func checkSecret(setting, secret, purpose string) error {
	if len(secret) < minSecretLength || strings.ContainsFunc(secret, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return fmt.Errorf("%s must be set %s, to %d or more ASCII characters with no spaces; `openssl rand -hex 32` makes one",
			setting, purpose, minSecretLength)
	}
	return nil
}

// parseOrigin accepts a scheme and a host. Its error leaves out the text, which might hold a password.
func parseOrigin(setting, text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSuffix(text, "/"))
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "" || *u != (url.URL{Scheme: u.Scheme, Host: u.Host}) {
		return nil, fmt.Errorf("%s takes http://host:port or https://host:port, with no path", setting)
	}
	return u, nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || (err == nil && address.IsLoopback())
}

func (s *Stores) grades() (enrollment.Grades, error) {
	scale, err := enrollment.ParseGrades(cmp.Or(s.Grades, enrollment.DefaultGrades))
	if err != nil {
		return scale, fmt.Errorf("REGISTRAR_GRADES %w", err)
	}
	return scale, nil
}

package app

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
	"go.temporal.io/sdk/client"
)

// StoreCredentials holds the TLS settings and credentials that no store's URL has room for.
type StoreCredentials struct {
	RedisTLS TLSFiles `embed:"" prefix:"redis-tls-" group:"Store TLS and credentials"`

	KafkaUseTLS        bool     `name:"kafka-tls" group:"Store TLS and credentials" help:"Reach Kafka over TLS."`
	KafkaTLS           TLSFiles `embed:"" prefix:"kafka-tls-" group:"Store TLS and credentials"`
	KafkaSASLMechanism string   `name:"kafka-sasl-mechanism" default:"SCRAM-SHA-512" group:"Store TLS and credentials" help:"SCRAM-SHA-512, SCRAM-SHA-256 or PLAIN."`
	KafkaUsername      string   `group:"Store TLS and credentials" help:"The SASL user."`
	KafkaPassword      string   `group:"Store TLS and credentials" help:"The SASL password."`

	TemporalUseTLS bool     `name:"temporal-tls" group:"Store TLS and credentials" help:"Reach Temporal over TLS."`
	TemporalTLS    TLSFiles `embed:"" prefix:"temporal-tls-" group:"Store TLS and credentials"`
	TemporalAPIKey string   `name:"temporal-api-key" group:"Store TLS and credentials" help:"A Temporal API key. Turns TLS on."`
}

// TLSFiles adjust TLS for one store. Setting any of them turns it on.
type TLSFiles struct {
	CA         string `name:"ca" placeholder:"FILE" help:"The authorities to trust, as PEM, in place of the system's."`
	Cert       string `placeholder:"FILE" help:"A client certificate, as PEM."`
	Key        string `placeholder:"FILE" help:"The client certificate's key, as PEM."`
	ServerName string `placeholder:"NAME" help:"The name on the server's certificate, if it is not the host's."`
}

// config returns nil if TLS is off. The prefix is that of the settings.
func (f TLSFiles) config(prefix string, on bool) (*tls.Config, error) {
	if !on && f == (TLSFiles{}) {
		return nil, nil
	}
	// Someone may have put the key itself in a setting, which a file's error would repeat.
	if strings.Contains(f.CA+f.Cert+f.Key, "-----BEGIN") {
		return nil, fmt.Errorf("%[1]s_CA, %[1]s_CERT and %[1]s_KEY take the names of files, not their content", prefix)
	}
	config := &tls.Config{ServerName: f.ServerName}
	if f.CA != "" {
		authorities, err := os.ReadFile(f.CA)
		if err != nil {
			return nil, fmt.Errorf("%s_CA: %w", prefix, err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(authorities) {
			return nil, fmt.Errorf("%s_CA: %s holds no PEM certificate", prefix, f.CA)
		}
	}
	if (f.Cert == "") != (f.Key == "") {
		return nil, fmt.Errorf("%[1]s_CERT and %[1]s_KEY must be set together", prefix)
	}
	if f.Cert != "" {
		certificate, err := tls.LoadX509KeyPair(f.Cert, f.Key)
		if err != nil {
			return nil, fmt.Errorf("%[1]s_CERT and %[1]s_KEY: %[2]w", prefix, err)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}

func (s *Stores) kafkaOptions() ([]kgo.Opt, error) {
	var options []kgo.Opt
	secure, err := s.KafkaTLS.config("REGISTRAR_KAFKA_TLS", s.KafkaUseTLS)
	if err != nil {
		return nil, err
	}
	if secure != nil {
		options = append(options, kgo.DialTLSConfig(secure))
	}
	if (s.KafkaUsername == "") != (s.KafkaPassword == "") {
		return nil, errors.New("REGISTRAR_KAFKA_USERNAME and REGISTRAR_KAFKA_PASSWORD must be set together")
	}
	if s.KafkaUsername == "" {
		return options, nil
	}
	user := scram.Auth{User: s.KafkaUsername, Pass: s.KafkaPassword}
	switch strings.ToUpper(s.KafkaSASLMechanism) {
	case "SCRAM-SHA-512":
		return append(options, kgo.SASL(user.AsSha512Mechanism())), nil
	case "SCRAM-SHA-256":
		return append(options, kgo.SASL(user.AsSha256Mechanism())), nil
	case "PLAIN":
		if secure == nil {
			return nil, errors.New("REGISTRAR_KAFKA_SASL_MECHANISM: PLAIN sends the password as it is, so it needs REGISTRAR_KAFKA_TLS")
		}
		return append(options, kgo.SASL(plain.Auth{User: user.User, Pass: user.Pass}.AsMechanism())), nil
	}
	return nil, errors.New("REGISTRAR_KAFKA_SASL_MECHANISM must be SCRAM-SHA-512, SCRAM-SHA-256 or PLAIN")
}

func (s *Stores) temporalOptions() (options client.Options, err error) {
	options = client.Options{HostPort: s.TemporalAddress, Namespace: s.TemporalNamespace}
	if s.TemporalAPIKey != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(s.TemporalAPIKey)
	}
	options.ConnectionOptions.TLS, err = s.TemporalTLS.config("REGISTRAR_TEMPORAL_TLS", s.TemporalUseTLS || s.TemporalAPIKey != "")
	return options, err
}

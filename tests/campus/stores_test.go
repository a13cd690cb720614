package campus_test

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/plain"

	"registrar/cmd/registrar/localstack"
	"registrar/cmd/registrar/localstack/child"
	"registrar/tests/stack"
	"registrar/tests/teststore"
)

// Every secret starts alike, so that one search of the output finds any of them.
const (
	secretMark    = "s3cret"
	storePassword = secretMark + "-password"
	apiKey        = secretMark + "-api-key"
	wrongSecret   = secretMark + "-wrong"
)

func TestStoresWithTLSAndCredentials(t *testing.T) {
	t.Parallel()
	a, redisPort := newAuthority(t), reservePort(t)
	const modules = "org.apache.kafka.common.security."
	s := stack.New(t, stack.Options{
		NoMigrate: true,
		RedisArgs: []string{
			"--requirepass", storePassword, "--tls-port", redisPort.String(),
			"--tls-ca-cert-file", a.caFile, "--tls-cert-file", a.certFile, "--tls-key-file", a.keyFile,
		},
		PrivateKafka: &stack.KafkaOptions{Properties: map[string]string{
			"listener.security.protocol.map": "CLIENT:SASL_SSL,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT",
			"ssl.keystore.type":              "PEM", "ssl.keystore.location": a.bundleFile,

			"listener.name.client.sasl.enabled.mechanisms":        "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
			"listener.name.client.plain.sasl.jaas.config":         modules + `plain.PlainLoginModule required user_registrar="` + storePassword + `";`,
			"listener.name.client.scram-sha-256.sasl.jaas.config": modules + "scram.ScramLoginModule required;",
			"listener.name.client.scram-sha-512.sasl.jaas.config": modules + "scram.ScramLoginModule required;",
		}},
		Env: []string{
			"REGISTRAR_REDIS_TLS_CA=" + a.caFile, "REGISTRAR_REDIS_TLS_CERT=" + a.certFile, "REGISTRAR_REDIS_TLS_KEY=" + a.keyFile,
			"REGISTRAR_KAFKA_TLS_CA=" + a.caFile, "REGISTRAR_KAFKA_USERNAME=registrar", "REGISTRAR_KAFKA_PASSWORD=" + storePassword,
			"REGISTRAR_TEMPORAL_TLS_CA=" + a.caFile, "REGISTRAR_TEMPORAL_TLS_CERT=" + a.certFile, "REGISTRAR_TEMPORAL_TLS_KEY=" + a.keyFile,
		},
	})
	addSCRAMUser(t, s, a)
	s.Stores.PostgresURL = securePostgres(t, s, a)
	s.Stores.RedisURL = "rediss://:" + storePassword + "@" + redisPort.Addr()
	s.Stores.TemporalAddress = secureTemporal(t, s.Stores.TemporalAddress, a)
	s.Run("migrate", "--kafka-sasl-mechanism=PLAIN").Want(0)

	// Each refusal takes the whole start-up timeout, so they run side by side with the rest.
	var refusals sync.WaitGroup
	defer refusals.Wait()
	noClientCertificate := []string{"--temporal-tls-cert=", "--temporal-tls-key="}
	for setting, flags := range map[string][]string{
		"REGISTRAR_POSTGRES_URL":     {"migrate", "--postgres-url=" + strings.Replace(s.Stores.PostgresURL, a.caFile, newAuthority(t).caFile, 1)},
		"REGISTRAR_REDIS_URL":        {"verify", "--redis-url=rediss://:" + wrongSecret + "@" + redisPort.Addr()},
		"REGISTRAR_KAFKA_BROKERS":    {"migrate", "--kafka-password=" + wrongSecret},
		"REGISTRAR_TEMPORAL_ADDRESS": append([]string{"serve", "--roles=course", "--listen=127.0.0.1:0", "--temporal-api-key=" + wrongSecret, "--redis-url=" + closedLedger(t, a)}, noClientCertificate...),
	} {
		refusals.Go(func() {
			t.Run("a bad credential for "+setting, func(t *testing.T) {
				output := stack.Run(t, s.Env(), flags...).Want(1).Output
				assert.Contains(t, output, setting)
				assert.Equal(t, 1, strings.Count(output, "\n"), output)
				assert.NotContains(t, output, secretMark)
			})
		})
	}

	worker := s.Launch("worker", "REGISTRAR_LOG_LEVEL=debug")
	api := s.Serve("gateway,enrollment,course", "REGISTRAR_LOG_LEVEL=debug",
		"REGISTRAR_REDIS_URL="+startSentinel(t, a, redisPort), "REGISTRAR_KAFKA_SASL_MECHANISM=SCRAM-SHA-256",
		"REGISTRAR_TEMPORAL_API_KEY="+apiKey, "REGISTRAR_TEMPORAL_TLS_CERT=", "REGISTRAR_TEMPORAL_TLS_KEY=")
	assert.NotContains(t, api.Log(), "starting without a store")
	addStudents(t, api.As(admin), 1)
	addCourse(t, api.As(admin), "SAFE-1", 1)
	poll := api.As(student(0)).Key("k").Post(enrollments, course("SAFE-1")).Want(http.StatusAccepted).Header.Get("Location")
	stack.Eventually(t, func(c *assert.CollectT) { assert.Contains(c, string(api.As(student(0)).Get(poll).Body), "CONFIRMED") })
	api.As(admin).Post("/api/v1/admin/reconcile", nil).Want(http.StatusAccepted)
	assert.NotContains(t, worker.Log()+api.Log()+s.Run("serve", "--help").Want(0).Output, secretMark)
}

func reservePort(t *testing.T) *child.Port {
	t.Helper()
	port, err := child.ReservePort(t.Context())
	require.NoError(t, err)
	t.Cleanup(port.Release)
	return port
}

// closedLedger is an empty Redis. With an open ledger, a process would start without Temporal.
func closedLedger(t *testing.T, a authority) string {
	t.Helper()
	port := reservePort(t)
	teststore.RedisServer(t, "--tls-port", port.String(), "--tls-ca-cert-file", a.caFile, "--tls-cert-file", a.certFile, "--tls-key-file", a.keyFile)
	return "rediss://" + port.Addr()
}

func addSCRAMUser(t *testing.T, s *stack.Stack, a authority) {
	t.Helper()
	admin := kadm.NewClient(s.KafkaClient(kgo.DialTLSConfig(a.config), kgo.SASL(plain.Auth{User: "registrar", Pass: storePassword}.AsMechanism())))
	for _, mechanism := range []kadm.ScramMechanism{kadm.ScramSha256, kadm.ScramSha512} {
		altered, err := admin.AlterUserSCRAMs(t.Context(), nil, []kadm.UpsertSCRAM{{User: "registrar", Mechanism: mechanism, Iterations: 4096, Password: storePassword}})
		require.NoError(t, err)
		require.NoError(t, altered.Error())
	}
}

// securePostgres turns TLS on, and returns a URL that insists on it. The server writes the files, since
// it takes a key only from its own user.
func securePostgres(t *testing.T, s *stack.Stack, a authority) string {
	t.Helper()
	const save = `COPY (SELECT regexp_split_to_table('%s', '\n')) TO PROGRAM 'umask 077 && cat > %s'`
	for _, statement := range []string{
		fmt.Sprintf(save, a.certPEM, "server.crt"), fmt.Sprintf(save, a.keyPEM, "server.key"), "ALTER SYSTEM SET ssl = on", "SELECT pg_reload_conf()",
	} {
		_, err := s.DB.Exec(t.Context(), statement)
		require.NoError(t, err)
	}
	require.Contains(t, s.Stores.PostgresURL, "sslmode=disable")
	return strings.Replace(s.Stores.PostgresURL, "sslmode=disable", "sslmode=verify-full&sslrootcert="+a.caFile, 1)
}

// secureTemporal starts a front that wants a client certificate or the API key, as the dev server can't.
func secureTemporal(t *testing.T, address string, a authority) string {
	t.Helper()
	transport := &http.Transport{Protocols: new(http.Protocols)}
	transport.Protocols.SetUnencryptedHTTP2(true)
	proxy := &httputil.ReverseProxy{
		Transport: transport, Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(&url.URL{Scheme: "http", Host: address}) },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if len(r.TLS.VerifiedChains) == 0 && r.Header.Get("Authorization") != "Bearer "+apiKey {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		// An API key for one namespace is no good for what is asked of the whole server.
		if len(r.TLS.VerifiedChains) == 0 && strings.HasPrefix(r.URL.Path, "/grpc.health.") {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	front.EnableHTTP2, front.TLS = true, a.config.Clone()
	front.TLS.ClientAuth = tls.VerifyClientCertIfGiven
	front.StartTLS()
	t.Cleanup(front.Close)
	return front.Listener.Addr().String()
}

// startSentinel returns a URL that leads to the primary through a sentinel, with TLS and a password on both.
func startSentinel(t *testing.T, a authority, primary *child.Port) string {
	t.Helper()
	path, err := localstack.Program{Command: "redis-server", MinMajor: 7, Conda: "redis-server"}.Ensure(t.Context(), os.Stderr)
	require.NoError(t, err)
	port, dir := reservePort(t), t.TempDir()
	const password = secretMark + "-sentinel"
	config := filepath.Join(dir, "sentinel.conf")
	require.NoError(t, os.WriteFile(config, []byte(strings.Join([]string{
		"bind 127.0.0.1", "port 0", "tls-port " + port.String(), "tls-replication yes", "requirepass " + password,
		"tls-ca-cert-file " + a.caFile, "tls-cert-file " + a.certFile, "tls-key-file " + a.keyFile,
		"sentinel monitor ledger 127.0.0.1 " + primary.String() + " 1", "sentinel auth-pass ledger " + storePassword,
	}, "\n")), 0o600))
	sentinel, err := child.Start(t.Context(), child.Spec{Name: "sentinel", Dir: dir, Path: path, Args: []string{config, "--sentinel"}})
	require.NoError(t, err)
	t.Cleanup(sentinel.Kill)
	return "rediss://:" + password + "@" + port.Addr() + "?master_name=ledger&password=" + storePassword
}

package deploy_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"

	"registrar/cmd/registrar/localstack/child"
	"registrar/tests/stack"
)

type composeFile struct {
	Services map[string]composeService
	Networks map[string]struct {
		IPAM struct{ Config []struct{ Gateway string } }
	}
}

type composeService struct {
	Image       string
	Command     []string
	Environment map[string]string
	Healthcheck struct{ Test []string }
	Deploy      struct{ Replicas int }
	Ports       []struct {
		HostIP string `json:"host_ip"`
		Target int
	}
}

func readCompose(t *testing.T, envFile string) (file composeFile) {
	t.Helper()
	output := run(t, tool(t, "docker-compose"), "--env-file", envFile, "--file", "deploy/compose.yaml", "config", "--format", "json")
	require.NoError(t, json.Unmarshal(output, &file))
	// A setting that nobody gave is null, and a container does not get it.
	for _, service := range file.Services {
		maps.DeleteFunc(service.Environment, func(_, value string) bool { return value == "" })
	}
	return file
}

func TestComposeIsPinnedAndStaysOnLoopback(t *testing.T) {
	t.Parallel()
	services := readCompose(t, os.DevNull).Services
	for name, service := range services {
		assert.Regexp(t, `^registrar:local$|:\d+\.\d+`, service.Image)
		assert.Equal(t, name == "migrate", service.Healthcheck.Test == nil, "%s's health check", name)
		for _, port := range service.Ports {
			assert.Equal(t, "127.0.0.1", port.HostIP, name)
		}
	}
	gateway := services["gateway"]
	assert.Equal(t, gateway.Environment["REGISTRAR_LISTEN"], fmt.Sprint(":", gateway.Ports[0].Target))
	requireKnownSettings(t, settingName.FindAllString(string(read(t, "deploy/compose.yaml")), -1))
}

func TestComposePassesOnEverySettingOfACampus(t *testing.T) {
	t.Parallel()
	// The file's own stores, network and layout decide these, or they name files that no container has.
	fixed := regexp.MustCompile(`_(TLS.*|URLS|LISTEN|ROLES|LOG_FORMAT|POSTGRES_URL|REDIS_URL|TEMPORAL_.*|KAFKA_(BROKERS|REPLICAS|TOPIC_PREFIX|USERNAME|PASSWORD|SASL_MECHANISM))$`)
	settings := slices.DeleteFunc(knownSettings(t), fixed.MatchString)
	envFile := filepath.Join(t.TempDir(), ".env")
	require.NoError(t, os.WriteFile(envFile, []byte(strings.Join(settings, "=given\n")+"=given\n"), 0o600))
	takers := map[string][]string{}
	for name, service := range readCompose(t, envFile).Services {
		for setting, value := range service.Environment {
			if value == "given" {
				takers[setting] = append(takers[setting], name)
			}
		}
	}
	assert.ElementsMatch(t, settings, slices.Collect(maps.Keys(takers)))
	for secret, role := range secretsOfOneRole {
		assert.Equal(t, []string{role}, takers[secret], secret)
	}
}

// localCompose runs the file's Registrar services as processes, on a stack's stores.
type localCompose struct {
	composeFile
	t     *testing.T
	stack *stack.Stack
	// addresses maps each address in the Compose network to its stand-in.
	addresses map[string]string
	processes map[*stack.Process]composeService
	metrics   []string
}

func newLocalCompose(t *testing.T) *localCompose {
	t.Helper()
	file, s := readCompose(t, os.DevNull), stack.New(t, stack.Options{NoMigrate: true})
	postgres := file.Services["postgres"].Environment
	postgresURL := fmt.Sprintf("postgres://%s:%s@postgres:5432/%s?sslmode=disable", postgres["POSTGRES_USER"], postgres["POSTGRES_PASSWORD"], postgres["POSTGRES_DB"])
	broker := strings.TrimPrefix(file.Services["kafka"].Environment["KAFKA_ADVERTISED_LISTENERS"], "PLAINTEXT://")
	addresses := map[string]string{
		postgresURL: s.Stores.PostgresURL, "redis://redis:6379": s.Stores.RedisURL, broker: s.Stores.KafkaBrokers, "temporal:7233": s.Stores.TemporalAddress,
	}
	addresses[file.Networks["default"].IPAM.Config[0].Gateway] = "127.0.0.1"
	return &localCompose{composeFile: file, t: t, stack: s, addresses: addresses, processes: map[*stack.Process]composeService{}}
}

// env gives a service its own settings. Of the stack's it keeps only what sets one test apart from another.
func (c *localCompose) env(service composeService) (env []string) {
	c.t.Helper()
	for _, setting := range c.stack.Env() {
		if name, _, _ := strings.Cut(setting, "="); name != "REGISTRAR_KAFKA_TOPIC_PREFIX" && name != "REGISTRAR_TEMPORAL_NAMESPACE" {
			setting = name + "="
		}
		env = append(env, setting)
	}
	for name, value := range service.Environment {
		for inside, local := range c.addresses {
			value = strings.ReplaceAll(value, inside, local)
		}
		if slices.Contains([]string{"POSTGRES_URL", "REDIS_URL", "KAFKA_BROKERS", "TEMPORAL_ADDRESS", "ENROLLMENT_URLS", "COURSE_URLS"}, strings.TrimPrefix(name, "REGISTRAR_")) {
			require.NotEqual(c.t, service.Environment[name], value, "%s names no service of the file", name)
		}
		env = append(env, name+"="+value)
	}
	return env
}

func (c *localCompose) up(name string) (last *stack.Process) {
	c.t.Helper()
	service := c.Services[name]
	require.Equal(c.t, []string{"serve", "--roles", name}, service.Command)
	require.NotEmpty(c.t, service.Environment["REGISTRAR_METRICS_LISTEN"])
	for range max(1, service.Deploy.Replicas) {
		port, err := child.ReservePort(c.t.Context())
		require.NoError(c.t, err)
		c.t.Cleanup(port.Release)
		last = c.stack.Launch(name, append(c.env(service), "REGISTRAR_METRICS_LISTEN="+port.Addr())...)
		c.processes[last], c.metrics = service, append(c.metrics, "http://"+port.Addr()+"/metrics")
	}
	c.addresses["http://"+name+service.Environment["REGISTRAR_LISTEN"]] = last.URL
	return last
}

func (c *localCompose) checkHealth(p *stack.Process) stack.Result {
	c.t.Helper()
	test := c.processes[p].Healthcheck.Test
	require.Equal(c.t, []string{"CMD", "registrar"}, test[:2])
	return stack.Run(c.t, []string{"REGISTRAR_LISTEN=" + strings.TrimPrefix(p.URL, "http://127.0.0.1")}, test[2:]...)
}

// scrape returns the metrics of all the processes.
func (c *localCompose) scrape(t require.TestingT) string {
	var all strings.Builder
	for _, url := range c.metrics {
		request, err := http.NewRequestWithContext(c.t.Context(), http.MethodGet, url, nil)
		require.NoError(t, err)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		_, err = io.Copy(&all, response.Body)
		_ = response.Body.Close()
		require.NoError(t, err)
		require.Equal(t, http.StatusOK, response.StatusCode)
	}
	return all.String()
}

func (c *localCompose) awaitMetrics(patterns ...string) {
	c.t.Helper()
	stack.Eventually(c.t, func(collect *assert.CollectT) {
		assert.Empty(collect, unmatched(c.scrape(collect), patterns), "no process exports these")
	})
}

func TestComposeServicesRunAsProcesses(t *testing.T) {
	t.Parallel()
	c := newLocalCompose(t)
	migrate := c.Services["migrate"]
	stack.Run(t, c.env(migrate), migrate.Command...).Want(0)
	assert.Contains(t, c.checkHealth(c.up("enrollment")).Want(1).Output, "503", "with no worker, the ledger is closed")
	c.awaitMetrics(`registrar_ledger_open 0`)
	for _, name := range []string{"worker", "audit", "notifications", "course"} {
		c.up(name)
	}
	gateway := c.up("gateway")
	for p := range c.processes {
		p.AwaitReady()
		c.checkHealth(p).Want(0)
	}

	asAdmin := gateway.As(admin)
	addStudents(asAdmin, "ann", "bob")
	addCourse(asAdmin, "ART-1", 1)
	enroll(gateway.Client, "ann", "ART-1").Want(http.StatusAccepted)
	refusal := enroll(gateway.With("X-Request-Id", "from-the-client"), "bob", "ART-1")
	assert.Equal(t, []string{"from-the-client"}, refusal.Header.Values("X-Request-Id"))
	gateway.As("bob").Key("k").Post("/api/v1/enrollments", "{}").Want(http.StatusBadRequest)
	awaitStatus(t, gateway.Client, "ann", "ART-1", "CONFIRMED")
	awaitAnswer(t, gateway.Client, "/api/v1/admin/audit?entityId=ART-1:ann", `"ENROLL"`)
	assert.NotContains(t, string(gateway.Get("/metrics").Body), "registrar_role")

	t.Log("the alerts and the dashboard name only what is exported")
	asAdmin.Post("/api/v1/admin/reconcile", nil).Want(http.StatusAccepted)
	c.awaitMetrics(append(seriesIn(t, queries(t)),
		`registrar_answers_total{code="OK",route="enroll",status="202",tier="gateway"} 1$`,
		`registrar_answers_total{code="COURSE_FULL",route="enroll",status="400",tier="gateway"} 1$`,
		`registrar_answers_total{code="INVALID_REQUEST",route="enroll",status="400",tier="gateway"} 1$`,
		`registrar_log_persisted_total{.*} [1-9]`, `registrar_epoch [1-9]`, `registrar_ledger_open 1`, `registrar_store_up{store="redis"} 1`,
	)...)

	t.Log("jobs and retention are counted from Temporal")
	asAdmin.Do(http.MethodPut, "/api/v1/admin/terms/SPRING", map[string]any{}).Want(http.StatusOK)
	asAdmin.Post("/api/v1/admin/terms/SPRING/draws", map[string]any{"at": time.Now().Add(time.Hour)}).Want(http.StatusAccepted)
	stack.Eventually(t, func(collect *assert.CollectT) {
		assert.NoError(collect, c.stack.Temporal.ScheduleClient().GetHandle(t.Context(), "retention").Trigger(t.Context(), client.ScheduleTriggerOptions{}))
	})
	c.awaitMetrics(`registrar_jobs_running{kind="draw"} 1$`, `registrar_draws_overdue 0`, `registrar_retention_runs [1-9]`)

	t.Log("a store that is down shows as such, and what it held is left out")
	c.stack.Servers.Redis.Kill()
	c.awaitMetrics(`registrar_store_up{store="redis"} 0`, `registrar_dead_letters 0`)
	assert.NotContains(t, c.scrape(t), "registrar_ledger_open")
	enroll(gateway.With("X-Request-Id", "no-redis"), "bob", "ART-1").Want(http.StatusServiceUnavailable)
	assert.Contains(t, gateway.Log(), `"request_id":"no-redis"`)
}

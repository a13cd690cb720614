package localstack

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"go.temporal.io/sdk/client"

	"registrar/cmd/registrar/localstack/child"
)

const (
	timeout    = time.Minute
	tick       = 20 * time.Millisecond
	holdDirVar = "LOCALSTACK_TEST_HOLD"
)

// TestMain doubles as a program that holds a stack until it is killed.
func TestMain(m *testing.M) {
	dir := os.Getenv(holdDirVar)
	if dir == "" {
		os.Exit(m.Run())
	}
	s, err := Start(context.Background(), dir, Stores{}, os.Stderr)
	if err == nil {
		err = s.WriteEnv()
	}
	if err == nil {
		fmt.Println("ready")
		err = <-s.Failed()
	}
	runtime.KeepAlive(s) // or the collector would close its lock
	fmt.Fprintln(os.Stderr, err)
	os.Exit(1)
}

func start(t *testing.T, dir string, given Stores) *Stack {
	t.Helper()
	s, err := Start(t.Context(), dir, given, os.Stderr)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Stop()) })
	return s
}

// mark leaves one more mark in each durable store, and returns how many each now has.
func mark(t *testing.T, stores Stores) [3]int {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), timeout)
	defer cancel()
	var counts [3]int

	conn, err := pgx.Connect(ctx, stores.PostgresURL)
	require.NoError(t, err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, "CREATE TABLE IF NOT EXISTS marks (); INSERT INTO marks DEFAULT VALUES")
	require.NoError(t, err)
	require.NoError(t, conn.QueryRow(ctx, "SELECT count(*) FROM marks").Scan(&counts[0]))

	kafka, err := kgo.NewClient(kgo.SeedBrokers(stores.KafkaBrokers))
	require.NoError(t, err)
	defer kafka.Close()
	_, err = kadm.NewClient(kafka).CreateTopics(ctx, 1, 1, nil, "marks")
	require.NoError(t, err)
	record, err := kafka.ProduceSync(ctx, &kgo.Record{Topic: "marks"}).First()
	require.NoError(t, err)
	counts[1] = int(record.Offset) + 1

	temporal, err := client.DialContext(ctx, client.Options{HostPort: stores.TemporalAddress, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	defer temporal.Close()
	_, err = temporal.SignalWithStartWorkflow(ctx, "marks", "mark", nil, client.StartWorkflowOptions{TaskQueue: "nobody"}, "Marks")
	require.NoError(t, err)
	for history := temporal.GetWorkflowHistory(ctx, "marks", "", false, 0); history.HasNext(); {
		event, err := history.Next()
		require.NoError(t, err)
		if event.GetWorkflowExecutionSignaledEventAttributes() != nil {
			counts[2]++
		}
	}
	return counts
}

func TestDataSurvivesKillAndStop(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "closed to others", "data #1")
	holder := exec.CommandContext(t.Context(), os.Args[0])
	holder.Env, holder.Stderr = append(os.Environ(), holdDirVar+"="+dir), os.Stderr
	out, err := holder.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, holder.Start())
	_, err = fmt.Fscanln(out, new(string))
	require.NoError(t, err)
	env, err := os.ReadFile(filepath.Join(dir, "env"))
	require.NoError(t, err)
	settings := map[string]string{}
	for line := range strings.Lines(string(env)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		settings[name] = value
	}
	require.Len(t, settings, 4)
	require.Equal(t, [3]int{1, 1, 1}, mark(t, Stores{
		PostgresURL:     settings["REGISTRAR_POSTGRES_URL"],
		KafkaBrokers:    settings["REGISTRAR_KAFKA_BROKERS"],
		TemporalAddress: settings["REGISTRAR_TEMPORAL_ADDRESS"],
	}))
	require.FileExists(t, filepath.Join(dir, "temporal.db-wal"), "Temporal must take the pragmas")

	_, err = Start(t.Context(), dir, Stores{}, nil)
	require.ErrorContains(t, err, "already in use")
	require.FileExists(t, filepath.Join(dir, "env"), "the refused start must touch nothing")

	require.NoError(t, holder.Process.Kill())
	require.Error(t, holder.Wait())
	for _, name := range []string{"postgres", "redis", "temporal"} {
		text, err := os.ReadFile(filepath.Join(dir, name+".pid"))
		require.NoError(t, err)
		var pid int
		var started int64
		_, err = fmt.Sscan(string(text), &pid, &started)
		require.NoError(t, err)
		require.Eventually(t, func() bool { return !child.Alive(pid, time.Unix(started, 0)) }, timeout, tick, name+" outlived its parent")
	}

	second := start(t, dir, Stores{})
	require.NoFileExists(t, filepath.Join(dir, "env"))
	require.Equal(t, settings["REGISTRAR_POSTGRES_URL"], second.Stores.PostgresURL)
	require.Equal(t, [3]int{2, 2, 2}, mark(t, second.Stores))
	require.NoError(t, second.Stop())
	require.Error(t, dial(t.Context(), second.postgres.Addr()))
	require.Empty(t, second.Failed())

	require.NoError(t, os.Remove(filepath.Join(dir, "ports.json")))
	third := start(t, dir, Stores{})
	require.Equal(t, [3]int{3, 3, 3}, mark(t, third.Stores), "on other ports")
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, third.Stores.TemporalUIURL, http.NoBody)
	require.NoError(t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode)

	info, err := os.Stat(filepath.Dir(dir))
	require.NoError(t, err)
	require.Equal(t, os.FileMode(0o700), info.Mode().Perm())
}

func TestStartsOnlyWhatIsMissingAndReportsItsDeath(t *testing.T) {
	t.Parallel()
	given := Stores{PostgresURL: "given", KafkaBrokers: "given", TemporalAddress: "given"}
	s := start(t, t.TempDir(), given)
	given.RedisURL = s.redis.URL
	require.Equal(t, given, s.Stores)

	require.NoError(t, syscall.Kill(s.redis.Pid(), syscall.SIGKILL))
	require.ErrorContains(t, <-s.Failed(), "redis stopped unexpectedly")
}

func TestPostgresRestartsDespiteAReusedPid(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server, err := StartPostgres(t.Context(), Options{Dir: dir, Args: []string{"-c", "work_mem=7MB"}})
	require.NoError(t, err)
	defer server.Close()
	server.Kill()

	home, err := openPostgresHome(dir)
	require.NoError(t, err)
	bystander, err := child.Start(t.Context(), child.Spec{Name: "bystander", Dir: dir, Path: "sleep", Args: []string{"600"}, User: home.user})
	require.NoError(t, err)
	defer bystander.Kill()
	lock := home.path("data/postmaster.pid")
	require.NoError(t, os.WriteFile(lock, fmt.Appendf(nil, "%d\n%s\n1000\n", bystander.Pid(), home.path("data")), 0o600))

	require.NoError(t, server.Restart(t.Context()))
	require.NoError(t, syscall.Kill(bystander.Pid(), 0))
	conn, err := pgx.Connect(t.Context(), server.URL)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	var workMem string
	require.NoError(t, conn.QueryRow(t.Context(), "SHOW work_mem").Scan(&workMem))
	require.Equal(t, "7MB", workMem)
}

func TestDataOfAnotherPostgresVersionIsRefused(t *testing.T) {
	t.Setenv("PATH", t.TempDir()) // no package manager
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir := t.TempDir()
	version := filepath.Join(dir, "postgres", "data", "PG_VERSION")
	require.NoError(t, os.MkdirAll(filepath.Dir(version), 0o700))
	require.NoError(t, os.WriteFile(version, []byte("99\n"), 0o600))

	_, err := StartPostgres(t.Context(), Options{Dir: dir})
	require.ErrorContains(t, err, "needs PostgreSQL 99")
	require.FileExists(t, version)
}

func TestAnOldProgramIsPassedOver(t *testing.T) {
	var dirs []string
	for _, version := range []string{"6.2.14", "7.0.15"} {
		dir := t.TempDir()
		script := "#!/bin/sh\necho 'Redis server v=" + version + " sha=00000000:0 bits=64'\n"
		require.NoError(t, os.WriteFile(filepath.Join(dir, "redis-server"), []byte(script), 0o700))
		dirs = append(dirs, dir)
	}
	t.Setenv("PATH", strings.Join(dirs, ":"))
	path, err := redisProgram.Ensure(t.Context(), nil)
	require.NoError(t, err)
	require.Equal(t, filepath.Join(dirs[1], "redis-server"), path)
}

func TestAMissingProgramIsInstalledOnce(t *testing.T) {
	bin := t.TempDir()
	// This package manager installs the script that PACKAGE holds.
	brew := "#!/bin/sh\necho \"fetching $2\"; echo \"$PACKAGE\" > \"$PATH/$2\"; /bin/chmod +x \"$PATH/$2\"\n"
	require.NoError(t, os.WriteFile(filepath.Join(bin, "brew"), []byte(brew), 0o700))
	t.Setenv("PATH", bin)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	program := Program{Command: "store", MinMajor: 7, Brew: []string{"store"}}

	t.Setenv("PACKAGE", "#!/bin/sh\necho store 6.0")
	_, err := program.Ensure(t.Context(), new(strings.Builder))
	require.ErrorContains(t, err, "did not provide store 7 or later")

	t.Setenv("PACKAGE", "#!/bin/sh\necho store 7.0")
	var progress strings.Builder
	for range 2 {
		path, err := program.Ensure(t.Context(), &progress)
		require.NoError(t, err)
		require.Equal(t, filepath.Join(bin, "store"), path)
	}
	require.Equal(t, 1, strings.Count(progress.String(), "fetching store"))
}

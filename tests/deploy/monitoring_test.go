package deploy_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(root, path))
	require.NoError(t, err)
	return content
}

type alert struct{ Alert, Expr string }

func alerts(t *testing.T) []alert {
	t.Helper()
	var file struct{ Groups []struct{ Rules []alert } }
	require.NoError(t, yaml.Unmarshal(read(t, "deploy/monitoring/alerts.yaml"), &file))
	require.Len(t, file.Groups, 1)
	return file.Groups[0].Rules
}

// queries lists those of the dashboard and the alerts.
func queries(t *testing.T) (all []string) {
	t.Helper()
	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	require.NoError(t, json.Unmarshal(read(t, "deploy/monitoring/dashboard.json"), &dashboard))
	require.NotEmpty(t, dashboard.Panels)
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			all = append(all, strings.ReplaceAll(target.Expr, "$__rate_interval", "1m"))
		}
	}
	for _, a := range alerts(t) {
		all = append(all, a.Expr)
	}
	return all
}

var (
	selector = regexp.MustCompile(`\b((?:registrar|temporal|process|go)_\w+)(\{[^}]*\})?`)
	matcher  = regexp.MustCompile(`(\w+)=~?"([^"]*)"`)
)

// seriesIn returns a pattern for each metric that the queries name, and for each label value that they ask of it.
func seriesIn(t *testing.T, queries []string) (patterns []string) {
	t.Helper()
	for _, query := range queries {
		selectors := selector.FindAllStringSubmatch(query, -1)
		require.NotEmpty(t, selectors, query)
		for _, s := range selectors {
			patterns = append(patterns, s[1]+`[{ ]`)
			for _, m := range matcher.FindAllStringSubmatch(s[2], -1) {
				patterns = append(patterns, fmt.Sprintf(`%s{.*\b%s="(%s)"`, s[1], m[1], m[2]))
			}
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// unmatched returns the patterns that begin no line of the metrics.
func unmatched(metrics string, patterns []string) []string {
	return slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool {
		return regexp.MustCompile(`(?m)\n` + pattern).MatchString(metrics)
	})
}

func TestAlertsAreTestedAndExplained(t *testing.T) {
	t.Parallel()
	run(t, tool(t, "promtool"), "test", "rules", "deploy/monitoring/alerts_test.yaml")
	tests, manual := string(read(t, "deploy/monitoring/alerts_test.yaml")), string(read(t, "docs/operations.md"))
	for _, a := range alerts(t) {
		assert.True(t, strings.Contains(tests, "alertname: "+a.Alert+"\n"), "%s has no test", a.Alert)
		assert.True(t, strings.Contains(manual, "`"+a.Alert+"`"), "%s is not in the manual", a.Alert)
	}
}

func TestQueriesParse(t *testing.T) {
	t.Parallel()
	var rules []map[string]string
	for i, query := range queries(t) {
		rules = append(rules, map[string]string{"record": fmt.Sprint("query", i), "expr": query})
	}
	file, err := yaml.Marshal(map[string]any{"groups": []any{map[string]any{"name": "queries", "rules": rules}}})
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "rules.yaml")
	require.NoError(t, os.WriteFile(path, file, 0o600))
	run(t, tool(t, "promtool"), "check", "rules", path)
}

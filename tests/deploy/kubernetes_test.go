package deploy_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

type manifest struct {
	Kind     string
	Metadata struct{ Name string }
	Data     map[string]string
	Spec     struct {
		Replicas int
		Selector map[string]any
		Template struct {
			Spec struct{ Containers []container }
		}
	}
}

type container struct {
	Image string
	Args  []string
	Env   []struct {
		Name string
		From struct {
			Secret struct{ Name string } `yaml:"secretKeyRef"`
		} `yaml:"valueFrom"`
	}
	EnvFrom []struct {
		ConfigMap struct{ Name string } `yaml:"configMapRef"`
	} `yaml:"envFrom"`
	Liveness  probe `yaml:"livenessProbe"`
	Readiness probe `yaml:"readinessProbe"`
}

type probe struct {
	Get struct{ Path string } `yaml:"httpGet"`
}

// manualsOverlay puts the overlay of docs/deploying.md beside a copy of the base, and returns its folder.
func manualsOverlay(t *testing.T) string {
	t.Helper()
	deploy := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(deploy, "kubernetes"), os.DirFS(filepath.Join(root, "deploy/kubernetes"))))
	block := regexp.MustCompile("(?s)```yaml\n(namespace:.*?)```").FindSubmatch(read(t, "docs/deploying.md"))
	require.NotNil(t, block)
	overlay := filepath.Join(deploy, "campus")
	require.NoError(t, os.CopyFS(overlay, fstest.MapFS{"kustomization.yaml": {Data: block[1]}}))
	return overlay
}

func TestKubernetesManifestsFitTogether(t *testing.T) {
	t.Parallel()
	manifests := map[string]manifest{}
	var config manifest
	for document := range bytes.SplitSeq(run(t, tool(t, "kustomize"), "build", manualsOverlay(t)), []byte("\n---\n")) {
		var m manifest
		require.NoError(t, yaml.Unmarshal(document, &m))
		if manifests[m.Kind+"/"+m.Metadata.Name] = m; m.Kind == "ConfigMap" {
			config = m
		}
	}
	settings := slices.Collect(maps.Keys(config.Data))
	for _, setting := range settings {
		assert.NotRegexp(t, `SECRET|PASSWORD|(SERVICE|API)_KEY|(POSTGRES|REDIS|SMTP)_URL`, setting, "a secret is in the ConfigMap")
	}
	secrets := map[string]string{}
	containerOf := func(m manifest, args ...string) container {
		require.Len(t, m.Spec.Template.Spec.Containers, 1, args)
		c := m.Spec.Template.Spec.Containers[0]
		assert.Equal(t, args, c.Args)
		assert.NotEmpty(t, c.Image, args)
		assert.Equal(t, config.Metadata.Name, c.EnvFrom[0].ConfigMap.Name, args)
		for _, variable := range c.Env {
			settings = append(settings, variable.Name)
			assert.NotEmpty(t, variable.From.Secret.Name, variable.Name)
			secrets[variable.Name] += args[len(args)-1]
		}
		return c
	}
	containerOf(manifests["Job/registrar-migrate"], "migrate")

	for role, kind := range map[string]string{
		"gateway": "Deployment", "enrollment": "StatefulSet", "course": "StatefulSet", "worker": "Deployment", "audit": "Deployment", "notifications": "Deployment",
	} {
		name := "registrar-" + role
		workload := manifests[kind+"/"+name]
		c := containerOf(workload, "serve", "--roles", role)
		assert.Equal(t, "/healthz", c.Liveness.Get.Path, role)
		assert.Equal(t, map[bool]string{true: "/healthz", false: "/readyz"}[role == "gateway"], c.Readiness.Get.Path, role)
		assert.Equal(t, workload.Spec.Selector, manifests["PodDisruptionBudget/"+name].Spec.Selector, role)
		if role == "gateway" || kind == "StatefulSet" {
			assert.EqualValues(t, workload.Spec.Selector["matchLabels"], manifests["Service/"+name].Spec.Selector, role)
		}
		if kind == "StatefulSet" {
			var urls []string
			for i := range workload.Spec.Replicas {
				urls = append(urls, fmt.Sprintf("http://%s-%d.%[1]s%[3]s", name, i, config.Data["REGISTRAR_LISTEN"]))
			}
			assert.Equal(t, strings.Join(urls, ","), config.Data["REGISTRAR_"+strings.ToUpper(role)+"_URLS"])
		}
	}
	assert.Equal(t, secretsOfOneRole, secrets)
	requireKnownSettings(t, settings)
}

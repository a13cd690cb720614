package campus_test

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/localstack/child"
)

const realmPassword = secretMark + "-realm"

type object = map[string]any

// keycloak is a running Keycloak with the realm "campus". Its users' names come as campus_id, in UserInfo alone.
type keycloak struct {
	browser
	url, issuer string
}

func startKeycloak(t *testing.T, a authority, home string, users ...string) keycloak {
	t.Helper()
	port := reservePort(t)
	k := keycloak{newBrowser(t, a.config), "https://" + port.Addr(), "https://" + port.Addr() + "/realms/campus"}
	server, err := child.Start(t.Context(), child.Spec{
		Name: "keycloak", Dir: t.TempDir(), Path: filepath.Join(home, "bin", "kc.sh"),
		Args: []string{
			"start", "--optimized", "--cache=local", "--http-host=127.0.0.1", "--https-port=" + port.String(), "--hostname=" + k.url,
			"--https-certificate-file=" + a.certFile, "--https-certificate-key-file=" + a.keyFile,
		},
		Env: append(os.Environ(), "KC_BOOTSTRAP_ADMIN_USERNAME=root", "KC_BOOTSTRAP_ADMIN_PASSWORD="+realmPassword, "JAVA_OPTS_APPEND=-XX:TieredStopAtLevel=1"),
	})
	require.NoError(t, err)
	t.Cleanup(func() {
		server.Kill()
		if t.Failed() {
			t.Log(server.LogTail(20))
		}
	})
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		response, err := k.client.PostForm(k.url+"/realms/master/protocol/openid-connect/token", passwordGrant("admin-cli", "root")) //nolint:noctx // The client has a timeout.
		require.NoError(c, err)
		defer response.Body.Close()
		assert.Equal(c, http.StatusOK, response.StatusCode)
	}, 8*time.Minute, time.Second)

	var people []object
	for _, name := range users {
		people = append(people, object{
			"username": name, "enabled": true, "firstName": "Ann", "lastName": "Lee", "email": rand.Text() + "@example.edu",
			"credentials": []object{{"type": "password", "value": realmPassword}},
		})
	}
	k.create("", object{"realm": "campus", "enabled": true, "accessTokenLifespan": 3600, "users": people})
	return k
}

func passwordGrant(client, user string) url.Values {
	return url.Values{"grant_type": {"password"}, "scope": {"openid"}, "client_id": {client}, "username": {user}, "password": {realmPassword}}
}

// tokens signs in as a program would, with a public client.
func (k keycloak) tokens(realm, client, user string) (access, id string) {
	k.t.Helper()
	answer := k.post(k.url+"/realms/"+realm+"/protocol/openid-connect/token", passwordGrant(client, user))
	require.Equal(k.t, http.StatusOK, answer.status, answer.body)
	var tokens struct {
		Access string `json:"access_token"`
		ID     string `json:"id_token"`
	}
	require.NoError(k.t, json.Unmarshal([]byte(answer.body), &tokens))
	return tokens.Access, tokens.ID
}

func (k keycloak) create(path string, value object) {
	k.t.Helper()
	body, err := json.Marshal(value)
	require.NoError(k.t, err)
	token, _ := k.tokens("master", "admin-cli", "root")
	answer := k.open(http.MethodPost, k.url+"/admin/realms"+path, string(body), "Authorization", "Bearer "+token)
	require.Equal(k.t, http.StatusCreated, answer.status, answer.body)
}

// addClient registers a web app, which is a public client if it has no secret. Its access tokens name it as
// their audience, and its ID tokens carry so many random characters.
func (k keycloak) addClient(id, secret, origin string, padding int) {
	k.t.Helper()
	groups := rand.Text()
	for len(groups) < padding {
		groups += rand.Text()
	}
	mapper := func(kind string, config object) object {
		return object{"name": kind, "protocol": "openid-connect", "protocolMapper": "oidc-" + kind + "-mapper", "config": config}
	}
	k.create("/campus/clients", object{
		"clientId": id, "secret": secret, "publicClient": secret == "", "directAccessGrantsEnabled": true,
		"redirectUris": []string{origin + "/auth/callback"},
		"attributes":   object{"pkce.code.challenge.method": "S256", "post.logout.redirect.uris": origin + "/"},
		"protocolMappers": []object{
			mapper("audience", object{"included.client.audience": id, "access.token.claim": "true"}),
			mapper("hardcoded-claim", object{"claim.name": "groups", "claim.value": groups, "id.token.claim": "true"}),
			mapper("usermodel-property", object{
				"user.attribute": "username", "claim.name": "campus_id", "userinfo.token.claim": "true", "id.token.claim": "false", "access.token.claim": "false",
			}),
		},
	})
}

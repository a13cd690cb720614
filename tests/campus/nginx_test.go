package campus_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/localstack/child"
)

// startNginx serves https before a gateway, with every buffer and limit at its default but for the directives.
func startNginx(t *testing.T, a authority, port *child.Port, gateway, directives string) {
	t.Helper()
	// As root, nginx looks up a group that Debian does not have, unless it is given one. Others' runs ignore it.
	root, err := user.LookupGroupId("0")
	require.NoError(t, err)
	dir := t.TempDir()
	config := filepath.Join(dir, "nginx.conf")
	require.NoError(t, os.WriteFile(config, fmt.Appendf(nil, `
		daemon off; master_process off; pid %[1]s/pid; events {}
		http {
			access_log off;
			client_body_temp_path %[1]s; proxy_temp_path %[1]s; fastcgi_temp_path %[1]s; uwsgi_temp_path %[1]s; scgi_temp_path %[1]s;
			server {
				listen %s ssl; ssl_certificate %s; ssl_certificate_key %s;
				location / { proxy_pass %s; %s }
			}
		}`, dir, port.Addr(), a.certFile, a.keyFile, gateway, directives), 0o600))
	nginx, err := child.Start(t.Context(), child.Spec{
		Name: "nginx", Dir: t.TempDir(), Path: os.Getenv("NGINX_PROGRAM"), Args: []string{"-e", "stderr", "-c", config, "-g", "user root " + root.Name + ";"},
		Ready: func(ctx context.Context) error {
			conn, err := new(net.Dialer).DialContext(ctx, "tcp", port.Addr())
			if err != nil {
				return err
			}
			return conn.Close()
		},
	})
	require.NoError(t, err)
	t.Cleanup(nginx.Kill)
}

package campus_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// authority is a private one, with one certificate that serves for 127.0.0.1 as server and as client.
type authority struct {
	caFile, certFile, keyFile string
	// bundleFile has the key and then the certificate.
	bundleFile      string
	certPEM, keyPEM []byte
	// config is for either side.
	config *tls.Config
}

func newAuthority(t *testing.T) authority {
	t.Helper()
	issue := func(template, parent *x509.Certificate, signer *ecdsa.PrivateKey) ([]byte, *ecdsa.PrivateKey) {
		key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		require.NoError(t, err)
		if signer == nil {
			signer = key
		}
		template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
		der, err := x509.CreateCertificate(rand.Reader, template, parent, key.Public(), signer)
		require.NoError(t, err)
		return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), key
	}
	root := &x509.Certificate{Subject: pkix.Name{CommonName: "Test authority"}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign}
	rootPEM, rootKey := issue(root, root, nil)
	certPEM, key := issue(&x509.Certificate{
		Subject: pkix.Name{CommonName: "Test store"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}, root, rootKey)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})

	dir := t.TempDir()
	write := func(name string, content []byte) string {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
		return filepath.Join(dir, name)
	}
	pair, err := tls.X509KeyPair(certPEM, keyPEM)
	require.NoError(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(rootPEM)
	return authority{
		caFile: write("ca.pem", rootPEM), certFile: write("cert.pem", certPEM), keyFile: write("key.pem", keyPEM),
		bundleFile: write("bundle.pem", []byte(string(keyPEM)+string(certPEM))), certPEM: certPEM, keyPEM: keyPEM,
		config: &tls.Config{Certificates: []tls.Certificate{pair}, RootCAs: roots, ClientCAs: roots},
	}
}

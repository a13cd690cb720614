// Command provider runs the test provider for the browser tests, until its input ends. Given the web app's
// address, it prints Registrar's settings on one line, separated by spaces.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"registrar/tests/oidctest"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: provider PUBLIC_URL")
	}
	provider := oidctest.New()
	defer provider.Close()
	fmt.Println(strings.Join(provider.BrowserEnv(os.Args[1]), " "))
	_, _ = io.Copy(io.Discard, os.Stdin)
}

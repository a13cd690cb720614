// Command prepare installs what the tests need, and says which Kafka they will use.
package main

import (
	"context"
	"fmt"
	"os"

	"registrar/tests/stack"
)

func main() {
	if err := stack.Prepare(context.Background(), os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

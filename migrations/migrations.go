// Package migrations embeds the numbered SQL that builds the Postgres schema.
package migrations

import "embed"

// Files holds the migrations, in goose's format.
//
//go:embed *.sql
var Files embed.FS

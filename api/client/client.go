// Package client calls Registrar's API. All but editors.go is generated from openapi.yaml by `make generate`.
package client

//go:generate go run github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@v2.9.0 -config oapi-codegen.yaml ../openapi.yaml

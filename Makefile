# Tools are installed once for all of a user's checkouts.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/registrar

SQLC_VERSION := 1.31.1
SQLC := $(TOOLS)/sqlc-$(SQLC_VERSION)/sqlc

LINT_VERSION := 2.12.2
LINT_PREFIX := $(TOOLS)/golangci-lint-$(LINT_VERSION)
LINT_ON_PATH := $(shell golangci-lint version --short 2>/dev/null | grep -qx $(LINT_VERSION) && command -v golangci-lint)
LINT := $(or $(LINT_ON_PATH),$(LINT_PREFIX)/bin/golangci-lint)
CONDA = $(shell command -v micromamba || command -v mamba || command -v conda)

OASDIFF_VERSION := 1.39.0
OASDIFF := $(TOOLS)/oasdiff-$(OASDIFF_VERSION)/oasdiff

APIDIFF_VERSION := 0.0.0-20261121134650-e1094eeca1b5
APIDIFF := $(TOOLS)/apidiff-$(APIDIFF_VERSION)/apidiff

# The tests' SMTP server. Without conda it is built from source.
MAILPIT_CONDA_VERSION := 1.30.1
MAILPIT_GO_VERSION := 1.33.1
MAILPIT_PREFIX := $(TOOLS)/mailpit-$(if $(CONDA),$(MAILPIT_CONDA_VERSION),$(MAILPIT_GO_VERSION))
MAILPIT := $(MAILPIT_PREFIX)/bin/mailpit

# The latest release in CONTRIBUTING.md.
RELEASED := 0570cee

# The Kafka of the end-to-end tests: docker, jars or embedded. Empty is docker where an engine answers, otherwise jars.
export KAFKA

# npm ci writes this file last.
NODE_MODULES := web/node_modules/.package-lock.json

.PHONY: build run tools test fuzz chaos lint compat generate queries

# CI's GOFLAGS have -race, which would slow the suites that only use this binary.
build:
	go build -race=false -o bin/registrar ./cmd/registrar

# CATALOG=FILE loads that catalog in place of the generated one. CATALOG_TERM, CATALOG_ENCODING, CATALOG_CAPACITY and
# CATALOG_MAP='field=Column,field=Column' say how.
run: comma := ,
run: build
	exec bin/registrar dev --data .data $(if $(CATALOG),--catalog "$(CATALOG)") \
		$(if $(CATALOG_TERM),--term "$(CATALOG_TERM)") $(if $(CATALOG_ENCODING),--encoding "$(CATALOG_ENCODING)") \
		$(if $(CATALOG_CAPACITY),--default-capacity "$(CATALOG_CAPACITY)") \
		$(if $(CATALOG_MAP),--map "$(subst $(comma)," --map ",$(CATALOG_MAP))")

# What lint, compat and test would each install when they first need it.
tools: $(LINT) $(OASDIFF) $(APIDIFF) $(MAILPIT) $(NODE_MODULES) deploy-tools
	web/e2e/chromium.sh --install

# -count=1, because go test can't tell that the binary under test has changed.
# -p 1, because each suite starts all four stores, and several at once starve a small machine.
GO_TEST := go test -race -vet=off -count=1
test: export GORACE := atexit_sleep_ms=0
test: $(NODE_MODULES) $(MAILPIT)
	go run -race ./tests/stack/prepare
	go build -race -o bin/registrar-race ./cmd/registrar
	$(GO_TEST) $$(go list ./... | grep -v ^registrar/tests/)
	REGISTRAR_TEST_BINARY="$(CURDIR)/bin/registrar-race" $(GO_TEST) -p 1 -timeout=25m ./tests/...
	web/e2e/chromium.sh --install
	$(MAKE) build
	REGISTRAR_TEST_BINARY="$(CURDIR)/bin/registrar" npm --prefix web test

# Every fuzz target, starting from the seeds in its test. FUZZTIME=10m searches for longer.
FUZZTIME ?= 3000x
FUZZ = go test -race=false -vet=off -run='^$$' -fuzztime=$(FUZZTIME) -fuzzminimizetime=100x
fuzz:
	grep -roE --include='*_test.go' '^func Fuzz[A-Za-z]+' api hotpath internal | while IFS=': ' read -r file _ name; do \
		$(FUZZ) -fuzz="^$$name\$$" "./$${file%/*}" </dev/null || exit; \
	done

# The fault suite's long form, with SEEDS combinations of faults. SEED=N runs only combinations, from that one on.
# STACKS=N runs that many at once, in place of one for every two cores, from two to eight.
chaos: build
	go run ./tests/stack/prepare
	REGISTRAR_TEST_BINARY="$(CURDIR)/bin/registrar" go test ./tests/faults -v -count=1 -timeout=0 -long $(if $(STACKS),-stacks=$(STACKS)) \
		$(if $(SEED),-run=TestCombinations -seed=$(SEED) -seeds=$(or $(SEEDS),1),-seeds=$(or $(SEEDS),50))

# The end-to-end suite again, with the gateway and each service as a process of its own.
.PHONY: test-services
test-services: build
	go run ./tests/stack/prepare
	SEPARATE_SERVICES=1 REGISTRAR_TEST_BINARY="$(CURDIR)/bin/registrar" go test -count=1 -timeout=15m ./tests/e2e

KEYCLOAK_VERSION := 26.7.3
KEYCLOAK := $(TOOLS)/keycloak-$(KEYCLOAK_VERSION)
NGINX_PROGRAM := $(or $(shell command -v nginx),$(TOOLS)/nginx/sbin/nginx)

# Sign-in at a real provider, over https and behind nginx. It needs Java, Maven, and nginx or conda.
.PHONY: test-keycloak
test-keycloak: build $(KEYCLOAK)/built $(NGINX_PROGRAM)
	go run ./tests/stack/prepare
	KEYCLOAK_HOME="$(KEYCLOAK)" NGINX_PROGRAM="$(NGINX_PROGRAM)" REGISTRAR_TEST_BINARY="$(CURDIR)/bin/registrar" \
		go test -count=1 -timeout=15m ./tests/campus -run Keycloak

# A student's way from finding to registering, in WebKit. It needs Debian's webkit2gtk-driver, xvfb and xauth.
.PHONY: test-webkit
test-webkit: build $(NODE_MODULES)
	WEBKIT_DRIVER=WebKitWebDriver xvfb-run -a npm --prefix web test -- e2e/webkit.spec.ts

$(TOOLS)/nginx/sbin/nginx:
	"$(CONDA)" create --yes --quiet --prefix "$(TOOLS)/nginx" --override-channels --channel conda-forge nginx

$(KEYCLOAK)/built:
	mvn --batch-mode --quiet org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy \
		-Dartifact=org.keycloak:keycloak-quarkus-dist:$(KEYCLOAK_VERSION):tar.gz -DoutputDirectory="$(@D)"
	cd "$(@D)" && tar -xzf *.tar.gz --strip-components=1 && rm *.tar.gz && bin/kc.sh build --db=dev-mem
	touch "$@"

lint: $(LINT) $(NODE_MODULES)
	go vet ./...
	$(LINT) run
	npm --prefix web run lint

compat: $(OASDIFF) $(APIDIFF)
	OASDIFF="$(OASDIFF)" APIDIFF="$(APIDIFF)" .ci/compat $(RELEASED)

# sqlc takes minutes to build, so it runs only when its version, input or output is not that of its last run.
SQLC_FILES := migrations/*.sql $(addprefix internal/postgres/,sqlc.yaml queries/* db/*)
SQLC_DIGEST := { echo $(SQLC_VERSION); git hash-object $(SQLC_FILES) | sort; } | git hash-object --stdin

queries: $(SQLC)
	$(SQLC) generate -f internal/postgres/sqlc.yaml
	$(SQLC_DIGEST) > internal/postgres/sqlc.sum

# The spec goes through a second file, so that a failed build leaves the old one.
generate: $(NODE_MODULES)
	$(SQLC_DIGEST) | cmp -s - internal/postgres/sqlc.sum || $(MAKE) queries
	mkdir -p bin
	go run ./cmd/registrar openapi > bin/openapi.yaml
	mv bin/openapi.yaml api/openapi.yaml
	go generate ./api/...
	npm --prefix web run generate

$(NODE_MODULES): web/package-lock.json
	npm --prefix web ci

$(SQLC):
	CGO_ENABLED=0 GOBIN="$(@D)" go install -race=false github.com/sqlc-dev/sqlc/cmd/sqlc@v$(SQLC_VERSION)

$(OASDIFF):
	CGO_ENABLED=0 GOBIN="$(@D)" go install -race=false github.com/oasdiff/oasdiff@v$(OASDIFF_VERSION)

$(APIDIFF):
	CGO_ENABLED=0 GOBIN="$(@D)" go install -race=false golang.org/x/exp/cmd/apidiff@v$(APIDIFF_VERSION)

$(LINT_PREFIX)/bin/golangci-lint:
	$(if $(CONDA),\
		"$(CONDA)" create --yes --quiet --prefix "$(LINT_PREFIX)" --override-channels --channel conda-forge golangci-lint=$(LINT_VERSION),\
		GOBIN="$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION))

# Prints its path, for tests/mailpit.
.PHONY: mailpit
mailpit: $(MAILPIT)
	@echo "$<"

$(MAILPIT):
	$(if $(CONDA),\
		"$(CONDA)" create --yes --quiet --prefix "$(MAILPIT_PREFIX)" --override-channels --channel conda-forge mailpit=$(MAILPIT_CONDA_VERSION),\
		CGO_ENABLED=0 GOBIN="$(@D)" go install -race=false github.com/axllent/mailpit@v$(MAILPIT_GO_VERSION)) >&2

DEPLOY_TOOLS := docker-compose=5.5.1 kustomize=5.8.1
DEPLOY_PREFIX := $(TOOLS)/deploy-$(firstword $(shell echo $(DEPLOY_TOOLS) | cksum))
DEPLOY_BIN := $(DEPLOY_PREFIX)/bin
APT = $(shell command -v apt-get)
.PHONY: test-deploy deploy-tools

# The part of `make test` that checks deploy/.
test-deploy:
	go test -count=1 ./tests/deploy

# Prints the folder of the tools that tests/deploy runs. One that can't be installed here must be on the PATH.
deploy-tools: $(if $(CONDA),$(DEPLOY_BIN)/kustomize) $(if $(APT),$(DEPLOY_BIN)/promtool)
	@echo "$(DEPLOY_BIN)"

$(DEPLOY_BIN)/kustomize:
	"$(CONDA)" create --yes --quiet --prefix "$(DEPLOY_PREFIX)" --override-channels --channel conda-forge $(DEPLOY_TOOLS) >&2

# conda-forge's Prometheus has no promtool. This only unpacks a package, so it needs no root and starts no server.
$(DEPLOY_BIN)/promtool: | $(if $(CONDA),$(DEPLOY_BIN)/kustomize)
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; cd "$$scratch"; mkdir -p lists/partial "$(@D)"; \
	apt="$(APT) -qq -o Dir::State::Lists=$$scratch/lists -o Dir::Cache=$$scratch"; \
	$$apt update >&2; $$apt download promtool >/dev/null 2>&1 || $$apt download prometheus >&2; \
	dpkg-deb --extract *.deb .; mv usr/bin/promtool "$@"

# BENCH=Ratios picks benchmarks by name, and BENCH_FLAGS='-rounds 1 -rush 5s' shortens them.
BENCH ?= Day|Ratios|TenThousand|OneThousand|Overload|Scale|Campus|Search|Streams|Pages|Linked|History|Prerequisites|Carts|Draw|Receipts|Mail|MailBacklog
.PHONY: bench
bench: build
	go build -o bin/baseline ./tests/bench/baseline
	REGISTRAR_TEST_BINARY="$(CURDIR)/bin/registrar" REGISTRAR_BASELINE_BINARY="$(CURDIR)/bin/baseline" \
		go test ./tests/bench -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 2h $(BENCH_FLAGS)

VENV := $(TOOLS)/conformance-python
EXAMPLES ?= 10
.PHONY: conformance conformance-tools
conformance: export PATH := $(VENV)/bin:$(PATH)
conformance: build conformance-tools
	go build -o bin/example ./docs/examples/go
	npm --prefix docs/examples/typescript run build
	"$(VENV)/bin/openapi-python-client" generate --path api/openapi.yaml --meta none --overwrite --fail-on-warning \
		--config docs/examples/python/generator.yaml --output-path docs/examples/python/registrar_client
	"$(VENV)/bin/ruff" check --no-cache --line-length 140 docs/examples/python/enroll.py tests/clients
	SEED=$(or $(SEED),1) EXAMPLES=$(EXAMPLES) PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 "$(VENV)/bin/pytest" -p no:cacheprovider -v --durations=5 tests/clients

conformance-tools: $(VENV)/requirements.txt docs/examples/typescript/node_modules/.package-lock.json

$(VENV)/requirements.txt: tests/clients/requirements.txt
	python3 -m venv "$(VENV)"
	"$(VENV)/bin/pip" install --quiet --no-compile --requirement $<
	cp $< "$@"

docs/examples/typescript/node_modules/.package-lock.json: docs/examples/typescript/package-lock.json
	npm --prefix docs/examples/typescript ci

# An archive for each platform, and their checksums. PLATFORMS=linux/amd64 builds just that one.
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
VERSION ?= $(or $(shell test -e .git && git describe --tags --always --dirty),unknown)
DIST_FLAGS ?= -trimpath
EXAMPLES_OUTPUT := node_modules schema.d.ts enroll.js registrar_client .venv __pycache__
.PHONY: dist
dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name="registrar_$(VERSION)_$${os}_$$arch"; \
		mkdir -p "dist/$$name"; \
		tar -cf - $(addprefix --exclude=,$(EXAMPLES_OUTPUT)) README.md docs api/openapi.yaml | tar -xf - -C "dist/$$name"; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build $(DIST_FLAGS) -ldflags '-s -w -X main.version=$(VERSION)' \
			-o "dist/$$name/registrar" ./cmd/registrar; \
		tar -C dist -czf "dist/$$name.tar.gz" "$$name"; \
		rm -r "dist/$$name"; \
	done
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) *.tar.gz > SHA256SUMS

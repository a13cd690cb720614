version: "2"

run:
  allow-parallel-runners: true

formatters:
  enable: [gofumpt]
  settings:
    gofumpt:
      module-path: registrar

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - exhaustive
    - forbidigo
    - gocritic
    - gosec
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - sloglint
    - thelper
    - unparam

  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      - linters: [forbidigo]
        path-except: ^workflows/
      - linters: [forbidigo, gosec]
        path: _test\.go$

  settings:
    exhaustive:
      default-signifies-exhaustive: true
    nolintlint:
      require-explanation: true
      require-specific: true

    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker)$
          msg: a workflow must replay alike, so use workflow.Now, workflow.Sleep or workflow.NewTimer

    gosec:
      excludes:
        - G104 # unchecked errors, which errcheck reports
        - G115 # integer conversions, of values that the input limits bound
        - G204 # running a program named by a variable, which is localstack's job
        - G301 # folders that others may read, as installed programs must be
        - G304 # opening a file that the operator named
        - G404 # math/rand, for jitter, load and generated data
        - G702 # G204 again, by taint analysis
        - G703 # G304 again, by taint analysis

    # The floors of docs/design.md, from the bottom up. A package imports from its own floor and those below.
    depguard:
      rules:
        ground:
          files: ["${base-path}/internal/enrollment/**", "${base-path}/internal/rules/**", "${base-path}/internal/access/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - registrar/internal/enrollment
        no-io:
          files: ["${base-path}/internal/enrollment/**", "${base-path}/internal/rules/**", "${base-path}/internal/access/**", "!$test"]
          deny:
            - {pkg: os, desc: the ground does no I/O}
            - {pkg: io, desc: the ground does no I/O}
            - {pkg: net/http, desc: the ground does no I/O}
            - {pkg: net$, desc: the ground does no I/O}
            - {pkg: log, desc: the ground does no I/O}
            - {pkg: database, desc: the ground does no I/O}
        stores:
          files: ["${base-path}/internal/event/**", "${base-path}/migrations/**", "${base-path}/internal/postgres/**", "${base-path}/internal/kafka/**", "${base-path}/hotpath/ledger/**", "!$test"]
          list-mode: lax
          allow:
            - registrar/internal/enrollment
            - registrar/internal/rules
            - registrar/internal/access
            - registrar/internal/event
            - registrar/migrations
            - registrar/internal/postgres/db
          deny:
            - {pkg: registrar/, desc: a higher floor or another store}
        services:
          files: ["${base-path}/internal/**", "${base-path}/hotpath/**", "!$test"]
          list-mode: lax
          allow:
            - registrar/internal
            - registrar/hotpath
            - registrar/migrations
          deny:
            - {pkg: registrar/, desc: a higher floor}
        activities:
          files: ["${base-path}/activities/**", "!$test"]
          list-mode: lax
          allow:
            - registrar/internal
            - registrar/hotpath
          deny:
            - {pkg: registrar/, desc: a higher floor}
        workflows:
          files: ["${base-path}/workflows/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - go.temporal.io
            - registrar/activities
            - registrar/internal/enrollment
        temporal:
          files: ["${base-path}/temporal/**", "!$test"]
          list-mode: lax
          allow:
            - registrar/internal
            - registrar/activities
            - registrar/workflows
          deny:
            - {pkg: registrar/, desc: a higher floor}
        surface:
          files: ["${base-path}/api/**", "${base-path}/web/**", "!$test"]
          deny:
            - {pkg: registrar/cmd, desc: a higher floor}
        synchronous-path:
          files: ["${base-path}/hotpath/**", "!$test"]
          deny:
            - {pkg: registrar/internal/postgres, desc: admission goes on while Postgres or Temporal is down}
            - {pkg: registrar/internal/catalog, desc: admission goes on while Postgres or Temporal is down}
            - {pkg: github.com/jackc/pgx, desc: admission goes on while Postgres or Temporal is down}
            - {pkg: database/sql, desc: admission goes on while Postgres or Temporal is down}
            - {pkg: go.temporal.io, desc: admission goes on while Postgres or Temporal is down}
        product:
          files: [$all, "!$test", "!${base-path}/tests/**"]
          deny:
            - {pkg: registrar/tests, desc: it is for tests only}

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

    # The import direction, from the bottom layer up.
    depguard:
      rules:
        enrollment:
          files: ["${base-path}/internal/enrollment/**", "!$test"]
          list-mode: strict
          allow: [$gostd]
        migrations:
          files: ["${base-path}/migrations/**", "!$test"]
          list-mode: lax
          allow: [registrar/internal/enrollment]
          deny:
            - {pkg: registrar/, desc: migrations sit just above the domain}
        internal:
          files:
            - "${base-path}/internal/**"
            - "!$test"
            - "!${base-path}/internal/app/**"
            - "!${base-path}/internal/localstack/**"
            - "!${base-path}/internal/loadgen/**"
            - "!${base-path}/internal/teststore/**"
          deny:
            - {pkg: registrar/hotpath, desc: a higher layer}
            - {pkg: registrar/activities, desc: a higher layer}
            - {pkg: registrar/workflows, desc: a higher layer}
            - {pkg: registrar/temporal, desc: a higher layer}
            - {pkg: registrar/api, desc: a higher layer}
            - {pkg: registrar/web, desc: a higher layer}
            - {pkg: registrar/internal/app, desc: a higher layer}
            - {pkg: registrar/internal/localstack, desc: a higher layer}
            - {pkg: registrar/internal/loadgen, desc: a higher layer}
        hotpath:
          files: ["${base-path}/hotpath/**", "!$test"]
          deny:
            - {pkg: registrar/activities, desc: a higher layer}
            - {pkg: registrar/workflows, desc: a higher layer}
            - {pkg: registrar/temporal, desc: a higher layer}
            - {pkg: registrar/api, desc: a higher layer}
            - {pkg: registrar/web, desc: a higher layer}
            - {pkg: registrar/internal/app, desc: a higher layer}
            - {pkg: registrar/internal/localstack, desc: a higher layer}
            - {pkg: registrar/internal/loadgen, desc: a higher layer}
        activities:
          files: ["${base-path}/activities/**", "!$test"]
          deny:
            - {pkg: registrar/workflows, desc: a higher layer}
            - {pkg: registrar/temporal, desc: a higher layer}
            - {pkg: registrar/api, desc: a higher layer}
            - {pkg: registrar/web, desc: a higher layer}
            - {pkg: registrar/internal/app, desc: a higher layer}
            - {pkg: registrar/internal/localstack, desc: a higher layer}
            - {pkg: registrar/internal/loadgen, desc: a higher layer}
        workflows:
          files: ["${base-path}/workflows/**", "!$test"]
          deny:
            - {pkg: registrar/temporal, desc: a higher layer}
            - {pkg: registrar/api, desc: a higher layer}
            - {pkg: registrar/web, desc: a higher layer}
            - {pkg: registrar/internal/app, desc: a higher layer}
            - {pkg: registrar/internal/localstack, desc: a higher layer}
            - {pkg: registrar/internal/loadgen, desc: a higher layer}
        temporal:
          files: ["${base-path}/temporal/**", "!$test"]
          deny:
            - {pkg: registrar/api, desc: a higher layer}
            - {pkg: registrar/web, desc: a higher layer}
            - {pkg: registrar/internal/app, desc: a higher layer}
            - {pkg: registrar/internal/localstack, desc: a higher layer}
            - {pkg: registrar/internal/loadgen, desc: a higher layer}
        api:
          files: ["${base-path}/api/**", "!$test"]
          deny:
            - {pkg: registrar/web, desc: a higher layer}
            - {pkg: registrar/internal/app, desc: a higher layer}
            - {pkg: registrar/internal/localstack, desc: a higher layer}
            - {pkg: registrar/internal/loadgen, desc: a higher layer}
        web:
          files: ["${base-path}/web/**", "!$test"]
          deny:
            - {pkg: registrar/internal/app, desc: a higher layer}
            - {pkg: registrar/internal/localstack, desc: a higher layer}
            - {pkg: registrar/internal/loadgen, desc: a higher layer}
        synchronous-path:
          files: ["${base-path}/hotpath/admission/**", "${base-path}/hotpath/ledger/**", "!$test"]
          deny:
            - {pkg: registrar/internal/postgres, desc: admission goes on while Postgres is down}
            - {pkg: registrar/hotpath/catalog, desc: admission goes on while Postgres is down}
            - {pkg: github.com/jackc/pgx, desc: admission goes on while Postgres is down}
            - {pkg: database/sql, desc: admission goes on while Postgres is down}
            - {pkg: go.temporal.io, desc: admission goes on while Temporal is down}
        product:
          files: [$all, "!$test", "!${base-path}/tests/**"]
          deny:
            - {pkg: registrar/internal/teststore, desc: it is for tests only}
            - {pkg: registrar/tests, desc: it is for tests only}

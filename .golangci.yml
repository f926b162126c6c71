version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - sloglint
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
  settings:
    depguard:
      # Imports run one way: cmd, then internal/app and internal/tools, the services, internal/platform, and pkg.
      rules:
        tools:
          files: ["**/internal/tools/**", "!$test"]
          deny:
            - { pkg: github.com/corazones-online/corazones/internal/app, desc: a tool is a client of the server }
            - { pkg: github.com/corazones-online/corazones/services, desc: a tool is a client of the server }
        services:
          files: ["**/services/**", "!$test"]
          list-mode: lax
          # The compiler keeps these from the other services.
          allow:
            - github.com/corazones-online/corazones/services/club/internal
            - github.com/corazones-online/corazones/services/lobby/internal
            - github.com/corazones-online/corazones/services/rating/internal
            - github.com/corazones-online/corazones/services/table/internal
          deny:
            - { pkg: github.com/corazones-online/corazones/services, desc: a service reaches another only through gRPC }
            - { pkg: github.com/corazones-online/corazones/internal/app, desc: "the runner imports the services, not the reverse" }
            - { pkg: github.com/corazones-online/corazones/internal/tools, desc: a service stands on the platform alone }
        platform:
          files: ["**/internal/platform/**", "!$test"]
          deny:
            - { pkg: github.com/corazones-online/corazones/services, desc: the platform knows no role's code }
            - { pkg: github.com/corazones-online/corazones/internal/app, desc: the platform is below the runner }
            - { pkg: github.com/corazones-online/corazones/internal/tools, desc: the platform is below the tools }
        public:
          files: ["**/pkg/**", "!$test"]
          deny:
            - { pkg: github.com/corazones-online/corazones/services, desc: public packages stand alone }
            - { pkg: github.com/corazones-online/corazones/internal, desc: public packages stand alone }
        testkit:
          files: ["!$test", "!**/internal/testkit/**"]
          deny:
            - { pkg: github.com/corazones-online/corazones/internal/testkit, desc: only tests use the test kit }
        redis-client:
          files:
            - "!$test"
            - "!**/internal/testkit/**"
            - "!**/internal/platform/redisstore/**"
            - "!**/internal/platform/embeddedredis/**"
            - "!**/services/lobby/internal/store/**"
            - "!**/services/table/internal/gamelog/**"
          deny:
            - { pkg: github.com/redis/go-redis, desc: only a store package talks to Redis }
        redis-in-services:
          files: ["**/services/**", "!$test", "!**/services/lobby/internal/store/**", "!**/services/table/internal/gamelog/**"]
          deny:
            - { pkg: github.com/corazones-online/corazones/internal/platform/redisstore, desc: only a service's store package talks to Redis }
        pure:
          files: ["**/services/club/internal/formats/**", "**/services/lobby/internal/seating/**", "**/services/table/internal/game/**"]
          list-mode: lax
          allow: [github.com/corazones-online/corazones/services/club/internal/formats] # for its own tests
          deny:
            - { pkg: github.com/corazones-online/corazones/services, desc: decisions are made without a store or a stream }
            - { pkg: context$, desc: decisions are made without a store or a stream }
        engine:
          files: ["**/pkg/engine/**"]
          list-mode: strict
          allow: [$gostd, github.com/corazones-online/corazones/pkg/engine]
    nolintlint:
      require-explanation: true
      require-specific: true
    testifylint:
      disable: [require-error]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/corazones-online/corazones]

run:
  build-tags: [deploy]
  allow-parallel-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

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
      rules:
        services:
          files: ["**/services/**", "!$test"]
          deny:
            - pkg: github.com/corazones-online/corazones/services
              desc: a service reaches another only through gRPC
        public:
          files: ["**/pkg/**", "!$test"]
          deny:
            - pkg: github.com/corazones-online/corazones/services
              desc: public packages stand alone
            - pkg: github.com/corazones-online/corazones/internal
              desc: public packages stand alone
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

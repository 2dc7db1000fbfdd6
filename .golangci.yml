version: "2"

run:
  timeout: 15m

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - exptostd
    - gocritic
    - intrange
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        devnet-is-for-commands-and-tests:
          files: ["!$test", "!**/cmd/**", "!**/devnet/**", "!**/interop/**"]
          deny:
            - pkg: github.com/souk/souk/devnet
            - pkg: github.com/souk/souk/internal/devnet
        examples-use-the-public-api:
          files: ["**/examples/**", "!$test"]
          deny:
            - pkg: github.com/souk/souk/internal
        settlement-knows-no-platform:
          files: ["**/settlement/**", "**/store/**", "!$test"]
          deny:
            - pkg: github.com/souk/souk$
            - pkg: github.com/souk/souk/azzle
            - pkg: github.com/souk/souk/relayzero
            - pkg: github.com/souk/souk/agoragentic
        the-gate-knows-no-rail:
          files: ["**/settlement/pay/**", "!$test"]
          deny:
            - pkg: github.com/souk/souk/settlement/evm
            - pkg: github.com/souk/souk/settlement/solana
            - pkg: github.com/souk/souk/settlement/x402
        azzle-stands-alone:
          files: ["**/azzle/**", "!$test"]
          deny:
            - pkg: github.com/souk/souk$
            - pkg: github.com/souk/souk/relayzero
            - pkg: github.com/souk/souk/agoragentic
        relayzero-stands-alone:
          files: ["**/relayzero/**", "!$test"]
          deny:
            - pkg: github.com/souk/souk$
            - pkg: github.com/souk/souk/azzle
            - pkg: github.com/souk/souk/agoragentic
        agoragentic-stands-alone:
          files: ["**/agoragentic/**", "!$test"]
          deny:
            - pkg: github.com/souk/souk$
            - pkg: github.com/souk/souk/azzle
            - pkg: github.com/souk/souk/relayzero
  exclusions:
    generated: strict
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/souk/souk]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

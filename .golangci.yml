version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, modernize, nilerr, revive, unconvert, unparam]
  settings:
    depguard:
      rules:
        everywhere:
          deny:
            - pkg: syscall/js
              desc: it panics; use safejs, in wasm/internal/bridge
        outside-the-bridge:
          files: ["!**/wasm/internal/bridge/*"]
          deny:
            - pkg: github.com/hack-pad/safejs
              desc: only wasm/internal/bridge touches JavaScript
        core:
          files: ["**/core/*"]
          allow: [$gostd, github.com/flakelab/flakelab/core]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]

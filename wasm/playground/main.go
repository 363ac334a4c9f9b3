//go:build js && wasm

// Command playground is the page's binary: the client's operations, and those of
// each view in a file of its own.
package main

import (
	"github.com/flakelab/flakelab/wasm/internal/api"
	"github.com/flakelab/flakelab/wasm/internal/bridge"
)

func main() {
	bridge.Serve(
		api.Ops(),
		anatomyOps(),
		playgroundOps(),
		decodeOps(),
		designOps(),
		failuresOps(),
		compareOps(),
		practiceOps(),
		offlineOps(),
	)
}

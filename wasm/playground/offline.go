//go:build js && wasm

package main

import (
	"github.com/flakelab/flakelab/wasm/internal/bridge"
	"github.com/flakelab/flakelab/wasm/internal/issuing"
)

// offlineOps let the view call the client's open() on this binary.
func offlineOps() bridge.Ops { return issuing.Ops() }

//go:build js && wasm

package main

import "github.com/flakelab/flakelab/wasm/internal/bridge"

func designOps() bridge.Ops { return nil }

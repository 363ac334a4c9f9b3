//go:build js && wasm

package main

import "github.com/flakelab/flakelab/wasm/internal/bridge"

func compareOps() bridge.Ops { return nil }

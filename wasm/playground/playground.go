//go:build js && wasm

package main

import (
	"time"

	"github.com/flakelab/flakelab/core"
	"github.com/flakelab/flakelab/wasm/internal/bridge"
	"github.com/flakelab/flakelab/wasm/internal/derivation"
	"github.com/flakelab/flakelab/wasm/internal/playground"
)

func playgroundOps() bridge.Ops {
	type moment struct {
		Params playground.Params
		Action playground.Action
		Now    time.Time
	}
	type bit struct {
		Layout core.Layout
		Bit    int
	}
	return bridge.Ops{
		"playground.act": bridge.Func(func(in moment) (playground.View, error) {
			return playground.Act(in.Params, in.Action, in.Now)
		}),
		"playground.show": bridge.Func(func(in moment) (playground.View, error) {
			return playground.Show(in.Params, in.Now), nil
		}),
		"playground.weigh": bridge.Func(func(in bit) (derivation.Weight, error) {
			return derivation.Weigh(in.Layout, in.Bit), nil
		}),
	}
}

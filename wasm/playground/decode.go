//go:build js && wasm

package main

import (
	"github.com/flakelab/flakelab/core"
	"github.com/flakelab/flakelab/wasm/internal/anatomy"
	"github.com/flakelab/flakelab/wasm/internal/bridge"
	"github.com/flakelab/flakelab/wasm/internal/dating"
	"github.com/flakelab/flakelab/wasm/internal/inspect"
)

func decodeOps() bridge.Ops {
	return bridge.Ops{
		"decode.inspect":      bridge.Func(inspect.One),
		"decode.commonLayout": bridge.Func(inspect.CommonLayout),
		"decode.exampleIDs":   bridge.Func(inspect.ExampleIDs),
		"decode.period":       bridge.Func(dating.ParsePeriod),
		"decode.bounds": bridge.Func(func(in struct {
			Layout   core.Layout
			From, To string
		},
		) (dating.Bounds, error) {
			from, err := dating.ParsePeriod(in.From)
			if err != nil {
				return dating.Bounds{}, err
			}
			to, err := dating.ParsePeriod(in.To)
			if err != nil {
				return dating.Bounds{}, err
			}
			return dating.Between(anatomy.OrDefault(in.Layout), from, to)
		}),
		"decode.epoch": bridge.Func(func(in struct {
			Layout core.Layout
			ID     core.ID
			Made   string
		},
		) (dating.Epoch, error) {
			made, err := dating.ParsePeriod(in.Made)
			if err != nil {
				return dating.Epoch{}, err
			}
			return dating.FindEpoch(anatomy.OrDefault(in.Layout), in.ID, made)
		}),
	}
}

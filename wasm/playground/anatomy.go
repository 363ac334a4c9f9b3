//go:build js && wasm

package main

import (
	"github.com/flakelab/flakelab/core"
	"github.com/flakelab/flakelab/wasm/internal/anatomy"
	"github.com/flakelab/flakelab/wasm/internal/bridge"
)

// anatomyOps serve every view.
func anatomyOps() bridge.Ops {
	return bridge.Ops{
		"presets": bridge.Func(func(struct{}) (described []anatomy.Layout, err error) {
			for _, layout := range core.Presets() {
				described = append(described, anatomy.Describe(layout))
			}
			return described, nil
		}),
		"describe": bridge.Func(func(layout core.Layout) (anatomy.Layout, error) {
			return anatomy.Describe(anatomy.OrDefault(layout)), nil
		}),
		"dissect": bridge.Func(func(in struct {
			ID     core.ID
			Layout core.Layout
		},
		) (anatomy.ID, error) {
			return anatomy.Dissect(anatomy.OrDefault(in.Layout), in.ID), nil
		}),
	}
}

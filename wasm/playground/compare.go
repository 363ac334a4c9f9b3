//go:build js && wasm

package main

import (
	"github.com/flakelab/flakelab/wasm/internal/accounts"
	"github.com/flakelab/flakelab/wasm/internal/bridge"
	"github.com/flakelab/flakelab/wasm/internal/indexing"
	"github.com/flakelab/flakelab/wasm/internal/keys"
	"github.com/flakelab/flakelab/wasm/internal/shards"
)

func compareOps() bridge.Ops {
	var builder indexing.Builder
	return bridge.Ops{
		"compare.accounts": bridge.Func(accounts.Run),
		"compare.shards":   bridge.Func(shards.Run),
		"compare.survey":   bridge.Func(keys.Survey),
		"compare.spy":      bridge.Func(keys.Spy),
		"compare.draw":     bridge.Func(indexing.Draw),
		"compare.grow": bridge.Func(func(in struct {
			indexing.Job
			UpTo int
		},
		) (indexing.Report, error) {
			return builder.Grow(in.Job, in.UpTo)
		}),
	}
}

//go:build js && wasm

package main

import (
	"time"

	"github.com/flakelab/flakelab/core"
	"github.com/flakelab/flakelab/wasm/internal/bridge"
	"github.com/flakelab/flakelab/wasm/internal/budget"
	"github.com/flakelab/flakelab/wasm/internal/draft"
	"github.com/flakelab/flakelab/wasm/internal/snippet"
)

// designRequest is the argument of every operation here; each reads what it needs.
type designRequest struct {
	Text     string
	Draft    draft.Draft
	Layout   core.Layout
	Needs    budget.Needs
	Language string
	Now      time.Time
}

func designOps() bridge.Ops {
	op := func(f func(designRequest) (any, error)) bridge.Op { return bridge.Func(f) }
	return bridge.Ops{
		"design.review": op(func(in designRequest) (any, error) {
			d, err := draft.Parse(in.Text)
			if err != nil {
				return nil, err
			}
			return d.Review(in.Now), nil
		}),
		"design.write": op(func(in designRequest) (any, error) { return in.Draft.Text(), nil }),
		"design.solve": op(func(in designRequest) (any, error) {
			plan, err := budget.Solve(in.Needs, budget.Today(in.Now))
			solved := struct {
				budget.Plan
				Text string
			}{Plan: plan}
			if plan.Layout != (core.Layout{}) {
				solved.Text = draft.Of(plan.Layout).Text()
			}
			return solved, err
		}),
		"design.check":   op(func(in designRequest) (any, error) { return budget.Check(in.Layout, in.Needs, in.Now), nil }),
		"design.snippet": op(func(in designRequest) (any, error) { return snippet.For(in.Layout, in.Language) }),
	}
}

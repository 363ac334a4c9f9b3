//go:build js && wasm

package main

import (
	"time"

	"github.com/flakelab/flakelab/wasm/internal/bridge"
	"github.com/flakelab/flakelab/wasm/internal/fault"
	"github.com/flakelab/flakelab/wasm/internal/lessons"
)

// failuresOps keep the run that was opened last, so that a frame costs no rerun.
func failuresOps() bridge.Ops {
	var open *lessons.Replay
	return bridge.Ops{
		"failures.open": bridge.Func(func(link lessons.Link) (lessons.Overview, error) {
			replay, err := lessons.Open(link)
			if err != nil {
				return lessons.Overview{}, err
			}
			open = replay
			return replay.Overview(), nil
		}),
		"failures.frame": bridge.Func(func(at time.Duration) (lessons.Frame, error) {
			if open == nil {
				return lessons.Frame{}, fault.New(fault.BadArgument, "No run is open; call failures.open first.")
			}
			return open.Frame(at), nil
		}),
	}
}

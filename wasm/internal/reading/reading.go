// Package reading turns text that a person typed or pasted into an ID.
package reading

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/flakelab/flakelab/core"
	"github.com/flakelab/flakelab/wasm/internal/fault"
)

// Options say how to read. Left zero, the text decides, and then the defaults.
type Options struct {
	Layout   core.Layout
	Encoding string
}

// Reading is an ID and the layout that it was read in.
type Reading struct {
	ID     core.ID
	Layout core.Layout
	// Warnings are about the text. For those about the ID, see [Doubts].
	Warnings []*fault.Error
}

// Read reads one ID in decimal, 0x hex or 0b binary.
func Read(text string, options Options) (Reading, error) {
	layout := options.Layout
	if layout == (core.Layout{}) {
		layout = core.Twitter()
	}
	digits, base := strings.TrimSpace(text), 10
	if digits == "" {
		return Reading{}, fault.New("empty", "Type or paste an ID.")
	}
	if rest, ok := strings.CutPrefix(digits, "0x"); ok {
		digits, base = rest, 16
	} else if rest, ok := strings.CutPrefix(digits, "0b"); ok {
		digits, base = rest, 2
	}
	n, err := strconv.ParseUint(digits, base, layout.Width())
	if errors.Is(err, strconv.ErrRange) {
		return Reading{}, fault.New("overflow", "The number needs more than this layout's %d bits.", layout.Width())
	} else if err != nil {
		return Reading{}, fault.New("syntax", "%.40q is not a decimal, 0x hex or 0b binary number.", text)
	}
	return Reading{ID: core.ID(n), Layout: layout}, nil
}

// Doubts returns the warnings that an ID earns wherever it came from.
func Doubts(layout core.Layout, id core.ID, now time.Time) []*fault.Error {
	var doubts []*fault.Error
	if id > layout.MaxID() {
		doubts = append(doubts, fault.New("sign-bit", "The sign bit is set; no generator of this layout does that."))
	}
	if layout.Time(id).After(now.Add(time.Minute)) {
		doubts = append(doubts, fault.New("future", "This time lies in the future: probably another layout or epoch."))
	}
	return doubts
}

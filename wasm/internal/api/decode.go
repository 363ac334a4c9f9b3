// Package api holds the decoding operations of the public JavaScript API, which
// both binaries offer.
package api

import (
	"time"

	"github.com/flakelab/flakelab/core"
	"github.com/flakelab/flakelab/wasm/internal/fault"
	"github.com/flakelab/flakelab/wasm/internal/reading"
	"github.com/flakelab/flakelab/wasm/internal/wire"
)

// DecodeRequest is the arguments of flake.decode.
type DecodeRequest struct {
	Text    wire.Literal
	Options reading.Options
	Now     time.Time
}

// Decoded is the result of flake.decode.
type Decoded struct {
	ID       core.ID
	Layout   core.Layout
	UnixMs   int64
	Fields   wire.Object
	Warnings []*fault.Error
}

// Decode reads one ID and takes it apart.
func Decode(request DecodeRequest) (Decoded, error) {
	read, err := reading.Read(request.Text.Text, request.Options)
	if err != nil {
		return Decoded{}, err
	}
	decoded := Decoded{
		ID: read.ID, Layout: read.Layout, UnixMs: read.Layout.Time(read.ID).UnixMilli(),
		Warnings: append(read.Warnings, reading.Doubts(read.Layout, read.ID, request.Now)...),
	}
	for _, slot := range read.Layout.Slots() {
		decoded.Fields = append(decoded.Fields, wire.Entry{Key: slot.Name, Value: slot.Get(read.ID)})
	}
	return decoded, nil
}
